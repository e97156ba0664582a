//! How the rules' refusals reach a client.

use chrono::{DateTime, Utc};
use parlor_core::area::Refusal;
use parlor_platform::{Code, Error, Result, Status};
use serde::Serialize;
use utoipa::ToSchema;

use crate::rules::{MoveError, Puzzle, Turn};

const MISSING_FIELDS: Code = Code::new("MISSING_FIELDS", Status::InvalidArgument);
pub(crate) const GAME_NOT_ACTIVE: Code = Code::new("GAME_NOT_ACTIVE", Status::FailedPrecondition);
pub(crate) const INVALID_CARDS: Code = Code::new("INVALID_CARDS", Status::InvalidArgument);
pub(crate) const CARD_ALREADY_MATCHED: Code =
    Code::new("CARD_ALREADY_MATCHED", Status::FailedPrecondition);
pub(crate) const OWN_INVITE: Code = Code::new("OWN_INVITE", Status::FailedPrecondition);
pub(crate) const NOT_YOUR_TURN: Code = Code::new("NOT_YOUR_TURN", Status::PermissionDenied);
pub(crate) const TURN_EXPIRED: Code = Code::new("TURN_EXPIRED", Status::PermissionDenied);
pub(crate) const INSUFFICIENT_FLIPS: Code =
    Code::new("INSUFFICIENT_FLIPS", Status::PermissionDenied);
pub(crate) const PUZZLE_NOT_FOUND: Code = Code::new("PUZZLE_NOT_FOUND", Status::NotFound);
pub(crate) const NO_COUPLE: Code = Code::new("NO_COUPLE", Status::NotFound);
pub(crate) const INVALID_CODE: Code = Code::new("INVALID_CODE", Status::NotFound);
pub(crate) const STALE_TURN: Code = Code::new("STALE_TURN", Status::Aborted);
pub(crate) const ALREADY_IN_COUPLE: Code = Code::new("ALREADY_IN_COUPLE", Status::AlreadyExists);

pub(crate) const ERRORS: &[Refusal] = &[
    Refusal::with::<Missing>(MISSING_FIELDS),
    Refusal::of(GAME_NOT_ACTIVE),
    Refusal::of(INVALID_CARDS),
    Refusal::with::<Committed>(INVALID_CARDS),
    Refusal::with::<Matched>(CARD_ALREADY_MATCHED),
    Refusal::of(OWN_INVITE),
    Refusal::with::<CurrentTurn>(NOT_YOUR_TURN),
    Refusal::with::<CurrentTurn>(TURN_EXPIRED),
    Refusal::with::<CurrentTurn>(STALE_TURN),
    Refusal::with::<OutOfFlips>(INSUFFICIENT_FLIPS),
    Refusal::of(PUZZLE_NOT_FOUND),
    Refusal::of(NO_COUPLE),
    Refusal::of(INVALID_CODE),
    Refusal::of(ALREADY_IN_COUPLE),
    Refusal::with::<Coupled>(ALREADY_IN_COUPLE),
];

#[derive(Serialize, ToSchema)]
struct Missing<'a> {
    /// Those that are absent or blank.
    fields: Vec<&'a str>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Committed {
    /// The card that is face up, which the move must include.
    pending_card_id: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Matched {
    card_id: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CurrentTurn {
    /// Null once the puzzle has ended.
    #[schema(required)]
    current_player_id: Option<String>,
    /// Null while the current player waits for flips.
    #[schema(required)]
    turn_expires_at: Option<DateTime<Utc>>,
    turn_number: u32,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct OutOfFlips {
    /// When the flips come back.
    #[schema(required)]
    flips_reset_at: Option<DateTime<Utc>>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Coupled {
    /// In an import, the player who is in another couple.
    pub uid: String,
}

pub(crate) fn no_couple() -> Error {
    NO_COUPLE.because("You are not in a couple. Make an invite, or join with your partner's code.")
}

pub(crate) fn no_such_puzzle() -> Error {
    PUZZLE_NOT_FOUND.because("Your couple has no such puzzle. An id reads puzzle_YYYY-MM-DD.")
}

/// The trimmed values of named text fields, or one refusal that names all that are absent or blank.
pub(crate) fn required<'a, const N: usize>(
    fields: [(&str, &'a Option<String>); N],
) -> Result<[&'a str; N]> {
    let fields = fields.map(|(name, value)| (name, value.as_deref().unwrap_or_default().trim()));
    let missing: Vec<&str> =
        fields.iter().filter(|(_, value)| value.is_empty()).map(|(name, _)| *name).collect();
    if missing.is_empty() {
        return Ok(fields.map(|(_, value)| value));
    }
    let message = format!("The body must give `{}` as text.", missing.join("` and `"));
    Err(MISSING_FIELDS.because(message).with_details(Missing { fields: missing }))
}

/// A refused move under its code. `fields` names the request's card ids, in order.
pub(crate) fn refusal(error: MoveError, puzzle: &Puzzle, fields: &[&str]) -> Error {
    let because = |code: Code| code.because(format_args!("{error}."));
    let about = |code, turn: Turn| {
        because(code).with_details(CurrentTurn {
            current_player_id: puzzle.current().map(|seat| puzzle.player(seat).to_string()),
            turn_expires_at: turn.expires_at,
            turn_number: turn.number,
        })
    };
    match error {
        MoveError::StaleTurn(turn) => about(STALE_TURN, turn),
        MoveError::NotActive => because(GAME_NOT_ACTIVE),
        MoveError::TurnExpired(turn) => about(TURN_EXPIRED, turn),
        MoveError::NotYourTurn(turn) => about(NOT_YOUR_TURN, turn),
        MoveError::InsufficientFlips => because(INSUFFICIENT_FLIPS).with_details(OutOfFlips {
            flips_reset_at: puzzle.allowance(puzzle.turn().seat).resets_at,
        }),
        MoveError::UnknownCard(place) => {
            let field = fields.get(place).copied().unwrap_or_default();
            INVALID_CARDS.because(format_args!("`{field}` names no card. {error}."))
        }
        MoveError::SameCard => because(INVALID_CARDS),
        MoveError::CommittedTo(card) => {
            because(INVALID_CARDS).with_details(Committed { pending_card_id: card.to_string() })
        }
        MoveError::AlreadyMatched(card) => {
            because(CARD_ALREADY_MATCHED).with_details(Matched { card_id: card.to_string() })
        }
    }
}
