//! The one rating policy, in Sudoku Duo and in the turn-based games alike.

mod annulments;
pub mod duel;
mod giving_back;
mod policy;
mod tables;

use chrono::TimeDelta;
use duel::*;
use serde_json::{Value, json};

use crate::{
    app::{Player, TestApp},
    operator::{support, user},
    play::table::{FOUR, GOOFSPIEL},
};

const GAMES: [&str; 3] = [SUDOKU, FOUR, GOOFSPIEL];

async fn assert_audited(app: &TestApp) {
    assert_eq!(app.operator().list("/api/admin/audit").await.unwrap(), [Value::Null; 0]);
}
