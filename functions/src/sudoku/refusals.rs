//! How the rules' refusals and bad numbers reach a client.

use std::fmt::Display;
use std::ops::RangeInclusive;

use parlor_platform::{Code, Error, Result, Status};
use parlor_rules::sudoku::MatchError;

const LOBBY_FULL: Code = Code::new("LOBBY_FULL", Status::FailedPrecondition);
const OWN_LOBBY: Code = Code::new("OWN_LOBBY", Status::FailedPrecondition);
const OPPONENT_NOT_IDLE: Code = Code::new("OPPONENT_NOT_IDLE", Status::FailedPrecondition);

/// A rule's refusal under its code, as a sentence.
pub fn refusal(error: MatchError) -> Error {
    let code = match error {
        MatchError::OwnLobby => OWN_LOBBY,
        MatchError::LobbyFull => LOBBY_FULL,
        MatchError::LobbyClosed => Code::NOT_FOUND,
        MatchError::NotStarted | MatchError::NotOver => Code::FAILED_PRECONDITION,
        MatchError::OpponentNotIdle => OPPONENT_NOT_IDLE,
    };
    code.because(error)
}

/// `value`, or an error that names the field and its range.
pub fn within(field: impl Display, value: i64, range: RangeInclusive<i64>) -> Result<i64> {
    if range.contains(&value) { Ok(value) } else { Err(out_of_range(field, value, range)) }
}

pub fn out_of_range(field: impl Display, value: i64, range: RangeInclusive<i64>) -> Error {
    let (low, high) = range.into_inner();
    Error::invalid(format!("`{field}` must be from {low} to {high}, not {value}."))
}
