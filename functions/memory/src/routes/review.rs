//! Puzzles, as an operator reviews them.

use axum::{Json, extract::Path};
use parlor_core::{
    access::may,
    players::{Allowed, Profile},
};
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Page, Paging, forged_cursor},
};
use parlor_rules::PlayerId;

use crate::{
    stored::Member,
    views::{StateView, couple_of, puzzles_of},
};

/// A player's puzzles as they see them, newest first, with every move. `pendingCard` is null.
#[utoipa::path(get, path = "/api/admin/users/{uid}/puzzles", tag = "Operator",
    params(("uid" = String, Path), Paging),
    responses((status = 200, description = "A page of puzzles", body = Page<StateView>)))]
pub(super) async fn list_player_puzzles(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(uid): Path<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<StateView>>> {
    let uid = PlayerId::new(uid);
    let (_, member) =
        futures::try_join!(Profile::read(&ctx, &uid), ctx.get::<Member>(Member::key_of(&uid)))?;
    let couple = couple_of(&ctx, &uid, member.as_ref().map(|it| &it.membership)).await?;
    paging.size()?;
    if couple.is_none() && paging.cursor.is_some() {
        return Err(forged_cursor());
    }
    Ok(Json(puzzles_of(&ctx, &uid, couple.as_ref(), paging).await?.map(StateView::without_secrets)))
}
