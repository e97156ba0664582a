//! The wait of a player who keeps not showing up.
//!
//! A search begins by reading its player's last match, and that is when a missed one is counted. So
//! those who show up cost no read and no write here.

use chrono::{DateTime, Utc};
use parlor_platform::{
    Code, Context, Result, Status,
    store::{Key, Record, Table},
};
use parlor_rules::{
    PlayerId, Time,
    rating::{self, CONDUCT_WINDOW},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::recent::{Incident, Recent};
use crate::{
    area::{PersonalData, Section, json},
    players::{self, Caller},
    tables,
};

pub(super) const NO_SHOW_WAIT: Code = Code::new("NO_SHOW_WAIT", Status::ResourceExhausted);

pub(super) const PERSONAL_DATA: PersonalData = PersonalData::new(
    &[Section::new::<MissedMatches>("noShows", |ctx, uid, _| json(export(ctx, uid)))],
    |ctx, uid| Box::pin(async { ctx.delete_all::<NoShows>(&partition_of(uid)).await }),
);

#[derive(Serialize, ToSchema)]
pub(super) struct Waiting {
    /// When the player may search again.
    until: DateTime<Utc>,
}

/// The ranked matches of one game that a player has missed lately.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct NoShows {
    uid: PlayerId,
    game: String,
    recent: Recent,
}

/// The ranked matches that the player has lately not shown up for.
#[derive(Serialize, ToSchema)]
struct MissedMatches(Vec<Incident>);

fn partition_of(uid: &PlayerId) -> String {
    format!("no-shows#{uid}")
}

impl Record for NoShows {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "noShows";

    fn key(&self) -> Key {
        Key::new(partition_of(&self.uid), &self.game)
    }

    fn discard_at(&self) -> Option<Time> {
        self.recent.expires_at()
    }
}

/// Counts the caller's last match, which they missed, and refuses while they have to wait for it.
pub async fn wait_after_no_show(
    ctx: &Context,
    caller: &Caller,
    game: &str,
    match_id: &str,
    ended_at: Time,
) -> Result<()> {
    let none =
        NoShows { uid: caller.uid.clone(), game: game.to_owned(), recent: Recent::default() };
    let counted = ctx.commit(async |tx| {
        let (_, found) =
            futures::try_join!(players::require(&tx, caller), tx.load::<NoShows>(none.key()))?;
        let mut no_shows = found.unwrap_or_else(|| none.clone());
        no_shows.recent.add(match_id, ended_at);
        tx.put(&no_shows).map(|()| no_shows.recent.0.len())
    });
    let wait = rating::wait_after(counted.await?);
    let until = ended_at + wait;
    let seconds = (until - ctx.now()).as_seconds_f64().ceil();
    if wait.is_zero() || seconds <= 0.0 {
        return Ok(());
    }
    Err(NO_SHOW_WAIT
        .because(format!(
            "You made no move in several ranked matches, so you can search again in {seconds} s."
        ))
        .with_details(Waiting { until })
        .retry_after(seconds as u32))
}

/// How many ranked matches of `game` the player missed in the day before `time`.
pub async fn no_shows_before(
    ctx: &Context,
    uid: &PlayerId,
    game: &str,
    time: Time,
) -> Result<usize> {
    let found = ctx.get::<NoShows>(Key::new(partition_of(uid), game)).await?;
    let missed = found.iter().flat_map(|no_shows| &no_shows.recent.0);
    Ok(missed.filter(|it| (time - CONDUCT_WINDOW..time).contains(&it.timestamp)).count())
}

async fn export(ctx: &Context, uid: &PlayerId) -> Result<MissedMatches> {
    let games = ctx.query::<NoShows>(partition_of(uid)).all().await?;
    Ok(MissedMatches(games.into_iter().flat_map(|game| game.recent.0).collect()))
}
