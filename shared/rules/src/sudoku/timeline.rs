//! What happens to a match as time passes.

use std::cmp::Ordering;

use chrono::TimeDelta;

use super::{Ending, Game, Match, Reason, Stage};
use crate::Time;
use crate::puzzle::Seat;

/// How long a lobby waits for its guest.
pub const LOBBY_LIFE: TimeDelta = TimeDelta::minutes(30);

/// A game with no move by then is abandoned.
pub const FIRST_MOVE_LIMIT: TimeDelta = TimeDelta::minutes(5);

/// The longest game.
pub const TIME_LIMIT: TimeDelta = TimeDelta::minutes(60);

/// How long a player may be silent before their opponent can claim.
pub const IDLE_AFTER: TimeDelta = TimeDelta::seconds(60);

/// How long a claim waits for its answer.
pub const CLAIM_GRACE: TimeDelta = TimeDelta::seconds(60);

/// Something that needs no player. Of those due at one instant, the first listed goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Happening {
    BotMoves,
    NobodyCame,
    ClaimStands(Seat),
    TimeRunsOut,
    GoesIdle(Seat),
}

impl Match {
    /// Plays out everything that fell due up to `now`, each at the time when it fell due.
    pub fn advance(&mut self, now: Time) {
        while let Some((at, happening)) = self.next_happening().filter(|(at, _)| *at <= now) {
            match &mut self.stage {
                Stage::Lobby { closed_at, .. } => *closed_at = Some(at),
                Stage::Game(game) => game.undergo(happening, at),
            }
            self.note_change(at);
        }
    }

    /// When the match will next change by itself.
    pub fn refresh_at(&self) -> Option<Time> {
        self.next_happening().map(|(at, _)| at)
    }

    /// When the match needs attention even if nobody opens it: the time at which it ends if
    /// left alone, or at which it did end, for as long as it has a [`duty`](Self::duty).
    pub fn next_deadline(&self) -> Option<Time> {
        if self.status().is_over() {
            return self.duty().and(self.ended_at());
        }
        let mut left_alone = self.clone();
        left_alone.advance(Time::MAX_UTC);
        left_alone.ended_at()
    }

    /// Advances, and gives the time with which to stamp a command that arrives at `now`.
    pub(super) fn catch_up(&mut self, now: Time) -> Time {
        let now = now.max(self.changed_at);
        self.advance(now);
        now
    }

    fn next_happening(&self) -> Option<(Time, Happening)> {
        match &self.stage {
            _ if self.ended_at().is_some() => None,
            Stage::Lobby { .. } => Some((self.created_at + LOBBY_LIFE, Happening::NobodyCame)),
            Stage::Game(game) => game.happenings().min(),
        }
    }
}

impl Game {
    fn happenings(&self) -> impl Iterator<Item = (Time, Happening)> {
        let untouched = self.sides.iter().all(|side| side.moves.is_empty());
        let goes_idle = |seat| {
            let side = self.side(seat);
            (!side.idle && !self.has_bot())
                .then(|| (side.seen_at + IDLE_AFTER, Happening::GoesIdle(seat)))
        };
        [
            self.plan.front().map(|next| (self.started_at + next.after, Happening::BotMoves)),
            untouched.then(|| (self.started_at + FIRST_MOVE_LIMIT, Happening::NobodyCame)),
            self.claim.map(|claim| (claim.expires_at, Happening::ClaimStands(claim.by))),
            Some((self.started_at + TIME_LIMIT, Happening::TimeRunsOut)),
            goes_idle(Seat::One),
            goes_idle(Seat::Two),
        ]
        .into_iter()
        .flatten()
    }

    fn undergo(&mut self, happening: Happening, at: Time) {
        match happening {
            Happening::BotMoves => {
                if let Some(next) = self.plan.pop_front() {
                    self.place(Seat::Two, next.cell, next.digit, at);
                }
            }
            Happening::NobodyCame => self.end(Ending { at, verdict: None }),
            Happening::ClaimStands(by) => self.decide(Some(by), Reason::Forfeit, at),
            Happening::TimeRunsOut => self.decide(self.leader(), Reason::Timeout, at),
            Happening::GoesIdle(seat) => self.sides[seat.index()].idle = true,
        }
    }

    fn leader(&self) -> Option<Seat> {
        match self.side(Seat::One).filled().cmp(&self.side(Seat::Two).filled()) {
            Ordering::Greater => Some(Seat::One),
            Ordering::Less => Some(Seat::Two),
            Ordering::Equal => None,
        }
    }
}
