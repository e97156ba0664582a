//! What a board charges and pays.

use parlor_rules::money::{Cents, Period, WHOLE_BPS};
use serde::{Deserialize, Serialize};

use super::{Coordinate, SQUARES, Score};

/// The options that an operator asks for. [`Terms::new`] checks them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// What a square costs; nothing on a free board.
    pub price: Cents,
    /// A free board's prize pool.
    pub prize: Cents,
    /// The operator's share of the pot, in basis points.
    pub rake_bps: i64,
    /// Each period's share of the prize pool, in basis points.
    pub payout_bps: [i64; 4],
    /// Whether the reversed coordinate shares each prize.
    pub pay_reversed: bool,
    /// Whether a full board opens another like it.
    pub auto_renew: bool,
    /// Whether guests may enter a free board.
    pub guests_allowed: bool,
}

impl Default for Offer {
    fn default() -> Self {
        Self {
            price: Cents::ZERO,
            prize: Cents::ZERO,
            rake_bps: 0,
            payout_bps: [2500; 4],
            pay_reversed: false,
            auto_renew: false,
            guests_allowed: false,
        }
    }
}

/// Why an [`Offer`] cannot be a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TermsError {
    #[error("priceCents and prizeCents can each be at most {}", Cents::LIMIT)]
    TooLarge,
    #[error("rakeBps must be from 0 to 10000, not {0}")]
    Rake(i64),
    #[error("payoutBps.{0} must be from 0 to 10000, not {1}")]
    Share(Period, i64),
    #[error("payoutBps must add up to 10000, not {0}")]
    Shares(i64),
    #[error("prizeCents is for free boards; a paid board's prizes come from its pot")]
    PrizeOnPaidBoard,
    #[error("rakeBps must be 0 on a free board, which has no pot")]
    RakeOnFreeBoard,
    #[error("autoRenew must be false on a free board, or it would give prizes away without end")]
    FreeBoardRenews,
}

/// An [`Offer`] that adds up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Offer", into = "Offer")]
pub struct Terms(Offer);

impl Terms {
    pub fn new(offer: Offer) -> Result<Self, TermsError> {
        let is_share = |bps| (0..=i64::from(WHOLE_BPS)).contains(&bps);
        if offer.price.max(offer.prize) > Cents::LIMIT {
            return Err(TermsError::TooLarge);
        }
        if !is_share(offer.rake_bps) {
            return Err(TermsError::Rake(offer.rake_bps));
        }
        let mut shares = Period::ALL.into_iter().zip(offer.payout_bps);
        if let Some((period, bps)) = shares.find(|&(_, bps)| !is_share(bps)) {
            return Err(TermsError::Share(period, bps));
        }
        let total: i64 = offer.payout_bps.iter().sum();
        if total != i64::from(WHOLE_BPS) {
            return Err(TermsError::Shares(total));
        }
        match offer.price.is_zero() {
            false if !offer.prize.is_zero() => Err(TermsError::PrizeOnPaidBoard),
            true if offer.rake_bps != 0 => Err(TermsError::RakeOnFreeBoard),
            true if offer.auto_renew => Err(TermsError::FreeBoardRenews),
            _ => Ok(Self(offer)),
        }
    }

    /// The options as they were given.
    pub fn offer(&self) -> &Offer {
        &self.0
    }

    pub(crate) fn is_free(&self) -> bool {
        self.0.price.is_zero()
    }

    /// What a sold-out board has taken in.
    pub(crate) fn pot(&self) -> Cents {
        self.0.price.times(SQUARES)
    }

    /// What the operator keeps when the board closes, rounded down.
    pub(crate) fn rake(&self) -> Cents {
        self.pot().share(self.0.rake_bps as u16)
    }

    /// What `period` pays. The final takes the cents that rounding leaves over.
    pub fn prize(&self, period: Period) -> Cents {
        let pool = if self.is_free() { self.0.prize } else { self.pot().less(self.rake()) };
        self.share_of(pool, period)
    }

    /// Divides a prize among the coordinates that win on `score`: the straight one, and then any reversed one.
    pub(super) fn divide(
        &self,
        prize: Cents,
        score: Score,
    ) -> impl Iterator<Item = (Coordinate, Cents)> {
        let straight = Coordinate::of(score);
        let winners = if self.0.pay_reversed && straight.reversed() != straight { 2 } else { 1 };
        [straight, straight.reversed()].into_iter().zip(prize.split(winners))
    }

    pub(super) fn share_of(&self, pool: Cents, period: Period) -> Cents {
        let share = |period: Period| pool.share(self.0.payout_bps[period as usize] as u16);
        match period {
            Period::Final => {
                pool.less([Period::Q1, Period::Q2, Period::Q3].map(share).into_iter().sum())
            }
            quarter => share(quarter),
        }
    }
}

impl TryFrom<Offer> for Terms {
    type Error = TermsError;

    fn try_from(offer: Offer) -> Result<Self, TermsError> {
        Self::new(offer)
    }
}

impl From<Terms> for Offer {
    fn from(terms: Terms) -> Self {
        terms.0
    }
}
