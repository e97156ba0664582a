//! One call's search, from joining the queue to its match.

use std::time::Duration;

use chrono::TimeDelta;
use parlor_platform::{Context, Result, Unit};
use parlor_rules::puzzle::Difficulty;
use parlor_rules::sudoku::Game;
use parlor_rules::sudoku::queue::Search;
use rand::RngExt;

use super::index;
use super::seating::{Call, Progress};
use crate::players::{self, Caller, DisplayName};
use crate::sudoku::stored::{Place, StoredMatch, Ticket};
use crate::sudoku::{entrant, settle, wire};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
/// Kept back from the invocation's time, to leave the queue and answer.
const RESERVE: Duration = Duration::from_secs(3);

/// What the caller is looking for.
pub struct Wish {
    pub difficulty: Difficulty,
    pub name: Option<DisplayName>,
    pub wait: TimeDelta,
    pub allow_bot: bool,
}

enum Admission {
    Queued(Call),
    LastPlayed(String),
}

/// The caller's running ranked match, or a new one, or none if the search ends without.
pub async fn find_match(
    ctx: &Context,
    caller: &Caller,
    wish: &Wish,
) -> Result<Option<StoredMatch>> {
    let mut finished = None;
    let call = loop {
        match admit(ctx, caller, wish, finished.as_deref()).await? {
            Admission::Queued(call) => break call,
            // Rated first, so that the new search uses the rating that it left.
            Admission::LastPlayed(id) => match settle::catch_up(ctx, &id).await? {
                Some(last) if !last.duel.status().is_over() => return Ok(Some(last)),
                _ => finished = Some(id),
            },
        }
    };
    let found = match wait(ctx, &call, wish.allow_bot).await? {
        Progress::Made(stored) => {
            wire::push_views(ctx, &stored).await;
            Some(*stored)
        }
        Progress::Seated(id) => ctx.get(StoredMatch::key_of(&id)).await?,
        Progress::Open(_) | Progress::Ended => None,
    };
    if let Some(stored) = &found {
        let waited = stored.duel.created_at - call.searching.since;
        let got_bot = stored.duel.game().is_some_and(Game::has_bot);
        ctx.metric("MatchmakingWait", waited.num_milliseconds().max(0) as f64, Unit::Milliseconds);
        ctx.metric("BotShare", f64::from(got_bot), Unit::None);
    }
    Ok(found)
}

/// Joins the queue, unless the caller was last seated in a match other than `finished`.
async fn admit(
    ctx: &Context,
    caller: &Caller,
    wish: &Wish,
    finished: Option<&str>,
) -> Result<Admission> {
    ctx.commit(async |tx| {
        let (profile, ticket) = futures::try_join!(
            players::require(&tx, caller),
            tx.load::<Ticket>(Ticket::key_of(&caller.uid))
        )?;
        let profile = entrant::rename(&tx, profile, wish.name.as_ref()).await?;
        match ticket.map(|ticket| ticket.place) {
            Some(Place::Seated(id)) if Some(id.as_str()) != finished => {
                Ok(Admission::LastPlayed(id))
            }
            before => Call::enqueue(&tx, &profile, before, wish.difficulty, wish.wait)
                .map(Admission::Queued),
        }
    })
    .await
}

async fn wait(ctx: &Context, call: &Call, allow_bot: bool) -> Result<Progress> {
    let mut pause = FIRST_PAUSE;
    let mut lost = Vec::new();
    loop {
        if let Some(decided) = look(ctx, call, &mut lost).await? {
            return Ok(decided);
        }
        // The jitter keeps those who arrived together from colliding again.
        let jittered = pause.mul_f64(ctx.rng().random_range(0.5..1.0));
        let left = (call.deadline - ctx.now()).to_std().unwrap_or_default();
        tokio::time::sleep(jittered.min(left)).await;
        pause = LONGEST_PAUSE.min(pause * 2);

        if ctx.now() >= call.deadline || ctx.time_left() < RESERVE {
            return ctx.commit(async |tx| call.stop(&tx, allow_bot).await).await;
        }
        match call.progress(ctx.get(Ticket::key_of(&call.uid)).await?) {
            Progress::Open(_) => {}
            decided => return Ok(decided),
        }
    }
}

/// Tries the neighbours in the queue until the search is decided or none is left. `lost` holds
/// those that were gone when tried, which a lagging index may go on listing.
async fn look(ctx: &Context, call: &Call, lost: &mut Vec<Search>) -> Result<Option<Progress>> {
    let mine = call.searching.by(&call.uid);
    let mut others = index::neighbours(ctx, &mine, ctx.now()).await?;
    loop {
        others.retain(|other| !lost.contains(other));
        let pick = if lost.is_empty() {
            mine.best(&others, ctx.now())
        } else {
            mine.any(&others, ctx.now(), &mut ctx.rng())
        };
        let Some(other) = pick else { return Ok(None) };
        match ctx.commit(async |tx| call.pair_with(&tx, &other.player).await).await? {
            Progress::Open(_) => lost.push(other.clone()),
            decided => return Ok(Some(decided)),
        }
    }
}
