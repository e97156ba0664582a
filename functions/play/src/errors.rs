//! How the engine's and the games' refusals reach a client.

use parlor_core::area::Refusal;
use parlor_platform::{Code, Error, Status};
use parlor_rules::play::engine::MatchError;

const GAME_NOT_ACTIVE: Code = Code::new("GAME_NOT_ACTIVE", Status::FailedPrecondition);
const LOBBY_FULL: Code = Code::new("LOBBY_FULL", Status::FailedPrecondition);
const MATCH_TOO_LARGE: Code = Code::new("MATCH_TOO_LARGE", Status::FailedPrecondition);
const NOT_ENOUGH_PLAYERS: Code = Code::new("NOT_ENOUGH_PLAYERS", Status::FailedPrecondition);
const NOT_HOST: Code = Code::new("NOT_HOST", Status::PermissionDenied);
const NOT_RANKED: Code = Code::new("NOT_RANKED", Status::FailedPrecondition);
const NOT_YOUR_TURN: Code = Code::new("NOT_YOUR_TURN", Status::PermissionDenied);
const REMOVED_FROM_LOBBY: Code = Code::new("REMOVED_FROM_LOBBY", Status::PermissionDenied);
const REPLAY_UNAVAILABLE: Code = Code::new("REPLAY_UNAVAILABLE", Status::FailedPrecondition);
const SEAT_AWAY: Code = Code::new("SEAT_AWAY", Status::FailedPrecondition);
const SEAT_TAKEN: Code = Code::new("SEAT_TAKEN", Status::Aborted);
const STALE_TURN: Code = Code::new("STALE_TURN", Status::Aborted);
const TOO_MANY_INTERRUPTIONS: Code =
    Code::new("TOO_MANY_INTERRUPTIONS", Status::FailedPrecondition);
pub(crate) const TOO_MANY_MATCHES: Code = Code::new("TOO_MANY_MATCHES", Status::FailedPrecondition);

pub(crate) const ERRORS: &[Refusal] = &[
    Refusal::of(GAME_NOT_ACTIVE),
    Refusal::of(LOBBY_FULL),
    Refusal::of(MATCH_TOO_LARGE),
    Refusal::of(NOT_ENOUGH_PLAYERS),
    Refusal::of(NOT_HOST),
    Refusal::of(NOT_RANKED),
    Refusal::of(NOT_YOUR_TURN),
    Refusal::of(REMOVED_FROM_LOBBY),
    Refusal::of(REPLAY_UNAVAILABLE),
    Refusal::of(SEAT_AWAY),
    Refusal::of(SEAT_TAKEN),
    Refusal::of(STALE_TURN),
    Refusal::of(TOO_MANY_INTERRUPTIONS),
    Refusal::of(TOO_MANY_MATCHES),
];

/// A refusal under its code. A fault in a game's code is a 500, whose cause is logged as an error.
pub(crate) fn refusal(error: MatchError) -> Error {
    let code = match &error {
        MatchError::Refused(own) => Code { name: own.code, ..Code::FAILED_PRECONDITION },
        MatchError::SettingsTooLarge
        | MatchError::BadSeats { .. }
        | MatchError::TooManyBots
        | MatchError::NoSuchSeat(_) => Code::INVALID_ARGUMENT,
        MatchError::NotRanked => NOT_RANKED,
        MatchError::LobbyFull => LOBBY_FULL,
        MatchError::SeatTaken => SEAT_TAKEN,
        MatchError::Removed => REMOVED_FROM_LOBBY,
        MatchError::NotHost => NOT_HOST,
        MatchError::NotEnoughPlayers(_) => NOT_ENOUGH_PLAYERS,
        MatchError::NotActive | MatchError::NotALobby => GAME_NOT_ACTIVE,
        MatchError::Away => SEAT_AWAY,
        MatchError::TooManyInterruptions => TOO_MANY_INTERRUPTIONS,
        MatchError::NotYourTurn => NOT_YOUR_TURN,
        MatchError::StaleTurn(_) => STALE_TURN,
        MatchError::Changed => Code::ABORTED,
        MatchError::TooLarge | MatchError::ActionTooLarge => MATCH_TOO_LARGE,
        MatchError::NotOver | MatchError::HostNeedsSeat => Code::FAILED_PRECONDITION,
        MatchError::RulesChanged => REPLAY_UNAVAILABLE,
        MatchError::NewerVersion(_) => return Error::unavailable(error),
        _ => return Error::internal(error),
    };
    code.because(error)
}

/// Someone else's match answers as if it did not exist.
pub(crate) fn no_such_match() -> Error {
    Error::not_found("You have no match with this `matchId`.")
}
