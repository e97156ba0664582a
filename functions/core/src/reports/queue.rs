//! The operator's routes: reading the queue, and closing what is in it.

use std::slice;

use axum::{Json, extract::Path};
use parlor_platform::{
    Code, Context, Error, Result,
    http::{Body, Params, Routes},
    store::{Page, Paging},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{
    lists::page_about,
    stored::{Closing, Outcome, Report},
    view::{NamesInReports, ReportView},
};
use crate::{
    access::{Act, Reason, may},
    players::Allowed,
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_reports))
        .routes(routes!(get_report))
        .routes(routes!(close_report))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Closed {
    /// How the report was closed before.
    outcome: Outcome,
}

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Stage {
    Open,
    Closed,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    /// `open` lists the oldest first, and `closed` the latest to be closed.
    #[param(inline)]
    status: Option<Stage>,
    /// Only those about this player, newest first.
    uid: Option<String>,
}

/// Players' reports and games' flags, each with its evidence. With no filter, the open ones, oldest first.
#[utoipa::path(get, path = "/api/admin/reports", tag = "Operator", params(Which, Paging),
    responses((status = 200, description = "A page, which may be short and not the last", body = Page<ReportView>)))]
async fn list_reports(
    ctx: Context,
    _: Allowed<may::Read>,
    Params(Which { status, uid }): Params<Which>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<ReportView>>> {
    let status = status.or(uid.is_none().then_some(Stage::Open));
    let mut page = match uid {
        Some(uid) => page_about(&ctx, &PlayerId::new(uid.trim()), &paging).await?,
        None => {
            let index = match status {
                Some(Stage::Closed) => ctx.lookup::<Report>(Report::CLOSED).reversed(),
                _ => ctx.lookup(Report::OPEN),
            };
            // The index lags, and would still show the report that the operator has just closed.
            Report::open(&ctx, index.page(&paging).await?.map(|report| report.id)).await?
        }
    };
    page.items
        .retain(|it| status.is_none_or(|it_is| it.closed.is_none() == (it_is == Stage::Open)));
    let names = NamesInReports::read(&ctx, &page.items).await?;
    Ok(Json(page.map(|report| ReportView::new(report, &names))))
}

/// One report or flag.
#[utoipa::path(get, path = "/api/admin/reports/{id}", tag = "Operator", params(("id" = String, Path)),
    responses((status = 200, description = "The report", body = ReportView)))]
async fn get_report(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(id): Path<String>,
) -> Result<Json<ReportView>> {
    show(&ctx, ctx.get(Report::key_of(&id)).await?.ok_or_else(no_such_report)?).await
}

#[derive(Deserialize, ToSchema)]
struct CloseReportRequest {
    outcome: Outcome,
    reason: Option<Reason>,
}

/// Takes a report off the queue, as acted on or dismissed. It changes nothing else.
#[utoipa::path(post, path = "/api/admin/reports/{id}/close", tag = "Operator", params(("id" = String, Path)),
    request_body = CloseReportRequest,
    responses((status = 200, description = "The report, the same on a repeat", body = ReportView),
        (status = 409, description = "`ALREADY_EXISTS`: it was closed with the other outcome")))]
async fn close_report(
    ctx: Context,
    operator: Allowed<may::Moderate>,
    Path(id): Path<String>,
    Body(CloseReportRequest { outcome, reason }): Body<CloseReportRequest>,
) -> Result<Json<ReportView>> {
    let closed = ctx.commit(async |tx| {
        let mut report: Report = tx.load(Report::key_of(&id)).await?.ok_or_else(no_such_report)?;
        let closing = report.closed.get_or_insert_with(|| Closing {
            outcome,
            operator: operator.name.as_str().to_owned(),
            reason: reason.as_ref().and_then(Reason::text).map(str::to_owned),
            at: tx.now(),
        });
        if closing.outcome != outcome {
            let message = "This report has been closed already, with another `outcome`.";
            return Err(Code::ALREADY_EXISTS
                .because(message)
                .with_details(Closed { outcome: closing.outcome }));
        }
        tx.put(&report)?;
        let act = Act::new("report.close", "report", &id).because(reason.as_ref());
        operator.log(&tx, act.with("outcome", outcome)).await?;
        Ok(report)
    });
    show(&ctx, closed.await?).await
}

async fn show(ctx: &Context, report: Report) -> Result<Json<ReportView>> {
    let names = NamesInReports::read(ctx, slice::from_ref(&report)).await?;
    Ok(Json(ReportView::new(report, &names)))
}

fn no_such_report() -> Error {
    Error::not_found("There is no such report.")
}
