//! The answers under `/api/play`.

use parlor_games::{FourInARow, Goofspiel};
use parlor_platform::Time;
use parlor_rules::play::Game as _;
use serde::Deserialize;
use serde_json::Value;

use super::Stats;

pub(crate) const FOUR_IN_A_ROW: &str = "four-in-a-row";
pub(crate) const GOOFSPIEL: &str = "goofspiel";

#[derive(Deserialize)]
pub(crate) struct Game {
    pub game: String,
    pub ranked: bool,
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
    pub log: Vec<Entry>,
}

impl Match {
    pub(crate) fn is_active(&self) -> bool {
        self.status == "active"
    }

    /// The rating up to which a match against its bot counts, if it has a bot.
    pub(crate) fn bot_ceiling(&self) -> Option<i64> {
        let measured = match self.game.as_str() {
            FOUR_IN_A_ROW => FourInARow::BOT_RATING,
            _ => Goofspiel::BOT_RATING,
        };
        self.players.iter().any(|it| it.is_ai).then(|| measured.unwrap_or(0).into())
    }

    /// Whether it began as a rated match.
    pub(crate) fn is_ranked(&self) -> bool {
        self.rated || self.result.as_ref().is_some_and(|it| it.unrated_reason.is_some())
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
    pub uid: Option<String>,
    #[serde(rename = "isAI")]
    pub is_ai: bool,
    pub elo: i64,
    pub has_left: bool,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MatchResult {
    pub places: Vec<usize>,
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

/// A line of a replay.
#[derive(Deserialize)]
pub(crate) struct Step {
    #[serde(flatten)]
    pub entry: Entry,
    pub state: Value,
}

#[derive(Deserialize)]
pub(crate) struct Rating {
    pub game: String,
    #[serde(flatten)]
    pub stats: Stats,
}
