//! Paying one period.

use parlor_rules::{Time, money::Period};

use super::{Board, Corrupt};
use crate::rules::{Coordinate, Payout, Prize, Score};

impl Board {
    pub(super) fn pay(&mut self, period: Period, score: Score, now: Time) -> Result<(), Corrupt> {
        let payout = self.payout_for(period, score, now)?;
        if !self.terms.is_free() {
            let left = self.held.checked_sub(self.terms.prize(period));
            self.held = left.ok_or(Corrupt("it holds less than a prize"))?;
        }
        self.payouts.push(payout);
        Ok(())
    }

    /// What `period` would pay on `score`. The board must have been drawn.
    pub(crate) fn payout_for(
        &self,
        period: Period,
        score: Score,
        now: Time,
    ) -> Result<Payout, Corrupt> {
        let draw = self.draw.ok_or(Corrupt("it is in play without numbers"))?;
        let prize = |(coordinate, amount)| {
            let square = draw.square(coordinate)?;
            Some(Prize { square, coordinate, player: self.owner(square)?.clone(), amount })
        };
        let prizes =
            self.terms.divide(self.terms.prize(period), score).map(prize).collect::<Option<_>>();
        let prizes = prizes.ok_or(Corrupt("a winning square has no owner"))?;
        Ok(Payout { period, coordinate: Coordinate::of(score), prizes, at: now })
    }
}
