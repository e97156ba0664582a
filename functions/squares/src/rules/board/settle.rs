//! Bringing a board up to date with its game.

use chrono::TimeDelta;
use parlor_rules::{Time, money::Period};

use super::{Board, BoardStatus, Corrupt};
use crate::rules::{Draw, Game, RefundReason, SQUARES};

/// How often a board that has no kick-off to wait for reads its game, in case it was never told.
const RECHECK: TimeDelta = TimeDelta::hours(1);

/// What [`Board::settle`] leaves for its caller to do in the same write, besides the movements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settled {
    /// The board's [successor](Board::successor) is to be opened. This is asked once, with the draw.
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

    /// Freezes an open board whose game has started or is cancelled, and returns whether it did. A
    /// report that is on hold only pauses selling. The refunds are left to [`Board::settle`], which is then due.
    pub(crate) fn stop_selling_if_late(&mut self, game: &Game, now: Time) -> bool {
        if self.status != BoardStatus::Open {
            return false;
        }
        let reason = if game.is_cancelled() {
            RefundReason::GameCancelled
        } else if game.has_surely_started(now) {
            RefundReason::NotSoldOut
        } else {
            return false;
        };
        self.freeze(reason, now);
        true
    }

    fn catch_up(&mut self, game: &Game, now: Time) -> Result<Settled, Corrupt> {
        let mut settled = Settled::default();

        if self.status == BoardStatus::SoldOut {
            self.draw_numbers(now)?;
            settled.renew = self.renews(game, now);
        }
        if self.status == BoardStatus::Full && game.has_surely_started(now) {
            self.status = BoardStatus::Active;
        }
        if self.status == BoardStatus::Active {
            self.pay_official_periods(game, now)?;
        }
        if game.is_cancelled() && matches!(self.status, BoardStatus::Full | BoardStatus::Active) {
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
            BoardStatus::Open | BoardStatus::Full => game.sure_start().unwrap_or(now + RECHECK),
            BoardStatus::Active => now + RECHECK,
            _ => return,
        };
        if self.check_at <= now || wanted < self.check_at {
            self.check_at = wanted;
        }
    }
}
