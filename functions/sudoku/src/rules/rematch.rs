//! For how long after a game its players can ask for another.

use chrono::TimeDelta;
use parlor_rules::Time;

use super::{Match, Stage, puzzle::Seat};

const REMATCH_WINDOW: TimeDelta = TimeDelta::minutes(15);

impl Match {
    /// From when no rematch can be offered. `None` until its game is over.
    pub(crate) fn rematch_until(&self) -> Option<Time> {
        Some(self.game()?.ending?.at + REMATCH_WINDOW)
    }

    /// Who has offered a rematch that is yet to be accepted.
    pub(crate) fn open_offer(&self) -> Option<Seat> {
        self.game()?.rematch.filter(|offer| !offer.agreed).map(|offer| offer.requested_by)
    }

    /// Takes the offer out of a copy that is only to be shown. Its version stays.
    pub(crate) fn hide_offer(&mut self) {
        if let Stage::Game(game) = &mut self.stage {
            game.rematch = None;
        }
    }

    /// Whether the time for offers is over, and none stands that could be accepted.
    pub(crate) fn is_too_late_for_rematch(&self, now: Time) -> bool {
        let has_offer = self.game().is_some_and(|game| game.rematch.is_some());
        !has_offer && self.rematch_until().is_some_and(|until| until <= now)
    }
}
