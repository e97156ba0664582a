//! The figures of the latest days.

use std::{collections::BTreeMap, sync::Arc};

use axum::{Json, extract::State};
use chrono::Days;
use parlor_platform::{
    Context, Result,
    http::{Params, Routes},
    input::Bounded,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::figures::{Figures, read_days};
use crate::{access::may, area::Statistic, players::Allowed};

const USUAL_DAYS: u16 = 30;

pub(super) fn routes(statistics: Arc<[Statistic]>) -> Routes {
    OpenApiRouter::new().routes(routes!(get_stats)).with_state(statistics)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Span {
    /// How many days, up to today: 30 unless given.
    #[param(value_type = Option<i64>, minimum = 1, maximum = 366)]
    days: Option<Bounded<u16, 1, 366>>,
}

#[derive(Serialize, ToSchema)]
struct Stats {
    /// Oldest first, with none left out.
    days: Vec<DayStats>,
    /// False if so much is going on that the latest minutes are not all counted yet, or if any
    /// figure is `uncounted`.
    complete: bool,
    /// The figures that may be too low on any day, because an index that an upgrade added is still
    /// filling. They catch up by themselves.
    uncounted: Vec<&'static str>,
}

#[derive(Serialize, ToSchema)]
struct DayStats {
    /// In UTC.
    #[schema(format = Date)]
    date: String,
    #[serde(flatten)]
    #[schema(ignore)]
    figures: BTreeMap<&'static str, i64>,
}

/// Active and new players, games played, entries and payouts, day by day.
#[utoipa::path(get, path = "/api/admin/stats", tag = "Operator", params(Span),
    responses((status = 200, description = "The figures", body = Stats)))]
async fn get_stats(
    State(statistics): State<Arc<[Statistic]>>,
    ctx: Context,
    _: Allowed<may::Read>,
    Params(span): Params<Span>,
) -> Result<Json<Stats>> {
    let (count, today) = (span.days.map_or(USUAL_DAYS, Bounded::get), ctx.now().date_naive());
    let first = today - Days::new(u64::from(count) - 1);
    let Figures { days: counted, complete, uncounted } =
        read_days(&ctx, &statistics, [first, today]).await?;
    let days = first.iter_days().take(count.into()).map(|date| {
        let sum = |figure| counted.get(&date).and_then(|day| day.sums.get(figure).copied());
        let figures = statistics.iter().flat_map(|statistic| statistic.figures);
        let figures = figures.map(|&figure| (figure, sum(figure).unwrap_or(0))).collect();
        DayStats { date: date.to_string(), figures }
    });
    Ok(Json(Stats { days: days.collect(), complete, uncounted: Vec::from_iter(uncounted) }))
}
