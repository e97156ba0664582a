//! The answers under `/api/play`.

use parlor_games::{FourInARow, Goofspiel, Spades};
use parlor_platform::Time;
use parlor_rules::play::Game as _;
use serde::Deserialize;
use serde_json::Value;

use super::Stats;

pub(crate) const FOUR_IN_A_ROW: &str = "four-in-a-row";
pub(crate) const GOOFSPIEL: &str = "goofspiel";
pub(crate) const SPADES: &str = "spades";
pub(crate) const GAMES: [&str; 3] = [FOUR_IN_A_ROW, GOOFSPIEL, SPADES];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Game {
    pub game: String,
    pub ranked_seats: Vec<usize>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Match {
    pub match_id: String,
    pub game: String,
    pub status: String,
    pub rated: bool,
    pub code: Option<String>,
    pub you: Option<usize>,
    pub clock: Clock,
    pub is_timed: bool,
    pub players: Vec<Contestant>,
    pub to_act: Vec<usize>,
    pub deadline: Option<Time>,
    pub n: usize,
    pub result: Option<MatchResult>,
    pub version: u64,
    pub started_at: Option<Time>,
    pub ended_at: Option<Time>,
    pub state: Value,
    pub legal_actions: Vec<Value>,
    pub log_length: usize,
    pub log: Vec<Entry>,
    pub steps: Vec<Step>,
}

impl Match {
    pub(crate) fn is_active(&self) -> bool {
        self.status == "active"
    }

    /// The rating up to which a match against its bot counts, if it has a bot.
    pub(crate) fn bot_ceiling(&self) -> Option<i64> {
        let measured = match self.game.as_str() {
            FOUR_IN_A_ROW => FourInARow::BOT_RATING,
            GOOFSPIEL => Goofspiel::BOT_RATING,
            _ => Spades::BOT_RATING,
        };
        self.players.iter().any(|it| it.is_ai).then(|| measured.unwrap_or(0).into())
    }

    /// Whether it began as a rated match.
    pub(crate) fn is_ranked(&self) -> bool {
        self.rated || self.result.as_ref().is_some_and(|it| it.unrated_reason.is_some())
    }

    /// The seats of each team, or each seat alone in a game that has none.
    pub(crate) fn sides(&self) -> Vec<Vec<usize>> {
        match self.game.as_str() {
            SPADES => vec![vec![0, 2], vec![1, 3]],
            _ => self.players.iter().map(|it| vec![it.seat]).collect(),
        }
    }

    pub(crate) fn path(&self, rest: &str) -> String {
        path(&self.game, &self.match_id, rest)
    }

    /// The seats that are not bots', with their uids.
    pub(crate) fn people(&self) -> impl Iterator<Item = (usize, &str)> {
        self.players.iter().filter_map(|it| Some((it.seat, it.uid.as_deref()?)))
    }

    pub(crate) fn seat_of(&self, uid: &str) -> Option<usize> {
        self.people().find(|&(_, seated)| seated == uid).map(|(seat, _)| seat)
    }
}

pub(crate) fn path(game: &str, id: &str, rest: &str) -> String {
    format!("/api/play/{game}/matches/{id}{rest}")
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub(crate) enum Clock {
    PerTurn { per_turn_seconds: i64 },
    Bank { bank_seconds: i64 },
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Contestant {
    pub seat: usize,
    pub team: Option<usize>,
    pub uid: Option<String>,
    pub display_name: String,
    #[serde(rename = "isAI")]
    pub is_ai: bool,
    pub elo: i64,
    pub is_away: bool,
    pub has_left: bool,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MatchResult {
    pub places: Vec<usize>,
    pub outcomes: Vec<String>,
    pub reason: String,
    pub elo_changes: Option<Vec<i64>>,
    pub unrated_reason: Option<String>,
}

/// A line of a match's log.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Entry {
    pub number: usize,
    pub seat: usize,
    pub r#type: String,
    pub action: Value,
    pub timestamp: Time,
}

/// An entry, with what followed from it.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Step {
    #[serde(flatten)]
    pub entry: Entry,
    pub state: Value,
    pub to_act: Vec<usize>,
}

#[derive(Deserialize)]
pub(crate) struct Rating {
    pub game: String,
    #[serde(flatten)]
    pub stats: Stats,
}
