//! Bringing a board up to date with its game.

use chrono::TimeDelta;

use super::{
    Board, BoardStatus, Draw, EntryError, Game, GameStatus, Period, RefundReason, SQUARES,
};
use crate::Time;

/// How often a board that has no kick-off to wait for reads its game, in case it was never told.
const RECHECK: TimeDelta = TimeDelta::hours(1);

/// A board whose stored state breaks the rules. It is left as it is, for a person to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is corrupt: {0}")]
pub struct Corrupt(pub(super) &'static str);

/// What [`Board::settle`] leaves for its caller to do in the same write, besides the movements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settled {
    /// A board on the same terms is to be opened. This is asked once, with the draw.
    pub renew: bool,
}

impl Board {
    /// Does all that `game` now calls for: the draw, kick-off, payouts, closing, and one step of
    /// refunds. Call it again while the status is [`BoardStatus::Refunding`].
    pub fn settle(&mut self, game: &Game, now: Time) -> Result<Settled, Corrupt> {
        let mut board = self.clone();
        let settled = board.catch_up(game, now)?;
        *self = board;
        Ok(settled)
    }

    /// Freezes an open board whose game has started or is cancelled, and returns whether it did.
    /// The refunds are left to [`Board::settle`], which is then due.
    pub fn stop_selling_if_late(&mut self, game: &Game, now: Time) -> bool {
        if self.status != BoardStatus::Open {
            return false;
        }
        let reason = match EntryError::require_upcoming(game, now) {
            Ok(()) => return false,
            Err(EntryError::GameCancelled) => RefundReason::GameCancelled,
            Err(_) => RefundReason::NotSoldOut,
        };
        self.freeze(reason, now);
        true
    }

    fn catch_up(&mut self, game: &Game, now: Time) -> Result<Settled, Corrupt> {
        let started = game.has_started(now);
        let cancelled = game.status() == GameStatus::Cancelled;
        let mut settled = Settled::default();

        if self.status == BoardStatus::SoldOut {
            self.draw_numbers(now)?;
            settled.renew = self.terms.offer().auto_renew && !started && !cancelled;
        }
        if self.status == BoardStatus::Full && started {
            self.status = BoardStatus::Active;
        }
        if self.status == BoardStatus::Active {
            self.pay_official_periods(game, now)?;
        }
        if cancelled && matches!(self.status, BoardStatus::Full | BoardStatus::Active) {
            self.freeze(RefundReason::GameCancelled, now);
        }
        self.stop_selling_if_late(game, now);
        if self.status == BoardStatus::Refunding {
            self.refund_next_owners(now)?;
        }
        self.plan_next_check(game, now);
        Ok(settled)
    }

    fn draw_numbers(&mut self, now: Time) -> Result<(), Corrupt> {
        if self.sold().count() != SQUARES {
            return Err(Corrupt("it is sold out with squares left"));
        }
        self.draw = Some(Draw::new(&self.seed, self.sold().map(|(_, entry)| &entry.player), now));
        self.status = BoardStatus::Full;
        Ok(())
    }

    fn pay_official_periods(&mut self, game: &Game, now: Time) -> Result<(), Corrupt> {
        for period in Period::ALL {
            if let (Some(score), None) = (game.official(period), self.payout(period)) {
                self.pay(period, score, now)?;
            }
        }
        if self.payouts.len() == Period::ALL.len() {
            if self.held != self.terms.rake() {
                return Err(Corrupt("what is left after the prizes is not the rake"));
            }
            self.rake_taken = std::mem::take(&mut self.held);
            self.status = BoardStatus::Closed;
        }
        Ok(())
    }

    /// Leaves a check that is still ahead alone unless it is too late, to spare a write.
    pub(super) fn plan_next_check(&mut self, game: &Game, now: Time) {
        let wanted = match self.status {
            BoardStatus::Open | BoardStatus::Full => game.kick_off().unwrap_or(now + RECHECK),
            BoardStatus::Active => now + RECHECK,
            _ => return,
        };
        if self.check_at <= now || wanted < self.check_at {
            self.check_at = wanted;
        }
    }
}
