//! The operator's check of the books: read-only, in pages, and safe to run during play.
//!
//! No snapshot of the tables exists, so each check reads one item and then only facts that the item
//! says were already committed and never change: ledger lines, a board's movements, rated matches.
//! Whatever happens meanwhile cannot make it fail.

mod boards;
mod finding;
mod lines;
mod progress;
mod ratings;
mod totals;
mod wallets;

use axum::Json;
use parlor_platform::{
    Context, Function, Handler, Result,
    http::{Params, Routes},
    store::Paging,
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use self::{
    finding::Finding,
    progress::{Checked, Part, Progress},
    totals::Totals,
};
use crate::{players::Operator, tables};

/// Checks wallets, boards and ratings against their records.
pub const AUDIT: Function = Function {
    name: "audit",
    handler: Handler::Http(|| Routes::new().routes(routes!(audit_page))),
};

/// The functions of this area.
pub const FUNCTIONS: &[Function] = &[AUDIT];

/// One step of the audit.
#[derive(Serialize, ToSchema)]
pub struct AuditPage {
    /// The mismatches that this step found. The books are in order if no page has any.
    items: Vec<Finding>,
    /// Where the next step starts, or null at the end.
    #[schema(required)]
    cursor: Option<String>,
    /// How much has been checked so far.
    checked: Checked,
    /// Null until the last page.
    #[schema(required)]
    totals: Option<Totals>,
}

/// One page of the audit. Follow `cursor` to the end; `limit` sets how much work a page does.
#[utoipa::path(get, path = "/api/admin/audit", tag = "Operator", params(Paging),
    responses((status = 200, description = "What this step found", body = AuditPage)))]
async fn audit_page(
    ctx: Context,
    _: Operator,
    Params(paging): Params<Paging>,
) -> Result<Json<AuditPage>> {
    let size = paging.size()? as u16;
    let mut progress = match &paging.cursor {
        Some(cursor) => Progress::decode(cursor)?,
        None => Progress::start(ctx.now()),
    };
    let mut items = step(&ctx, &mut progress, size).await?;
    let finished = progress.part == Part::Done && progress.unfinished.is_empty();
    if finished {
        items.extend(progress.totals.imbalance());
    }
    Ok(Json(AuditPage {
        items,
        cursor: (!finished).then(|| progress.encode()).transpose()?,
        checked: progress.checked,
        totals: finished.then_some(progress.totals),
    }))
}

async fn step(ctx: &Context, progress: &mut Progress, size: u16) -> Result<Vec<Finding>> {
    // Wallets' items are small and cheap to check, so a step takes more of them.
    let small_items = size * 5;
    if !progress.unfinished.is_empty() {
        return wallets::go_on(ctx, progress, small_items).await;
    }
    let (table, limit, next) = match progress.part {
        Part::Wallets => (tables::WALLETS, small_items, Part::Boards),
        Part::Boards => (tables::SQUARES, size, Part::Ratings),
        Part::Ratings => (tables::PLAYERS, size, Part::Done),
        Part::Done => return Ok(Vec::new()),
    };
    let page = ctx.scan(table, progress.scan.as_deref(), limit).await?;
    let findings = match progress.part {
        Part::Wallets => wallets::check(ctx, &page.items, progress, small_items).await?,
        Part::Boards => boards::check(ctx, &page.items, progress).await?,
        _ => ratings::check(ctx, &page.items, progress).await?,
    };
    progress.scan = page.cursor;
    if progress.scan.is_none() {
        progress.part = next;
    }
    Ok(findings)
}
