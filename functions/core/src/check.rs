//! The stack's half of `parlor check`: it sends probes by the bus, a stream and a schedule, and the
//! functions that they reach answer on the checker's socket.

use axum::{Json, extract::Path};
use chrono::TimeDelta;
use parlor_platform::{
    Code, Context, Error, Result, Subscribers,
    bus::Entry,
    http::Routes,
    probe::{Carrier, Probe},
    store::{Change, Key, Kind, Record, Table, Tx},
};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    access::{Act, may},
    area::{Area, PersonalData},
    events::entry,
    players::Allowed,
    realtime::Listener,
    tables,
};

const LONGEST_ID: usize = 64;

pub const AREA: Area = Area::storing(&[Kind::of::<Check>()], PersonalData::NONE)
    .events(entries)
    .operator_routes(|| Routes::new().routes(routes!(prepare_check, start_check)));

/// A check under way. The relay sees it written, and the sweep finds it due and deletes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    id: String,
    socket: String,
    at: Time,
}

impl Check {
    fn probe(&self, via: Carrier) -> Probe {
        Probe { socket: self.socket.clone(), via }
    }

    fn event(&self, name: &str, via: Carrier) -> Result<Entry> {
        entry(format!("{}:{}:{name}", Probe::DETAIL_TYPE, self.id), self.at, self.probe(via))
    }
}

impl Record for Check {
    /// It has a stream, and a sweep that runs every minute.
    const TABLE: Table = tables::PLAY;
    const KIND: &'static str = "check";

    fn key(&self) -> Key {
        Key::new(format!("check#{}", self.id), "check")
    }

    fn next_deadline(&self) -> Option<Time> {
        Some(self.at)
    }

    /// For a stack whose schedule is broken.
    fn discard_at(&self) -> Option<Time> {
        Some(self.at + TimeDelta::hours(1))
    }
}

fn entries(change: &Change, _: Time) -> Result<Vec<Entry>> {
    change.after::<Check>()?.iter().map(|check| check.event("relayed", Carrier::Stream)).collect()
}

/// Answers for the sweep of `function`, which has found a check due.
pub async fn end(tx: &Tx, key: Key, function: &'static str) -> Result<()> {
    let Some(check) = tx.load::<Check>(key).await? else { return Ok(()) };
    let (ctx, probe) = (tx.ctx().clone(), check.probe(Carrier::Schedule));
    tx.after_commit(async move { probe.answer(&ctx, function).await });
    tx.delete(&check)
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CheckPlan {
    /// As it reached the function.
    id: String,
    /// Where to hear the answers. It is good for a minute.
    socket_url: String,
    /// The `CorsOrigins` parameter.
    cors_origins: String,
    has_score_feed: bool,
    has_phone_push: bool,
    /// Of the alarms' topic, or null if SNS did not say.
    #[schema(required)]
    alarm_subscribers: Option<Subscribers>,
}

#[derive(Serialize, ToSchema)]
struct StartedCheck {
    id: String,
}

fn listener(id: &str) -> Result<Listener> {
    if id.len() > LONGEST_ID || id.contains(char::is_control) {
        return Err(Error::invalid(format!(
            "`id` must be printable, and {LONGEST_ID} bytes at most."
        )));
    }
    Ok(Listener::of(id))
}

/// What `parlor check` needs to know of the stack. The caller makes the id up.
#[utoipa::path(get, path = "/api/admin/checks/{id}", tag = "Operator", params(("id" = String, Path)),
    responses((status = 200, description = "Where to listen, and what to expect", body = CheckPlan)))]
async fn prepare_check(
    ctx: Context,
    _: Allowed<may::Manage>,
    Path(id): Path<String>,
) -> Result<Json<CheckPlan>> {
    Ok(Json(CheckPlan {
        socket_url: listener(&id)?.url(&ctx).await?,
        id,
        cors_origins: ctx.setting("CORS_ORIGINS").unwrap_or_default().to_owned(),
        has_score_feed: ctx.setting("HAS_SCORE_FEED").is_some(),
        has_phone_push: ctx.setting("HAS_PHONE_PUSH").is_some(),
        alarm_subscribers: alarm_subscribers(&ctx).await,
    }))
}

/// The rest of the check does not depend on it.
async fn alarm_subscribers(ctx: &Context) -> Option<Subscribers> {
    let answer = ctx.subscribers(ctx.setting("ALARM_TOPIC")?).await;
    answer.inspect_err(|error| tracing::warn!(%error, "the alarms' topic could not be read")).ok()
}

/// Sends the probes. Each function that one reaches posts `{function, via}` to the check's socket.
#[utoipa::path(post, path = "/api/admin/checks/{id}", tag = "Operator", params(("id" = String, Path)),
    responses((status = 200, description = "They are on their way", body = StartedCheck),
        (status = 400, description = "`FAILED_PRECONDITION`: the check's socket is not open")))]
async fn start_check(
    ctx: Context,
    operator: Allowed<may::Manage>,
    Path(id): Path<String>,
) -> Result<Json<StartedCheck>> {
    let socket = listener(&id)?.socket(&ctx).await?;
    let socket = socket
        .ok_or_else(|| Code::FAILED_PRECONDITION.because("Open the check's socket first."))?;
    let new = Check { id: id.clone(), socket, at: ctx.now() };
    let check = ctx.commit(async |tx| {
        let known = tx.load::<Check>(new.key()).await?;
        let check = known.filter(|known| known.socket == new.socket).unwrap_or_else(|| new.clone());
        tx.put(&check)?;
        operator.log(&tx, Act::new("stack.check", "check", &id)).await.map(|()| check)
    });
    ctx.publish(vec![check.await?.event("sent", Carrier::Bus)?]).await?;
    Ok(Json(StartedCheck { id }))
}
