//! What a finished match does to its players' records, exactly once.
//!
//! Four things can get there first: the stream, the sweep, `updateElo` and the player's next
//! search. Each marks the match in the commit that changes the records, so the others find
//! nothing to do.

use futures::try_join;
use parlor_core::{
    players::{self, OnlineStats, Profile, RatedGame},
    reports,
};
use parlor_platform::{Context, Error, Result, store::Tx};
use parlor_rules::rating::{self, Unrated};

use super::fair_play::Flag;
use crate::{
    rules::{Match, PendingSettlement, Rating, Reason, Settlement, Verdict, puzzle::Seat},
    stored::{PracticeBot, StoredMatch},
    views::push_views,
};

/// Brings a match up to date, settling it if it is over.
pub(crate) async fn catch_up(ctx: &Context, id: &str) -> Result<Option<StoredMatch>> {
    ctx.commit(async |tx| {
        let found = tx.load::<StoredMatch>(StoredMatch::key_of(id)).await?;
        let Some(mut stored) = found else { return Ok(None) };
        let was_pending = stored.duel.pending_settlement().is_some();
        settle(&tx, &mut stored).await?;
        push_views(&tx, was_pending, &stored);
        Ok(Some(stored))
    })
    .await
}

/// Does what the match still owes its players, and saves it.
pub(crate) async fn settle(tx: &Tx, stored: &mut StoredMatch) -> Result<()> {
    rate(tx, stored).await?;
    learn(tx, stored).await?;
    tx.put(stored)
}

/// Teaches the practice bot, if the match owes that. The caller saves the match.
pub(crate) async fn learn(tx: &Tx, stored: &mut StoredMatch) -> Result<()> {
    let duel = &stored.duel;
    if duel.pending_settlement() != Some(PendingSettlement::Learn) {
        return Ok(());
    }
    // A deleted player has no practice bot, and must not get one back or teach a later one.
    if let Some((seat, uid)) = duel.humans().next()
        && !stored.was_deleted(tx.ctx(), seat).await?
        && let Some(mut practice_bot) = tx.load::<PracticeBot>(PracticeBot::key_of(uid)).await?
    {
        practice_bot.profile.learn(duel);
        tx.put(&practice_bot)?;
    }
    stored.duel.settle(Settlement::Learnt, tx.now());
    Ok(())
}

async fn rate(tx: &Tx, stored: &mut StoredMatch) -> Result<()> {
    if stored.duel.pending_settlement() != Some(PendingSettlement::Rate) {
        return Ok(());
    }
    let (flag, one, two) = try_join!(
        Flag::of(tx, stored),
        profile_in(tx, stored, Seat::One),
        profile_in(tx, stored, Seat::Two)
    )?;
    let is_newcomer = |profile: &Profile| profile.is_newcomer(profile.stats, tx.now());
    let newcomers = [&one, &two].map(|profile| profile.as_ref().is_none_or(is_newcomer));
    let [one, two] = [one, two].map(|profile| Some(profile?.stats));
    let worth = match flag.is_some() && reports::is_enforced(tx.ctx()) {
        true => Some(Err(Unrated::FairPlay)),
        false => stored.duel.worth(newcomers),
    };
    match worth {
        Some(Ok([first, second])) => {
            let ratings = try_join!(
                rate_seat(tx, &stored.duel, Seat::One, one, first),
                rate_seat(tx, &stored.duel, Seat::Two, two, second)
            )?;
            stored.duel.settle(Settlement::Rated(ratings.into()), tx.now());
        }
        Some(Err(why)) => stored.leave_unrated(why, tx.now()),
        None => {}
    }
    match flag {
        Some(flag) => flag.file(tx, stored).await,
        None => Ok(()),
    }
}

/// A bot has none, nor has a deleted player.
async fn profile_in(tx: &Tx, stored: &StoredMatch, seat: Seat) -> Result<Option<Profile>> {
    match stored.duel.player(seat).and_then(|player| player.id.as_ref()) {
        Some(uid) if !stored.was_deleted(tx.ctx(), seat).await? => {
            tx.load(Profile::key_of(uid)).await
        }
        _ => Ok(None),
    }
}

async fn rate_seat(
    tx: &Tx,
    duel: &Match,
    seat: Seat,
    record: Option<OnlineStats>,
    worth: i32,
) -> Result<Rating> {
    let Some((player, game)) = duel.player(seat).zip(rated_game(duel, seat, worth)) else {
        return Err(Error::internal("a match with no verdict was to be rated"));
    };
    let before = record.map_or(player.rating, |record| record.elo);
    let after = match (&player.id, record) {
        (None, _) => Some(rating::apply(before, worth)),
        (Some(uid), Some(_)) => players::record_rated_game(tx, uid, &game).await?,
        (Some(_), None) => None,
    };
    let new = after.unwrap_or(before);
    Ok(Rating { change: rating::moved(before, new), new })
}

/// One seat's side of a match that has a verdict, and is worth `change` to it.
pub(crate) fn rated_game(duel: &Match, seat: Seat, change: i32) -> Option<RatedGame> {
    let game = duel.game()?;
    let verdict = game.verdict()?;
    let filled_zone = verdict == Verdict { winner: Some(seat), reason: Reason::Completion };
    Some(RatedGame {
        difficulty: duel.difficulty,
        score: verdict.score(seat),
        change,
        completed_in: duel.ended_at().filter(|_| filled_zone).map(|end| end - game.started_at),
    })
}
