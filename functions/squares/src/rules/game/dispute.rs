//! Scores that change after they have become official.
//!
//! A resolution decides every period as it then stands, whether or not money moves. So while a game
//! is not disputed, each period counts as resolved on its present score, and nothing more is stored.

use parlor_rules::{Time, money::Period};

use super::{
    Game,
    hold::{Claim, HOLD},
};
use crate::rules::Score;

impl Game {
    /// Whether an official score has been contradicted since the operator last looked.
    pub fn is_disputed(&self) -> bool {
        self.disputed
    }

    /// Clears a dispute. Only a further change of an official period's score raises another.
    pub(crate) fn resolve(&mut self) {
        self.disputed = false;
        for period in Period::ALL {
            if self.score_now(period).is_some() {
                self.resolved[period as usize] = None;
            }
        }
    }

    /// Whether the operator has let `period` stay paid on another score than it has now.
    pub(crate) fn is_resolved(&self, period: Period) -> bool {
        self.resolved_on(period).is_some_and(|score| Some(score) == self.score_now(period))
    }

    /// Whether it holds a resolved period's score, which version 0.2.0 would drop.
    pub(crate) fn remembers_resolution(&self) -> bool {
        !is_empty(&self.resolved)
    }

    /// Takes the scores that had stood before `resolved_at` as resolved, for a dispute that was
    /// raised by a version which did not note them.
    pub(crate) fn recall_resolution(&mut self, resolved_at: Time) {
        for period in Period::ALL {
            let Some(claim) = self.claims[period as usize] else { continue };
            let is_by_hand = self.finished_by_hand || (period as u8) < self.overridden.min(3);
            let stood_at = if is_by_hand { claim.hold.since } else { claim.hold.since + HOLD };
            let differs = self.official(period).is_some_and(|official| official != claim.score);
            if self.disputed && differs && stood_at < resolved_at {
                self.resolved[period as usize] = Some(claim.score);
            }
        }
    }

    /// The last score that has stood for a `period` that is official. There is none while the game
    /// has gone back to before the period's end.
    pub(crate) fn score_now(&self, period: Period) -> Option<Score> {
        self.official(period).and(self.claims[period as usize]).map(|claim| claim.score)
    }

    /// Makes a period's [score now](Self::score_now) official. If that changes it, returns the old
    /// score and the new, and every board that has paid the period is then to be corrected.
    pub fn correct(&mut self, period: Period) -> Option<(Score, Score)> {
        let now = self.score_now(period)?;
        let was = self.official[period as usize].replace(now)?;
        (was != now).then_some((was, now))
    }

    /// Clears the dispute of a game that has paid nothing, and makes its scores of now official.
    pub(crate) fn correct_unpaid(&mut self) {
        for period in Period::ALL {
            self.correct(period);
        }
        self.disputed = false;
        self.resolved = [None; 4];
    }

    /// Takes back the official scores of the periods that the game has gone back on, so that no
    /// board pays them. It is for a game that has paid nothing.
    pub(crate) fn withdraw_undone_scores(&mut self) {
        for period in Period::ALL {
            self.official[period as usize] = self.score_now(period).and(self.official(period));
        }
    }

    /// Gives an official period a new claim, or none. `shown` is the period's score as it is shown,
    /// and is disputed unless it was paid on or resolved.
    pub(super) fn restate(&mut self, period: Period, claim: Option<Claim>, shown: Option<Score>) {
        self.note_resolved();
        let is_known = shown.is_some()
            && [self.official(period), self.resolved[period as usize]].contains(&shown);
        self.claims[period as usize] = claim;
        if is_known && !self.disputed {
            self.resolve();
        } else {
            self.disputed = true;
        }
    }

    pub(super) fn dispute(&mut self) {
        self.note_resolved();
        self.disputed = true;
    }

    fn note_resolved(&mut self) {
        self.resolved = Period::ALL.map(|period| self.resolved_on(period));
    }

    /// The score, other than the official one, on which `period` was last resolved.
    fn resolved_on(&self, period: Period) -> Option<Score> {
        let undisputed = self.score_now(period).filter(|_| !self.disputed);
        let score = undisputed.or(self.resolved[period as usize]);
        score.filter(|&score| Some(score) != self.official(period))
    }
}

pub(super) fn is_empty(scores: &[Option<Score>; 4]) -> bool {
    scores.iter().all(Option::is_none)
}
