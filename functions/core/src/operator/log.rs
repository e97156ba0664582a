//! Reading the log.

use axum::Json;
use parlor_platform::{
    Context, Result,
    http::{Params, Routes},
    store::{Page, Paging},
};
use utoipa_axum::routes;

use crate::{
    access::{LogEntry, LogFilter, may, read_log},
    players::Allowed,
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_log))
}

/// What operators have changed, newest first.
#[utoipa::path(get, path = "/api/admin/log", tag = "Operator", params(LogFilter, Paging),
    responses((status = 200, description = "A page of the log", body = Page<LogEntry>)))]
async fn list_log(
    ctx: Context,
    _: Allowed<may::Read>,
    Params(only): Params<LogFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<LogEntry>>> {
    read_log(&ctx, &only, &paging).await.map(Json)
}
