//! How a game ends, and what follows.

use parlor_rules::{Time, rating::Score};
use strum::{IntoStaticStr, VariantArray};

use crate::rules::puzzle::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// When it fell due, however much later that was noticed.
    pub at: Time,
    /// Who won and why. An abandoned game has no verdict.
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Nobody, in a draw.
    pub winner: Option<Seat>,
    pub reason: Reason,
}

impl Verdict {
    pub fn score(self, seat: Seat) -> Score {
        match self.winner {
            Some(winner) if winner == seat => Score::Win,
            Some(_) => Score::Loss,
            None => Score::Draw,
        }
    }
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    /// The winner filled their zone.
    Completion,
    /// The loser made a third error.
    Errors,
    /// The loser resigned, or left a claim unanswered.
    Forfeit,
    /// The hour ran out.
    Timeout,
}

impl Reason {
    /// The name that the API uses.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What a completed match still has to do to its players' records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PendingSettlement {
    /// Change both ratings.
    Rate,
    /// Teach the player's practice bot.
    Learn,
}

/// The mark that a match's [`PendingSettlement`] is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settlement {
    /// What happened to each seat's rating.
    Rated([Rating; 2]),
    /// No rating changed: the practice bot has learnt from it, or a ranked match was left unrated.
    Learnt,
}

/// What a match did to one rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    pub change: i32,
    pub new: u32,
}

/// An offer to play again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rematch {
    pub requested_by: Seat,
    /// Whether the other has asked too.
    pub agreed: bool,
}
