//! What a finished match does to its players' records, exactly once.
//!
//! Four things can get there first: the stream, the sweep, `updateElo` and the player's next
//! search. Each marks the match in the commit that changes the records, so the others find
//! nothing to do.

use std::sync::atomic::{AtomicBool, Ordering};

use futures::try_join;
use parlor_platform::store::{Change, Due, Record, Tx};
use parlor_platform::{Context, Result};
use parlor_rules::puzzle::Seat;
use parlor_rules::sudoku::{Duty, Game, Match, Rating, Reason, Settlement, Verdict, elo};

use super::stored::{StoredMatch, Ticket, Trainer};
use super::wire;
use crate::players::{self, RatedGame};
use crate::tables;

/// Settles a match that the stream reports as completed.
pub async fn on_change(ctx: Context, change: Change) -> Result<()> {
    if let Some(stored) = change.after::<StoredMatch>()?.filter(|new| new.duel.duty().is_some()) {
        catch_up(&ctx, &stored.id).await?;
    }
    Ok(())
}

/// Ends and settles the matches that are due, and takes forsaken tickets out of the queue.
pub async fn sweep(ctx: Context) -> Result<()> {
    ctx.sweep(tables::SUDOKU, visit).await.map(drop)
}

async fn visit(ctx: Context, due: Due) -> Result<()> {
    if due.kind == Ticket::KIND {
        return ctx.commit(async |tx| tx.load::<Ticket>(due.key()).await.map(drop)).await;
    }
    let visited = ctx.commit(async |tx| {
        let Some(mut stored) = tx.load::<StoredMatch>(due.key()).await? else { return Ok(None) };
        perform_duty(&tx, &mut stored).await?;
        Ok(Some(stored))
    });
    if let Some(stored) = visited.await?.filter(|stored| stored.duel.status().is_over()) {
        wire::push_views(&ctx, &stored).await;
    }
    Ok(())
}

/// Brings a match up to date, settling it if it is over.
pub async fn catch_up(ctx: &Context, id: &str) -> Result<Option<StoredMatch>> {
    let settled = AtomicBool::new(false);
    let committed = ctx.commit(async |tx| {
        let found = tx.load::<StoredMatch>(StoredMatch::key_of(id)).await?;
        let Some(mut stored) = found else { return Ok(None) };
        settled.fetch_or(stored.duel.duty().is_some(), Ordering::Relaxed);
        perform_duty(&tx, &mut stored).await?;
        Ok(Some(stored))
    });
    let found = committed.await?;
    if let Some(stored) = found.as_ref().filter(|_| settled.into_inner()) {
        wire::push_views(ctx, stored).await;
    }
    Ok(found)
}

async fn perform_duty(tx: &Tx, stored: &mut StoredMatch) -> Result<()> {
    rate(tx, &mut stored.duel).await?;
    learn(tx, &mut stored.duel).await?;
    tx.put(stored)
}

/// Teaches the practice bot, if the match owes that. The caller saves the match.
pub async fn learn(tx: &Tx, duel: &mut Match) -> Result<()> {
    if duel.duty() != Some(Duty::Learn) {
        return Ok(());
    }
    let key = duel.humans().next().map(|(_, uid)| Trainer::key_of(uid));
    // A deleted player has no trainer, and must not get one back.
    if let Some(key) = key
        && let Some(mut trainer) = tx.load::<Trainer>(key).await?
    {
        trainer.profile.learn(duel);
        tx.put(&trainer)?;
    }
    duel.settle(Settlement::Learnt, tx.now());
    Ok(())
}

async fn rate(tx: &Tx, duel: &mut Match) -> Result<()> {
    let game = duel.game().filter(|_| duel.duty() == Some(Duty::Rate));
    let Some((game, verdict)) = game.and_then(|game| Some((game, game.verdict()?))) else {
        return Ok(());
    };
    let rated = |seat| rate_seat(tx, duel, game, verdict, seat);
    let ratings = try_join!(rated(Seat::One), rated(Seat::Two))?;
    duel.settle(Settlement::Rated(ratings.into()), tx.now());
    Ok(())
}

async fn rate_seat(
    tx: &Tx,
    duel: &Match,
    game: &Game,
    verdict: Verdict,
    seat: Seat,
) -> Result<Rating> {
    let (player, change) = (&game.side(seat).player, duel.worth(seat));
    let Some(uid) = &player.id else {
        return Ok(Rating { change, new: elo::apply(player.rating, change) });
    };
    let filled_zone = verdict == Verdict { winner: Some(seat), reason: Reason::Completion };
    let rated = RatedGame {
        difficulty: duel.difficulty,
        score: verdict.score(seat),
        change,
        completed_in: duel.ended_at().filter(|_| filled_zone).map(|end| end - game.started_at),
    };
    Ok(match players::record_rated_game(tx, uid, &rated).await? {
        Some(new) => Rating { change, new },
        None => Rating { change: 0, new: player.rating },
    })
}
