//! The one way in which a puzzle is changed: load, act, save with any Love Points, push.
//!
//! A player's visit takes three round trips at most: their couple's id; the couple and the
//! puzzle together; and one write.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parlor_platform::{
    Context, Result,
    store::{Key, Record},
};
use parlor_rules::{
    PlayerId, Time,
    memory::{Puzzle, PuzzleId, Seat},
};

use super::{StateView, StoredPuzzle, dealing::Deal, views::PuzzlePush};
use crate::{
    memory::{Couple, codes},
    realtime::{self, Push},
};

/// A player's way to one of their couple's puzzles.
pub struct Visit<'a> {
    pub uid: &'a PlayerId,
    pub couple_id: &'a str,
    pub wanted: Wanted,
    /// How to deal the puzzle if it is missing and its day is near. `None` never deals.
    pub deal: Option<&'a Deal>,
}

#[derive(Clone, Copy)]
pub enum Wanted {
    Exactly(PuzzleId),
    /// The newest unfinished puzzle, or else today's.
    Current,
}

/// A puzzle as a visit left it.
pub struct Visited {
    pub stored: StoredPuzzle,
    pub seat: Seat,
    pub now: Time,
}

impl Visited {
    pub fn state(&self) -> StateView {
        StateView::new(&self.stored.puzzle, self.seat, self.now)
    }
}

impl Visit<'_> {
    pub async fn look(&self, ctx: &Context) -> Result<Visited> {
        self.act(ctx, |_, _, _| ()).await.map(|(visited, ())| visited)
    }

    /// Runs `command` on the puzzle, perhaps more than once. What time has done is saved even
    /// if the command is refused, so its result is handed back and not treated as a failure.
    pub async fn act<T>(
        &self,
        ctx: &Context,
        command: impl Fn(&mut Puzzle, Seat, Time) -> T,
    ) -> Result<(Visited, T)> {
        // Outlives the attempts: after a write that lost its reply, the last one changes nothing.
        let changed = AtomicBool::new(false);
        let committed = ctx.commit(async |tx| {
            let (fallback, ids) = self.wanted.candidates(tx.now());
            let keys: Vec<Key> =
                ids.into_iter().map(|id| StoredPuzzle::key_of(self.couple_id, id)).collect();
            let (couple, found) = futures::try_join!(
                tx.load::<Couple>(Couple::key_of(self.couple_id)),
                tx.load_many::<StoredPuzzle>(keys.clone())
            )?;
            let couple = couple.filter(|couple| couple.partner_of(self.uid).is_some());
            let (couple, now) = (couple.ok_or_else(codes::no_couple)?, tx.now());

            let existing = choose(found, fallback, now);
            let is_new = existing.is_none();
            let dealt = || self.deal?.for_couple(&couple, fallback, now);
            let mut stored = existing.or_else(dealt).ok_or_else(codes::no_such_puzzle)?;
            let seat = stored.puzzle.seat_of(self.uid).ok_or_else(codes::no_such_puzzle)?;
            let outcome = command(&mut stored.puzzle, seat, now);

            // Whatever stays guarded turns a plain put into a transaction, at four times the price.
            for key in keys.into_iter().filter(|key| *key != stored.key()) {
                tx.release::<StoredPuzzle>(key);
            }
            if !is_new && stored.points_owed().is_none() {
                tx.release::<Couple>(couple.key());
            }
            changed.fetch_or(stored.save(&tx).await? || is_new, Relaxed);
            Ok((Visited { stored, seat, now }, outcome))
        });
        let (visited, outcome) = committed.await?;
        if changed.into_inner() {
            push(ctx, &visited.stored.puzzle, visited.now).await;
        }
        Ok((visited, outcome))
    }
}

impl Wanted {
    /// The puzzle to settle for if none is unfinished, and all that are worth loading.
    fn candidates(self, now: Time) -> (PuzzleId, Vec<PuzzleId>) {
        match self {
            Self::Exactly(id) => (id, vec![id]),
            Self::Current => (PuzzleId::on(now), PuzzleId::in_play(now).collect()),
        }
    }
}

fn choose(found: Vec<Option<StoredPuzzle>>, fallback: PuzzleId, now: Time) -> Option<StoredPuzzle> {
    let advanced = found.into_iter().flatten().map(|mut stored| {
        stored.advance(now);
        stored
    });
    let is_active = |stored: &StoredPuzzle| stored.puzzle.ending().is_none();
    advanced
        .filter(|stored| is_active(stored) || stored.puzzle.id() == fallback)
        .max_by_key(|stored| (is_active(stored), stored.puzzle.id()))
}

/// Saves what time has done to the puzzle at `key`. Returns it, and whether that was anything.
pub async fn catch_up(ctx: &Context, key: Key) -> Result<Option<(Puzzle, bool)>> {
    let changed = AtomicBool::new(false);
    let committed = ctx.commit(async |tx| {
        let Some(mut stored) = tx.load::<StoredPuzzle>(key.clone()).await? else {
            return Ok(None);
        };
        changed.fetch_or(stored.save(&tx).await?, Relaxed);
        Ok(Some((stored.puzzle, tx.now())))
    });
    let Some((puzzle, now)) = committed.await? else {
        return Ok(None);
    };
    let changed = changed.into_inner();
    if changed {
        push(ctx, &puzzle, now).await;
    }
    Ok(Some((puzzle, changed)))
}

async fn push(ctx: &Context, puzzle: &Puzzle, now: Time) {
    let own_view = |seat| {
        let state = StateView::new(puzzle, seat, now);
        Push::new(puzzle.player(seat), PuzzlePush::Puzzle { state })
    };
    realtime::push(ctx, Seat::BOTH.map(own_view).into()).await;
}
