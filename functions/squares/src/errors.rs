//! How the rules' refusals reach a client.

use parlor_core::{area::Refusal, wallet};
use parlor_platform::{Code, Error, Status};
use serde::Serialize;
use utoipa::ToSchema;

use crate::rules::{EntryError, SquareIndex};

const BOARD_FULL: Code = Code::new("BOARD_FULL", Status::FailedPrecondition);
pub(crate) const GAME_STARTED: Code = Code::new("GAME_STARTED", Status::FailedPrecondition);
const FREE_BOARD_LIMIT: Code = Code::new("FREE_BOARD_LIMIT", Status::FailedPrecondition);
const GUESTS_NOT_ALLOWED: Code = Code::new("GUESTS_NOT_ALLOWED", Status::FailedPrecondition);
const SQUARES_TAKEN: Code = Code::new("SQUARES_TAKEN", Status::AlreadyExists);

pub(crate) const ERRORS: &[Refusal] = &[
    Refusal::of(BOARD_FULL),
    Refusal::of(GAME_STARTED),
    Refusal::with::<Paused>(GAME_STARTED),
    Refusal::of(FREE_BOARD_LIMIT),
    Refusal::of(GUESTS_NOT_ALLOWED),
    Refusal::with::<Taken>(SQUARES_TAKEN),
    Refusal::with::<Paused>(Code::FAILED_PRECONDITION),
    Refusal::with::<AtStake>(Code::FAILED_PRECONDITION),
];

#[derive(Serialize, ToSchema)]
struct Taken {
    /// Those of the chosen squares that are sold.
    #[schema(value_type = Vec<u32>)]
    indexes: Vec<SquareIndex>,
}

#[derive(Serialize, ToSchema)]
struct Paused {
    /// Selling resumes if the report of a start or a cancellation is taken back.
    paused: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AtStake {
    /// The boards that stand in the way of deleting the player.
    pub board_ids: Vec<String>,
}

pub(crate) fn refusal(error: EntryError) -> Error {
    let message = sentence(&error);
    match error {
        EntryError::Full => BOARD_FULL.because(message),
        EntryError::GameStarted => GAME_STARTED.because(message),
        EntryError::GameCancelled | EntryError::BoardCancelled => {
            Code::FAILED_PRECONDITION.because(message)
        }
        EntryError::GuestsNotAllowed => GUESTS_NOT_ALLOWED.because(message),
        EntryError::FreeBoardLimit => FREE_BOARD_LIMIT.because(message),
        EntryError::Taken(indexes) => {
            SQUARES_TAKEN.because(message).with_details(Taken { indexes })
        }
        EntryError::Wallet(error) => wallet::refusal(error),
    }
}

/// The refusal of an entry while a start or a cancellation is on hold.
pub(crate) fn paused(error: EntryError) -> Error {
    let message = "Selling is paused until a report about the game is confirmed or taken back.";
    refusal(error).code().because(message).with_details(Paused { paused: true })
}

/// A rule's refusal as a sentence for the caller.
pub(crate) fn sentence(refusal: &impl std::error::Error) -> String {
    let mut words = format!("{refusal}.");
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}
