//! Paying one period.

use chrono::serde::ts_milliseconds;
use serde::{Deserialize, Serialize};

use super::{Board, Cents, Coordinate, Corrupt, Period, Score, SquareIndex};
use crate::{PlayerId, Time};

/// What one square won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prize {
    /// The square.
    pub square: SquareIndex,
    /// Its digits.
    pub coordinate: Coordinate,
    /// Its owner.
    pub player: PlayerId,
    /// Its part of the period's prize.
    pub amount: Cents,
}

/// A paid period. Being on the board is the mark that keeps it from being paid again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payout {
    /// Which one.
    pub period: Period,
    /// The last digits of its score.
    pub coordinate: Coordinate,
    /// The straight square, then the reversed one if that wins too.
    pub prizes: Vec<Prize>,
    /// When it was paid.
    #[serde(with = "ts_milliseconds")]
    pub at: Time,
}

impl Payout {
    /// The prizes summed by player.
    pub fn credits(&self) -> Vec<(&PlayerId, Cents)> {
        super::movement::by_player(self.prizes.iter().map(|prize| (&prize.player, prize.amount)))
    }
}

impl Board {
    pub(super) fn pay(&mut self, period: Period, score: Score, now: Time) -> Result<(), Corrupt> {
        let draw = self.draw.ok_or(Corrupt("it is in play without numbers"))?;
        let straight = Coordinate::of(score);
        let mut winners = vec![straight];
        if self.terms.offer().pay_reversed && straight.reversed() != straight {
            winners.push(straight.reversed());
        }

        let total = self.terms.prize(period);
        let prize = |(&coordinate, amount)| {
            let square = draw.square(coordinate)?;
            Some(Prize { square, coordinate, player: self.owner(square)?.clone(), amount })
        };
        let prizes =
            winners.iter().zip(total.split(winners.len())).map(prize).collect::<Option<_>>();
        let prizes = prizes.ok_or(Corrupt("a winning square has no owner"))?;

        if !self.terms.is_free() {
            self.held =
                self.held.checked_sub(total).ok_or(Corrupt("it holds less than a prize"))?;
        }
        self.payouts.push(Payout { period, coordinate: straight, prizes, at: now });
        Ok(())
    }
}
