//! Finding a player.

use axum::Json;
use parlor_platform::{
    Context, Error, Result,
    http::{Params, Routes},
    store::{Page, Paging},
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::{
    access::may,
    players::{self, Allowed, DirectoryEntry, INDEX_NAMES},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(find_players))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Sought {
    /// The start of a name, in any case and with or without accents. Or a whole uid.
    name: String,
}

#[derive(Serialize, ToSchema)]
struct FoundPlayers {
    items: Vec<DirectoryEntry>,
    /// Where the next page starts, or null at the end.
    #[schema(required)]
    cursor: Option<String>,
    /// False while the players of an earlier release are still being indexed.
    complete: bool,
}

/// The players whose name starts with `name`, in order of name.
#[utoipa::path(get, path = "/api/admin/users", tag = "Operator", params(Sought, Paging),
    responses((status = 200, description = "A page of players", body = FoundPlayers)))]
async fn find_players(
    ctx: Context,
    _: Allowed<may::Read>,
    Params(Sought { name }): Params<Sought>,
    Params(paging): Params<Paging>,
) -> Result<Json<FoundPlayers>> {
    if name.trim().is_empty() {
        return Err(Error::invalid("`name` must be the start of a name, not blank."));
    }
    let (Page { items, cursor }, complete) =
        futures::try_join!(players::search(&ctx, &name, &paging), INDEX_NAMES.is_done(&ctx))?;
    Ok(Json(FoundPlayers { items, cursor, complete }))
}
