//! A board's state. Each of its commands has a file of its own.

mod correct;
mod enter;
mod movements;
mod pay;
mod refund;
mod settle;
mod void;

use chrono::serde::ts_milliseconds;
use parlor_rules::{
    PlayerId, Time,
    money::{Cents, Period},
};
use rand::Rng;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{
    Amendments, Draw, Entry, EntryError, Game, Payout, SQUARES, Seed, SquareIndex, Terms,
    refund::Refunds,
};

pub use refund::{AlreadyClosed, REFUNDS_A_STEP};
pub use settle::Settled;
pub use void::VoidError;

/// Where a board is in its life.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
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
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether nothing more will happen to the board.
    pub(crate) fn is_settled(self) -> bool {
        matches!(self, Self::Closed | Self::Refunded)
    }
}

/// A board whose stored state breaks the rules. It is left as it is, for a person to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is corrupt: {0}")]
pub struct Corrupt(&'static str);

/// A hundred squares on one game, and the money that was paid for them.
///
/// It serialises without its [amendments](Self::amendments). Store those beside it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    terms: Terms,
    status: BoardStatus,
    seed: Seed,
    entries: Vec<Entry>,
    draw: Option<Draw>,
    /// In the order paid, which a corrected quarter can make differ from the order played.
    payouts: Vec<Payout>,
    refunds: Option<Refunds>,
    pub(super) held: Cents,
    rake_taken: Cents,
    #[serde(with = "ts_milliseconds")]
    check_at: Time,
    #[serde(skip)]
    amendments: Amendments,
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
        Ok(Self::new(terms, game, now, rng))
    }

    /// The board that follows this one, if it renews. A report that is on hold may be false, so it
    /// does not prevent one, though nothing is sold meanwhile.
    pub(crate) fn successor(&self, game: &Game, now: Time, rng: &mut impl Rng) -> Option<Self> {
        self.renews(game, now).then(|| Self::new(self.terms.clone(), game, now, rng))
    }

    fn renews(&self, game: &Game, now: Time) -> bool {
        self.terms.offer().auto_renew && !game.had_started(now) && !game.is_cancelled()
    }

    fn new(terms: Terms, game: &Game, now: Time, rng: &mut impl Rng) -> Self {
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
            amendments: Amendments::default(),
        };
        board.plan_next_check(game, now);
        board
    }

    /// A board that has been read back, with the amendments that were stored beside it.
    #[must_use]
    pub(crate) fn with_amendments(self, amendments: Amendments) -> Self {
        Self { amendments, ..self }
    }

    pub(crate) fn amendments(&self) -> &Amendments {
        &self.amendments
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn status(&self) -> BoardStatus {
        self.status
    }

    /// Its entries, oldest first. One that was voided is not among them.
    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Every sold square with the entry that bought it, in index order.
    pub(crate) fn sold(&self) -> impl Iterator<Item = (SquareIndex, &Entry)> {
        let mut grid = [None; SQUARES];
        for entry in &self.entries {
            for square in entry.selection.squares() {
                grid[usize::from(square.get())] = Some((*square, entry));
            }
        }
        grid.into_iter().flatten()
    }

    pub(crate) fn owner(&self, square: SquareIndex) -> Option<&PlayerId> {
        let bought = |entry: &&Entry| entry.selection.squares().contains(&square);
        self.entries.iter().find(bought).map(|entry| &entry.player)
    }

    /// The SHA-256 of the seed, public from the start.
    pub(crate) fn commitment(&self) -> String {
        self.seed.commitment()
    }

    /// The seed, once the draw has made it public.
    pub(crate) fn revealed_seed(&self) -> Option<String> {
        self.draw.map(|_| self.seed.text())
    }

    pub fn draw(&self) -> Option<&Draw> {
        self.draw.as_ref()
    }

    /// The periods paid so far, in the order paid.
    pub fn payouts(&self) -> &[Payout] {
        &self.payouts
    }

    pub fn payout(&self, period: Period) -> Option<&Payout> {
        self.payouts.iter().find(|payout| payout.period == period)
    }

    /// The players' money that it holds now.
    pub(crate) fn held(&self) -> Cents {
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
