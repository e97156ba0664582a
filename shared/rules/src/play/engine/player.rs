//! Who sits in a seat, and their clock.

use std::ops::Range;

use chrono::{
    TimeDelta,
    serde::{ts_milliseconds, ts_milliseconds_option},
};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::Tally;
use crate::{PlayerId, Time, bots, long_turn, play::Clock};

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Occupant {
    /// A player.
    Human(PlayerId),
    /// The game's bot.
    Bot,
    /// A player whose account is gone.
    Deleted,
    /// Nobody yet, in a lobby.
    Empty,
}

/// How a seat came to be out of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Departure {
    /// Its player resigned, or was suspended or deleted.
    Resignation,
    /// Its player's clock forfeited, or they were away at the end.
    Timeout,
    /// The game put it out.
    KnockOut,
}

/// One seat of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// Who it is.
    pub occupant: Occupant,
    /// Their name when they sat down.
    pub name: String,
    /// Their rating in this game when they sat down.
    pub rating: u32,
    /// Their turn, while they are to act.
    pub turn: Option<Turn>,
    /// When they resigned, forfeited or were knocked out.
    #[serde(with = "ts_milliseconds_option")]
    pub left_at: Option<Time>,
    /// Which of those it was.
    pub departure: Option<Departure>,
    /// Since when the bot has played for them, because they were late. It stays if they never return.
    #[serde(with = "ts_milliseconds_option")]
    pub away_since: Option<Time>,
    /// When they were told to leave, until the match has caught up with that.
    #[serde(with = "ts_milliseconds_option")]
    pub leaves_at: Option<Time>,
    /// What the log holds of this seat.
    pub tally: Tally,
    /// What they had at the start of this turn, or will have at the start of their next. `None` in
    /// a match with no clock.
    pub(super) clock_ms: Option<i64>,
}

/// A seat's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// When its clock started.
    #[serde(with = "ts_milliseconds")]
    pub since: Time,
    /// How long the log was then. No two turns of a seat share it.
    pub after: usize,
    /// Whether its player may not be looking, and has the time to be told and come back.
    pub is_announced: bool,
    /// Whether its player has been reminded that it will run out.
    pub is_reminded: bool,
}

impl Player {
    /// A person.
    pub fn human(uid: PlayerId, name: &str, rating: u32) -> Self {
        Self::new(Occupant::Human(uid), name.to_owned(), rating)
    }

    /// A bot to play somebody with this `rating`.
    pub fn bot(rating: u32, rng: &mut impl Rng) -> Self {
        Self::new(Occupant::Bot, bots::name(rng), bots::rating_near(rating, rng))
    }

    pub(super) fn nobody() -> Self {
        Self::new(Occupant::Empty, String::new(), 0)
    }

    pub(super) fn new(occupant: Occupant, name: String, rating: u32) -> Self {
        Self {
            occupant,
            name,
            rating,
            turn: None,
            left_at: None,
            departure: None,
            away_since: None,
            leaves_at: None,
            tally: Tally::default(),
            clock_ms: None,
        }
    }

    /// Their uid, unless it is a bot or they are deleted.
    pub fn uid(&self) -> Option<&PlayerId> {
        match &self.occupant {
            Occupant::Human(uid) => Some(uid),
            Occupant::Bot | Occupant::Deleted | Occupant::Empty => None,
        }
    }

    /// Whether it is a seat that waits for somebody.
    pub fn is_empty(&self) -> bool {
        self.occupant == Occupant::Empty
    }

    /// Whether they resigned or forfeited.
    pub fn has_left(&self) -> bool {
        matches!(self.departure, Some(Departure::Resignation | Departure::Timeout))
    }

    /// Whether the bot plays for them until they return.
    pub fn is_away(&self) -> bool {
        self.away_since.is_some() && self.left_at.is_none()
    }

    /// Whether the bot takes this seat's turns.
    pub fn is_played_by_bot(&self) -> bool {
        self.occupant == Occupant::Bot || self.left_at.is_some() || self.is_away()
    }

    /// When their turn runs out. A bot's never does.
    pub fn deadline(&self) -> Option<Time> {
        let turn = self.turn.filter(|_| !self.is_played_by_bot())?;
        Some(turn.since + TimeDelta::milliseconds(self.clock_ms?))
    }

    /// When they are to be reminded of their turn, if it is a long one and they have not been.
    pub(super) fn reminder_window(&self) -> Option<Range<Time>> {
        let turn = self.turn.filter(|turn| !turn.is_reminded)?;
        long_turn::reminder_window(turn.since, self.deadline()?)
    }

    /// What their clock shows, or nothing if there is none.
    pub fn time_left(&self, now: Time) -> TimeDelta {
        let stopped = TimeDelta::milliseconds(self.clock_ms.unwrap_or(0));
        self.deadline().map_or(stopped, |deadline| (deadline - now).max(TimeDelta::zero()))
    }

    /// Puts `time` on their clock, if they have one.
    pub(super) fn set_clock(&mut self, time: TimeDelta) {
        self.clock_ms = self.clock_ms.map(|_| time.num_milliseconds());
    }

    /// Leaves on their clock what they will have for their next turn.
    pub(super) fn end_turn(&mut self, clock: Clock, has_acted: bool, at: Time) {
        if self.deadline().is_some() {
            self.set_clock(clock.next_turn(self.time_left(at), has_acted));
        }
        self.turn = None;
    }

    pub(super) fn stop_clock(&mut self, at: Time) {
        self.set_clock(self.time_left(at));
        self.turn = None;
    }

    /// Hands the seat to the bot, with the turn that has just run out.
    pub(super) fn go_away(&mut self, at: Time) {
        self.set_clock(TimeDelta::zero());
        self.away_since = Some(at);
        self.restart_turn(at);
    }

    pub(super) fn restart_turn(&mut self, since: Time) {
        self.turn =
            self.turn.map(|turn| Turn { since, is_announced: false, is_reminded: false, ..turn });
    }

    pub(super) fn leave(&mut self, departure: Departure, at: Time) {
        self.stop_clock(at);
        self.left_at = Some(at);
        self.departure = Some(departure);
        self.leaves_at = None;
        if departure != Departure::Timeout {
            self.away_since = None;
        }
    }
}
