//! Giving back what a board holds.

use parlor_rules::{PlayerId, Time, money::Cents};

use super::{Board, BoardStatus, Corrupt};
use crate::rules::{
    payout::by_player,
    refund::{RefundReason, Refunds, Step},
};

/// How many owners one step refunds. Each takes two items of a hundred-item transaction, which may
/// also have to hold three periods' payouts.
pub const REFUNDS_A_STEP: usize = 25;

/// A closed board has paid everything out, so it cannot be cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board has closed, and holds nothing to refund")]
pub struct AlreadyClosed;

impl Board {
    /// Freezes the board, after which [`settle`](Self::settle) refunds it. Once is enough, and
    /// twice does no harm.
    pub(crate) fn cancel(&mut self, now: Time) -> Result<(), AlreadyClosed> {
        match self.status {
            BoardStatus::Closed => return Err(AlreadyClosed),
            BoardStatus::Refunding | BoardStatus::Refunded => {}
            _ => self.freeze(RefundReason::BoardCancelled, now),
        }
        Ok(())
    }

    /// Why it is being refunded, or was.
    pub fn refund_reason(&self) -> Option<RefundReason> {
        self.refunds.as_ref().map(|refunds| refunds.reason)
    }

    pub(super) fn freeze(&mut self, reason: RefundReason, now: Time) {
        self.status = BoardStatus::Refunding;
        self.refunds = Some(Refunds { reason, total: self.held, steps: Vec::new() });
        self.check_at = now;
    }

    pub(super) fn refund_next_owners(&mut self, now: Time) -> Result<(), Corrupt> {
        let made = self.refunds_made().count();
        let owed: Vec<_> = self.refunds_owed().into_iter().skip(made).map(|(_, sum)| sum).collect();
        let step = &owed[..owed.len().min(REFUNDS_A_STEP)];

        let left = self.held.checked_sub(step.iter().copied().sum());
        self.held = left.ok_or(Corrupt("it holds less than it must refund"))?;
        let refunds = self.refunds.as_mut().ok_or(Corrupt("it is frozen for no reason"))?;
        refunds.steps.push(Step { owners: step.len() as u8, at: now });
        if step.len() == owed.len() {
            self.status = BoardStatus::Refunded;
        }
        Ok(())
    }

    /// The refunds made so far, in order.
    pub(super) fn refunds_made(&self) -> impl Iterator<Item = ((&PlayerId, Cents), Time)> {
        let steps = self.refunds.iter().flat_map(|refunds| &refunds.steps);
        let times = steps.flat_map(|step| std::iter::repeat_n(step.at, step.owners.into()));
        self.refunds_owed().into_iter().zip(times)
    }

    /// Every refund, made or not: an equal part for each square, odd cents to the lowest indexes.
    fn refunds_owed(&self) -> Vec<(&PlayerId, Cents)> {
        let Some(refunds) = &self.refunds else { return Vec::new() };
        let parts = refunds.total.split(self.sold().count());
        by_player(self.sold().map(|(_, entry)| &entry.player).zip(parts))
    }
}
