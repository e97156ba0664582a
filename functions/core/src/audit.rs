//! The operator's check of the books: read-only, in pages, and safe to run during play. It scans each
//! table that an area has a [`Check`] for, and adds up the money that they find.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use axum::{Json, extract::State};
use chrono::TimeDelta;
use parlor_platform::{
    Context, Function, Handler, Result,
    http::{Params, Routes},
    store::{Cursor, Paging, Row, Table, forged_cursor},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    access::may,
    area::{Area, Areas, Check, Finding, Step, Totals, each},
    players::Allowed,
};

/// Longer than any function runs, so whatever is stamped earlier than this has landed.
const LONGEST_COMMIT: TimeDelta = TimeDelta::minutes(2);

pub(crate) const fn area<A: Areas>() -> Area {
    Area::EMPTY
        .functions(const { &[Function { name: "audit", handler: Handler::Http(routes::<A>) }] })
}

fn routes<A: Areas>() -> Routes {
    let checks: Arc<[Check]> = each!(A, checks).flatten().copied().collect();
    OpenApiRouter::new().routes(routes!(audit_page)).with_state(checks)
}

/// One step of the audit.
#[derive(Serialize, ToSchema)]
pub(crate) struct AuditPage {
    /// The mismatches that this step found. The books are in order if no page has any.
    items: Vec<Finding>,
    /// Where the next step starts, or null at the end.
    #[schema(required)]
    cursor: Option<String>,
    checked: AuditChecked,
    /// Null until the last page.
    #[schema(required)]
    totals: Option<Totals>,
}

/// How much has been checked so far.
#[derive(Serialize, ToSchema)]
struct AuditChecked {
    #[serde(flatten)]
    #[schema(ignore)]
    counts: BTreeMap<&'static str, u64>,
}

/// All that one page hands to the next.
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    tables_done: usize,
    /// How far the scan of the next table has got.
    scan: Option<String>,
    /// By the check's place in the list.
    left_over: BTreeMap<usize, Value>,
    step: Step,
}

/// One page of the audit. Follow `cursor` to the end; `limit` sets how much work a page does.
#[utoipa::path(get, path = "/api/admin/audit", tag = "Operator", params(Paging),
    responses((status = 200, description = "What this step found", body = AuditPage)))]
async fn audit_page(
    State(checks): State<Arc<[Check]>>,
    ctx: Context,
    _: Allowed<may::Read>,
    Params(paging): Params<Paging>,
) -> Result<Json<AuditPage>> {
    let size = paging.size()? as u16;
    let step = Step { recent_from: ctx.now() - LONGEST_COMMIT, ..Step::default() };
    let mut progress = paging.start()?.unwrap_or(Progress { step, ..Progress::default() });
    let tables = tables_of(&checks);

    if let Some((nth, work)) = progress.left_over.pop_first() {
        progress.step.left_over = Some(work);
        progress.run(&ctx, (nth, checks.get(nth).ok_or_else(forged_cursor)?), &[], size).await?;
    } else if let Some(&table) = tables.get(progress.tables_done) {
        let of_table: Vec<_> =
            checks.iter().enumerate().filter(|(_, check)| check.table == table).collect();
        let per_unit = of_table.iter().map(|(_, check)| check.items_per_unit).min().unwrap_or(1);
        let page = ctx.scan(table, progress.scan.as_deref(), size * per_unit).await?;
        for check in of_table {
            progress.run(&ctx, check, &page.items, size).await?;
        }
        progress.tables_done += usize::from(page.cursor.is_none());
        progress.scan = page.cursor;
    }

    let is_last = progress.tables_done >= tables.len() && progress.left_over.is_empty();
    let cursor = (!is_last).then(|| Cursor(&progress).encode());
    let Step { mut findings, totals, checked, .. } = progress.step;
    findings.extend(totals.imbalance().filter(|_| is_last));
    let names = checks.iter().flat_map(|check| check.counts);
    let counts = names.map(|&name| (name, checked.get(name).copied().unwrap_or(0))).collect();
    Ok(Json(AuditPage {
        items: findings,
        cursor,
        checked: AuditChecked { counts },
        totals: is_last.then_some(totals),
    }))
}

/// In the order of their first checks.
fn tables_of(checks: &[Check]) -> Vec<Table> {
    let mut seen = BTreeSet::new();
    checks.iter().map(|check| check.table).filter(|&table| seen.insert(table)).collect()
}

impl Progress {
    async fn run(
        &mut self,
        ctx: &Context,
        (nth, check): (usize, &Check),
        rows: &[Row],
        size: u16,
    ) -> Result<()> {
        self.step.size = size * check.items_per_unit;
        (check.run)(ctx, rows, &mut self.step).await?;
        self.left_over.extend(self.step.left_over.take().map(|work| (nth, work)));
        Ok(())
    }
}
