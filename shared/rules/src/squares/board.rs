//! A board's state. Its commands are in `entry`, `settle` and `refund`.

use chrono::serde::ts_milliseconds;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::refund::Refunds;
use super::{
    Cents, Draw, Entry, EntryError, Game, Payout, Period, SQUARES, Seed, SquareIndex, Terms,
};
use crate::{PlayerId, Time};

/// Where a board is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoardStatus {
    /// Selling squares.
    Open,
    /// Every square is sold, and the draw is owed.
    SoldOut,
    /// Drawn, and waiting for kick-off.
    Full,
    /// Its game is on.
    Active,
    /// All four periods are paid, and the rake is taken.
    Closed,
    /// Frozen, with refunds still to make.
    Refunding,
    /// It has given back all that it held.
    Refunded,
}

impl BoardStatus {
    /// The status in snake case.
    pub fn name(self) -> &'static str {
        ["open", "sold_out", "full", "active", "closed", "refunding", "refunded"][self as usize]
    }

    /// Whether nothing more will happen to the board.
    pub fn is_settled(self) -> bool {
        matches!(self, Self::Closed | Self::Refunded)
    }
}

/// A hundred squares on one game, and the money that was paid for them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub(super) terms: Terms,
    pub(super) status: BoardStatus,
    pub(super) seed: Seed,
    pub(super) entries: Vec<Entry>,
    pub(super) draw: Option<Draw>,
    /// In the order paid, which a corrected quarter can make differ from the order played.
    pub(super) payouts: Vec<Payout>,
    pub(super) refunds: Option<Refunds>,
    pub(super) held: Cents,
    pub(super) rake_taken: Cents,
    #[serde(with = "ts_milliseconds")]
    pub(super) check_at: Time,
}

impl Board {
    /// Opens a board on a game that has yet to start. `rng` must be fit for secrets.
    pub fn open(
        terms: Terms,
        game: &Game,
        now: Time,
        rng: &mut impl Rng,
    ) -> Result<Self, EntryError> {
        EntryError::require_upcoming(game, now)?;
        let mut board = Self {
            terms,
            status: BoardStatus::Open,
            seed: Seed::random(rng),
            entries: Vec::new(),
            draw: None,
            payouts: Vec::new(),
            refunds: None,
            held: Cents::ZERO,
            rake_taken: Cents::ZERO,
            check_at: now,
        };
        board.plan_next_check(game, now);
        Ok(board)
    }

    /// What it charges and pays.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Where it is in its life.
    pub fn status(&self) -> BoardStatus {
        self.status
    }

    /// Its entries, oldest first.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Every sold square with the entry that bought it, in index order.
    pub fn sold(&self) -> impl Iterator<Item = (SquareIndex, &Entry)> {
        let mut grid = [None; SQUARES];
        for entry in &self.entries {
            for square in entry.selection.squares() {
                grid[usize::from(square.get())] = Some((*square, entry));
            }
        }
        grid.into_iter().flatten()
    }

    /// Who bought `square`.
    pub fn owner(&self, square: SquareIndex) -> Option<&PlayerId> {
        let bought = |entry: &&Entry| entry.selection.squares().contains(&square);
        self.entries.iter().find(bought).map(|entry| &entry.player)
    }

    /// The SHA-256 of the seed, public from the start.
    pub fn commitment(&self) -> String {
        self.seed.commitment()
    }

    /// The seed, once the draw has made it public.
    pub fn revealed_seed(&self) -> Option<String> {
        self.draw.map(|_| self.seed.text())
    }

    /// The numbers, once drawn.
    pub fn draw(&self) -> Option<&Draw> {
        self.draw.as_ref()
    }

    /// The periods paid so far, in the order paid.
    pub fn payouts(&self) -> &[Payout] {
        &self.payouts
    }

    /// What `period` paid, if it has.
    pub fn payout(&self, period: Period) -> Option<&Payout> {
        self.payouts.iter().find(|payout| payout.period == period)
    }

    /// The players' money that it holds now.
    pub fn held(&self) -> Cents {
        self.held
    }

    /// What the operator took when it closed.
    pub fn rake_taken(&self) -> Cents {
        self.rake_taken
    }

    /// When [`settle`](Self::settle) must next be called. Every unsettled board has such a time.
    pub fn next_deadline(&self) -> Option<Time> {
        (!self.status.is_settled()).then_some(self.check_at)
    }
}
