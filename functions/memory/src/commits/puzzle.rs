//! The one way in which a puzzle is changed: load, act, save with any Love Points, push.
//!
//! A player's request takes three round trips at most: their couple's id; the couple and the
//! puzzle together; and one write.

use parlor_core::realtime::{self, Push};
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Tx},
};
use parlor_rules::{PlayerId, Time};

use super::deal::Deal;
use crate::{
    errors,
    rules::{Puzzle, PuzzleId, Seat},
    settings,
    stored::{Couple, StoredPuzzle},
    switch::SWITCH,
    views::{PuzzlePush, StateView},
};

/// A player's way to one of their couple's puzzles.
pub(crate) struct PuzzleRequest<'a> {
    pub uid: &'a PlayerId,
    pub couple_id: &'a str,
    pub wanted: Wanted,
    /// How to deal the puzzle if it is missing and its day is near. `None` never deals.
    pub deal: Option<&'a Deal>,
}

#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    Exactly(PuzzleId),
    /// The newest unfinished puzzle, or else today's.
    Current,
}

/// A puzzle as a request left it.
pub(crate) struct SeenPuzzle {
    pub stored: StoredPuzzle,
    pub seat: Seat,
    pub now: Time,
}

impl SeenPuzzle {
    pub(crate) fn state(&self) -> StateView {
        StateView::new(&self.stored.puzzle, self.seat, self.now)
    }
}

impl PuzzleRequest<'_> {
    pub(crate) async fn look(&self, ctx: &Context) -> Result<SeenPuzzle> {
        self.act(ctx, |_, _, _, _| Ok(())).await.map(|(seen, ())| seen)
    }

    /// Runs `command` on the puzzle, perhaps more than once. What time has done is saved even
    /// if the command refuses.
    pub(crate) async fn act<T>(
        &self,
        ctx: &Context,
        command: impl Fn(&Tx, &mut Puzzle, Seat, Time) -> Result<T>,
    ) -> Result<(SeenPuzzle, T)> {
        ctx.commit(async |tx| {
            let (fallback, ids) = self.wanted.candidates(tx.now());
            let keys: Vec<Key> =
                ids.into_iter().map(|id| StoredPuzzle::key_of(self.couple_id, id)).collect();
            let (couple, found) = futures::try_join!(
                tx.load::<Couple>(Couple::key_of(self.couple_id)),
                tx.load_many::<StoredPuzzle>(keys.clone())
            )?;
            let couple = couple.filter(|couple| couple.partner_of(self.uid).is_some());
            let (couple, now) = (couple.ok_or_else(errors::no_couple)?, tx.now());

            let existing = choose(found, fallback, now);
            let is_new = existing.is_none();
            let dealt = || self.deal?.for_couple(&couple, fallback, now);
            let mut stored = existing.or_else(dealt).ok_or_else(errors::no_such_puzzle)?;
            let seat = stored.puzzle.seat_of(self.uid).ok_or_else(errors::no_such_puzzle)?;
            if is_new {
                SWITCH.require_on(ctx)?;
                stored.dealt_by = Some(seat);
            }
            let outcome = command(&tx, &mut stored.puzzle, seat, now);
            if let Some(wait) = settings::recharge(ctx)? {
                stored.puzzle.recharge_within(wait, now);
            }

            // Whatever stays guarded turns a plain put into a transaction, at four times the price.
            for key in keys.into_iter().filter(|key| *key != stored.key()) {
                tx.release::<StoredPuzzle>(key);
            }
            if !is_new && stored.points_owed().is_none() {
                tx.release::<Couple>(couple.key());
            }
            let changed = stored.save(&tx).await? || is_new;
            push_views(&tx, changed, &stored.puzzle);
            let outcome = outcome.map_err(|refusal| tx.save_and_refuse(refusal))?;
            Ok((SeenPuzzle { stored, seat, now }, outcome))
        })
        .await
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
pub(crate) async fn catch_up(ctx: &Context, key: Key) -> Result<Option<(Puzzle, bool)>> {
    ctx.commit(async |tx| {
        let Some(mut stored) = tx.load::<StoredPuzzle>(key.clone()).await? else {
            return Ok(None);
        };
        let changed = stored.save(&tx).await?;
        let changed = push_views(&tx, changed, &stored.puzzle);
        Ok(Some((stored.puzzle, changed)))
    })
    .await
}

/// Sends each partner their own view once the commit has landed, if any attempt `changed` the
/// puzzle. Returns whether one did.
fn push_views(tx: &Tx, changed: bool, puzzle: &Puzzle) -> bool {
    let (ctx, puzzle, now) = (tx.ctx().clone(), puzzle.clone(), tx.now());
    tx.after_change(changed, async move {
        let own_view = |seat| {
            let state = StateView::new(&puzzle, seat, now);
            Push::new(puzzle.player(seat), PuzzlePush::Puzzle { state })
        };
        realtime::push(&ctx, Seat::BOTH.map(own_view).into()).await;
    })
}
