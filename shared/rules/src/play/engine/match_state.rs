//! A match, and what can be told of it without its game's code.

use chrono::serde::{ts_milliseconds, ts_milliseconds_option};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Entry, Lobby, Log, Offer, Player, Verdict, rules::SavedState};
use crate::{
    PlayerId, Time,
    play::{Clock, Dice, Seat},
};

/// How many turns in a row a game may play for a player whose time runs out. At the next they are late.
const MOST_MISSED_TURNS: usize = 2;

/// A lobby, a match under way, or one that is over.
///
/// It is [packed](super::pack), so any change to it or to a type within it is a new stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    /// Its game's id.
    pub game: String,
    /// Its game's name.
    pub name: String,
    /// Its clock, if it [is timed](Match::is_timed).
    pub clock: Clock,
    /// Whether its host asked for that clock.
    pub(super) is_clock_chosen: bool,
    /// Whether its result moves ratings.
    pub is_ranked: bool,
    /// By seat. In a lobby, some are empty.
    pub players: Vec<Player>,
    /// By seat, or none.
    pub teams: Vec<usize>,
    /// The seat of whoever made it.
    pub host: Seat,
    /// What matters only until it starts.
    pub lobby: Lobby,
    /// Whether its game shows everyone every action at once.
    pub(super) is_log_open: bool,
    /// Rises with every change.
    pub version: u64,
    /// When it was made.
    #[serde(with = "ts_milliseconds")]
    pub created_at: Time,
    /// When play began.
    #[serde(with = "ts_milliseconds_option")]
    pub started_at: Option<Time>,
    /// When it was completed or abandoned.
    #[serde(with = "ts_milliseconds_option")]
    pub ended_at: Option<Time>,
    /// Its result, once it is completed.
    pub verdict: Option<Verdict>,
    /// Whether it was abandoned for passing a limit.
    pub is_too_large: bool,
    /// Who has asked for a rematch, oldest first.
    pub rematch_offers: Vec<Offer>,
    /// The last offer that the others were told of. They are told of one in an offer's life at most.
    pub announced_offer: Option<Offer>,
    /// The secret from which all its dice follow.
    pub(super) seed: String,
    /// The end of its log.
    pub log: Log,
    /// As JSON.
    pub(super) settings: String,
    pub(super) state: Option<SavedState>,
}

/// How far a match has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It waits for players.
    Lobby,
    /// It is being played.
    Active,
    /// It has a result.
    Completed,
    /// It ended without one.
    Abandoned,
}

/// Whose dice are wanted, and after how many entries. A bot has its own, so that a replay need not think.
#[derive(Clone, Copy)]
pub(super) enum DiceFor {
    Start,
    Entry(usize),
    BotAt(usize),
}

impl Match {
    /// How far it has got.
    pub fn status(&self) -> Status {
        match (self.started_at, self.ended_at, &self.verdict) {
            (_, _, Some(_)) => Status::Completed,
            (_, Some(_), None) => Status::Abandoned,
            (Some(_), None, None) => Status::Active,
            (None, None, None) => Status::Lobby,
        }
    }

    /// Whether it is completed or abandoned.
    pub fn is_over(&self) -> bool {
        self.ended_at.is_some()
    }

    /// How many it is for, the bots included.
    pub fn seats(&self) -> usize {
        self.players.len()
    }

    /// Whether its clock runs, or may once it starts.
    pub fn is_timed(&self) -> bool {
        self.started_at.is_none() || self.players.iter().any(|player| player.clock_ms.is_some())
    }

    /// What its host chose.
    pub fn settings(&self) -> serde_json::Value {
        serde_json::from_str(&self.settings).unwrap_or_default()
    }

    /// The seats that are not empty.
    pub fn seated(&self) -> impl Iterator<Item = (Seat, &Player)> {
        self.players.iter().enumerate().filter(|(_, player)| !player.is_empty())
    }

    /// The seats of those who have an account.
    pub fn humans(&self) -> impl Iterator<Item = (Seat, &PlayerId)> {
        self.seated().filter_map(|(seat, player)| Some((seat, player.uid()?)))
    }

    /// Where a player sits.
    pub fn seat_of(&self, uid: &PlayerId) -> Option<Seat> {
        self.humans().find(|(_, other)| *other == uid).map(|(seat, _)| seat)
    }

    /// Whether it is not over, and does not go on without this seat.
    pub fn is_still_in(&self, seat: Seat) -> bool {
        !self.is_over() && self.players[seat].left_at.is_none()
    }

    /// The seats that are to act.
    pub fn to_act(&self) -> Vec<Seat> {
        self.seats_where(|player| player.turn.is_some())
    }

    /// Whether a seat, or with `None` anyone, may know what was played in an entry of the log.
    pub fn shows(&self, entry: &Entry, viewer: Option<Seat>) -> bool {
        self.is_log_open || viewer.is_some_and(|seat| seat == entry.seat || self.is_over())
    }

    /// When its lobby closes, or the first clock runs out.
    pub fn deadline(&self) -> Option<Time> {
        match self.status() {
            Status::Lobby => Some(self.lobby_closes_at()),
            _ => self.players.iter().filter_map(Player::deadline).min(),
        }
    }

    /// From when [`Match::catch_up`] has something to do.
    pub fn due_at(&self) -> Option<Time> {
        let bots = self.players.iter().filter(|player| player.is_played_by_bot());
        let bot_turns = bots.filter_map(|player| Some(player.turn?.since));
        let departures = self.players.iter().filter_map(|player| player.leaves_at);
        bot_turns.chain(departures).chain(self.deadline()).min()
    }

    /// Whether [`Match::catch_up`] has something to do.
    pub fn is_due(&self, now: Time) -> bool {
        self.due_at().is_some_and(|due| due <= now)
    }

    /// From when [`Match::remind`] has something to do.
    pub fn reminder_at(&self) -> Option<Time> {
        self.players.iter().filter_map(Player::reminder_window).map(|window| window.start).min()
    }

    /// Whether the game is asked to play a turn of `seat` that runs out.
    pub(super) fn may_miss_turn(&self, seat: Seat) -> bool {
        matches!(self.clock, Clock::PerTurn(_))
            && self.players[seat].tally.missed < MOST_MISSED_TURNS
    }

    pub(super) fn seats_where(&self, holds: impl Fn(&Player) -> bool) -> Vec<Seat> {
        (0..self.seats()).filter(|&seat| holds(&self.players[seat])).collect()
    }

    pub(super) fn dice(&self, whose: DiceFor) -> Dice {
        let counter = match whose {
            DiceFor::Start => 0,
            DiceFor::Entry(index) => 2 * index + 1,
            DiceFor::BotAt(index) => 2 * index + 2,
        };
        Dice::of_match(Sha256::digest(&self.seed).into(), counter as u64)
    }

    /// Stops every clock. Without a verdict, the match is abandoned.
    pub(super) fn end(&mut self, verdict: Option<Verdict>, at: Time) {
        for player in &mut self.players {
            player.stop_clock(at);
            player.leaves_at = None;
            if player.is_away() {
                player.away_since = None;
            }
        }
        self.lobby = Lobby::default();
        self.verdict = verdict;
        self.ended_at = Some(at);
        self.version += 1;
    }

    pub(super) fn end_as_too_large(&mut self, at: Time) {
        self.is_too_large = true;
        self.end(None, at);
    }
}
