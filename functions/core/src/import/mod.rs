//! Importing in bulk: players with their wallets and documents, and the answer that a game gives for
//! records of its own. Each record lands whole or not at all, and undoes nothing that was done here.

mod commits;
mod outcome;
mod request;

use axum::Json;
use parlor_platform::{
    Context, Function, Handler, Result,
    http::{Body, Routes},
};
use utoipa_axum::routes;

use crate::{access::may, area::Area, players::Allowed};

pub use outcome::{ImportOutcome, ImportResults};
pub use request::{
    DOCUMENTS_PER_RECORD, MOST_IMPORTED_POINTS, RECORDS_PER_REQUEST, check_count, check_couple_id,
};

/// Importing players. It has a function of its own, since it changes balances.
pub const AREA: Area =
    Area::EMPTY.functions(&[Function { name: "import", handler: Handler::Http(routes) }]);

fn routes() -> Routes {
    Routes::new().routes(routes!(import_players))
}

/// Imports up to 250 players. A name, a document or a suspension that was changed here stays, games
/// played here go on top of the stats, and only a difference in balance is posted. It is safe to repeat.
#[utoipa::path(post, path = "/api/admin/import/players", tag = "Operator",
    request_body = request::ImportPlayersRequest,
    responses((status = 200, description = "What became of each record", body = ImportResults)))]
async fn import_players(
    ctx: Context,
    operator: Allowed<may::Manage>,
    Body(request): Body<request::ImportPlayersRequest>,
) -> Result<Json<ImportResults>> {
    let (records, reason) = request.checked()?;
    let importer = commits::Importer { ctx: &ctx, operator: &operator, reason: reason.as_ref() };
    Ok(Json(ImportResults { results: importer.import(&records).await? }))
}
