//! The API's answers, as far as the simulation and the demo read them.

pub(crate) mod play;

use std::collections::BTreeMap;

use parlor_platform::Time;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub(crate) struct Page<T> {
    pub items: Vec<T>,
    pub cursor: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Session {
    pub uid: String,
    pub token: String,
    pub refresh_token: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Profile {
    pub uid: String,
    pub display_name: String,
    pub is_guest: bool,
    pub online_stats: Stats,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Stats {
    pub elo: i64,
    pub games_played: u32,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Notification {
    pub id: String,
    pub r#type: String,
    pub is_read: bool,
    pub match_id: Option<String>,
    pub board_id: Option<String>,
    pub period: Option<String>,
    pub puzzle_id: Option<String>,
    pub pool_id: Option<String>,
}

/// Any answer that may name a match.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Seated {
    pub match_id: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Match {
    pub match_id: String,
    pub status: String,
    pub r#type: String,
    pub you: usize,
    pub players: Vec<Contestant>,
    pub game_state: Option<GameState>,
    pub claim: Option<serde_json::Value>,
    pub result: Option<MatchResult>,
    pub started_at: Option<Time>,
    pub completed_at: Option<Time>,
}

impl Match {
    pub(crate) fn is_active(&self) -> bool {
        self.status == "active"
    }
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Contestant {
    pub uid: Option<String>,
    pub player_number: usize,
    pub elo: i64,
    #[serde(rename = "isAI")]
    pub is_ai: bool,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GameState {
    pub initial_board: [[u8; 9]; 9],
    pub board: [[u8; 9]; 9],
    pub player1_moves: Vec<Move>,
    pub player2_moves: Vec<Move>,
}

impl GameState {
    pub(crate) fn moves_of(&self, seat: usize) -> &[Move] {
        if seat == 1 { &self.player1_moves } else { &self.player2_moves }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Move {
    pub row: u8,
    pub col: u8,
    pub value: u8,
    #[serde(skip_serializing)]
    pub is_correct: bool,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MatchResult {
    pub winner: usize,
    pub reason: String,
    pub elo_changes: Option<BySeat>,
    pub unrated_reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) struct BySeat {
    pub player1: i64,
    pub player2: i64,
}

impl BySeat {
    pub(crate) fn of(self, seat: usize) -> i64 {
        if seat == 1 { self.player1 } else { self.player2 }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Game {
    pub game_id: String,
    pub status: String,
    pub disputed: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Board {
    pub board_id: String,
    pub status: String,
    #[serde(rename = "selected_indexes")]
    pub sold: Vec<u8>,
    #[serde(rename = "home_numbers")]
    pub home_numbers: Option<Vec<String>>,
    #[serde(rename = "away_numbers")]
    pub away_numbers: Option<Vec<String>>,
    pub draw_commitment: String,
    pub draw_seed: Option<String>,
    pub next_board_id: Option<String>,
    pub winners: BTreeMap<String, Option<Winners>>,
}

impl Board {
    /// Every winning square, with its period.
    pub(crate) fn payouts(&self) -> impl Iterator<Item = (&str, Payout)> {
        self.winners.iter().flat_map(|(period, winners)| {
            winners
                .iter()
                .flat_map(|it| &it.payouts)
                .map(|payout| (period.as_str(), payout.clone()))
        })
    }
}

#[derive(Deserialize)]
pub(crate) struct Winners {
    pub payouts: Vec<Payout>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Payout {
    pub index: u8,
    #[serde(rename = "userID")]
    pub uid: String,
    pub amount_cents: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Square {
    pub board_id: String,
    #[serde(rename = "userID")]
    pub uid: String,
    pub index: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Win {
    pub board_id: String,
    pub period: String,
    pub index: u8,
    pub amount_cents: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Wallet {
    pub balance_cents: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Transaction {
    #[serde(flatten)]
    pub line: Line,
    pub balance_cents: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Line {
    pub r#type: String,
    pub amount_cents: i64,
    pub board_id: Option<String>,
    pub period: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Couple {
    pub partner_id: String,
    pub love_points: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PuzzleState {
    pub puzzle: Puzzle,
    pub moves: Vec<PuzzleMove>,
    pub can_play: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Puzzle {
    pub id: String,
    pub game_phase: String,
    pub current_player_id: Option<String>,
    pub turn_number: u32,
    pub turn_expires_at: Option<Time>,
    pub cards: Vec<Card>,
    pub last_flipped: Option<Vec<Card>>,
    pub pending_card: Option<Card>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Card {
    pub id: String,
    pub status: String,
    pub emoji: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PuzzleMove {
    pub turn_number: u32,
    pub player_id: String,
    pub card1_id: String,
    pub card2_id: String,
    pub match_found: bool,
}
