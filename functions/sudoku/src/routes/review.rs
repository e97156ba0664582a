//! Matches, as an operator reviews them.

use axum::{Json, extract::Path};
use parlor_core::{
    access::may,
    players::{Allowed, Profile},
};
use parlor_platform::{
    Context, Error, Result,
    http::Params,
    store::{Page, Paging},
};
use parlor_rules::PlayerId;

use crate::{
    commits::matches_of,
    rules::puzzle::Seat,
    stored::StoredMatch,
    views::{MatchRecord, record},
};

/// A player's matches, newest first, with every move.
#[utoipa::path(get, path = "/api/admin/users/{uid}/matches", tag = "Operator",
    params(("uid" = String, Path), Paging),
    responses((status = 200, description = "A page of matches", body = Page<MatchRecord>)))]
pub(super) async fn list_player_matches(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(uid): Path<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<MatchRecord>>> {
    let profile = Profile::read(&ctx, &PlayerId::new(uid)).await?;
    let page = matches_of(&ctx, &profile.uid, &paging).await?;
    Ok(Json(page.map(|(stored, seat)| record(&stored, seat))))
}

/// Any match, with every move. `you` is 1.
#[utoipa::path(get, path = "/api/admin/matches/{id}", tag = "Operator", params(("id" = String, Path)),
    responses((status = 200, description = "The match", body = MatchRecord)))]
pub(super) async fn review_match(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(id): Path<String>,
) -> Result<Json<MatchRecord>> {
    let found =
        ctx.commit(async |tx| tx.load::<StoredMatch>(StoredMatch::key_of(&id)).await).await?;
    let stored = found.ok_or_else(|| Error::not_found("There is no such match."))?;
    Ok(Json(record(&stored, Seat::One)))
}
