//! The stored notification, and which ones an event leads to.

use chrono::TimeDelta;
use parlor_platform::store::{Key, Record, Table};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    events::{Detail, What},
    tables,
};

const KEPT_FOR: TimeDelta = TimeDelta::days(90);

/// It holds uids and no words, so that a new name or a deletion shows in old notifications too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Notification {
    pub uid: PlayerId,
    /// Made from the event's time and id, so it sorts by time and a second delivery finds the first.
    pub id: String,
    pub time: Time,
    pub is_read: bool,
    /// The opponent or partner, unless it is a bot.
    pub other: Option<PlayerId>,
    pub news: News,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub(super) enum News {
    MatchStarted { match_id: String },
    MatchFinished { match_id: String, outcome: Outcome },
    BoardEntry { board_id: String, game_id: String, squares: usize, amount_cents: i64 },
    BoardFull { board_id: String, game_id: String },
    Winnings { board_id: String, game_id: String, period: String, amount_cents: i64 },
    Refund { board_id: String, game_id: String, amount_cents: i64 },
    YourTurn { puzzle_id: String },
    PuzzleCompleted { puzzle_id: String, outcome: Outcome, love_points: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    Won,
    Lost,
    Drew,
}

impl Outcome {
    fn of(uid: &PlayerId, winner: Option<&PlayerId>, draw: bool) -> Self {
        match winner {
            _ if draw => Self::Drew,
            Some(winner) if winner == uid => Self::Won,
            _ => Self::Lost,
        }
    }
}

impl Notification {
    pub fn inbox_of(uid: &PlayerId) -> String {
        format!("inbox#{uid}")
    }

    /// One for each player whom the event concerns.
    pub fn all_for(event: &Detail) -> Vec<Self> {
        let id = format!(
            "{:013}-{}",
            event.time.timestamp_millis(),
            hex::encode(&Sha256::digest(&event.id)[..8])
        );
        let to = |uid: &PlayerId, other: Option<&PlayerId>, news| Self {
            uid: uid.clone(),
            id: id.clone(),
            time: event.time,
            is_read: false,
            other: other.cloned(),
            news,
        };
        let to_both = |players: &[PlayerId], news: &dyn Fn(&PlayerId) -> News| {
            players
                .iter()
                .map(|uid| to(uid, players.iter().find(|&other| other != uid), news(uid)))
                .collect()
        };
        match event.what.clone() {
            What::MatchStarted { match_id, players, .. } => {
                to_both(&players, &|_| News::MatchStarted { match_id: match_id.clone() })
            }
            What::MatchFinished { match_id, players, winner_id, draw, .. } => {
                to_both(&players, &|uid| News::MatchFinished {
                    match_id: match_id.clone(),
                    outcome: Outcome::of(uid, winner_id.as_ref(), draw),
                })
            }
            What::BoardEntered { board_id, game_id, uid, indexes, amount_cents } => {
                vec![to(
                    &uid,
                    None,
                    News::BoardEntry { board_id, game_id, squares: indexes.len(), amount_cents },
                )]
            }
            What::BoardDrawn { board_id, game_id, owners } => {
                let news = News::BoardFull { board_id, game_id };
                owners.iter().map(|uid| to(uid, None, news.clone())).collect()
            }
            What::BoardPaid { board_id, game_id, period, credits, .. } => {
                let news = |amount_cents| News::Winnings {
                    board_id: board_id.clone(),
                    game_id: game_id.clone(),
                    period: period.clone(),
                    amount_cents,
                };
                credits
                    .iter()
                    .map(|credit| to(&credit.uid, None, news(credit.amount_cents)))
                    .collect()
            }
            What::BoardRefunded { board_id, game_id, credits } => {
                let news = |amount_cents| News::Refund {
                    board_id: board_id.clone(),
                    game_id: game_id.clone(),
                    amount_cents,
                };
                credits
                    .iter()
                    .map(|credit| to(&credit.uid, None, news(credit.amount_cents)))
                    .collect()
            }
            What::PuzzleTurn { puzzle_id, uid, partner_id, .. } => {
                vec![to(&uid, Some(&partner_id), News::YourTurn { puzzle_id })]
            }
            What::PuzzleCompleted { puzzle_id, players, winner_id, love_points, .. } => {
                to_both(&players, &|uid| News::PuzzleCompleted {
                    puzzle_id: puzzle_id.clone(),
                    outcome: Outcome::of(uid, winner_id.as_ref(), winner_id.is_none()),
                    love_points,
                })
            }
            What::GameUpdated { .. } | What::GameDisputed { .. } => Vec::new(),
        }
    }
}

impl Record for Notification {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "notification";

    fn key(&self) -> Key {
        Key::new(Self::inbox_of(&self.uid), &self.id)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.time + KEPT_FOR)
    }
}
