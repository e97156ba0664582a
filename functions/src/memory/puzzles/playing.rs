//! Turning a card over, and moving.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use axum::Json;
use parlor_platform::{Code, Context, Error, Result, http::Body};
use parlor_rules::{
    Time,
    memory::{MoveError, Puzzle, Seat, Turn},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    views::{CardView, PuzzleView, uid_at},
    visit::{Visit, Visited, Wanted},
};
use crate::{
    memory::{codes, couples::couple_id_of},
    players::Caller,
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlipRequest {
    #[schema(required, value_type = String, example = "puzzle_2026-02-14")]
    puzzle_id: Option<String>,
    #[schema(required, value_type = String, example = "card_3")]
    card_id: Option<String>,
    /// The turn that this is meant for, so that a late copy cannot commit the caller in another.
    #[schema(minimum = 0, maximum = 4_294_967_295_u32)]
    turn_number: Option<i64>,
}

#[derive(Serialize, ToSchema)]
pub struct FlipOutcome {
    success: bool,
    card: CardView,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PuzzleMoveRequest {
    #[schema(required, value_type = String, example = "puzzle_2026-02-14")]
    puzzle_id: Option<String>,
    #[schema(required, value_type = String, example = "card_3")]
    card1_id: Option<String>,
    #[schema(required, value_type = String, example = "card_12")]
    card2_id: Option<String>,
    /// The turn that this is meant for. With it a retry is safe however late it comes.
    #[schema(minimum = 0, maximum = 4_294_967_295_u32)]
    turn_number: Option<i64>,
}

/// What a move did. A retry gets the same, except that `puzzle` is always as it stands now.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PuzzleMoveOutcome {
    success: bool,
    match_found: bool,
    /// Whether the turn went to the partner.
    turn_advanced: bool,
    /// Null if the move ended the puzzle.
    #[schema(required)]
    next_player_id: Option<String>,
    game_completed: bool,
    /// The two cards, face up for as long as this is the latest move.
    flipped: [CardView; 2],
    puzzle: PuzzleView,
    player_flips_remaining: u8,
    partner_flips_remaining: u8,
}

/// Shows the caller the first card of their move, and commits them to it.
#[utoipa::path(post, path = "/api/sync/memory-flip/flip", tag = "Memory Flip",
    request_body = FlipRequest, responses(
    (status = 200, description = "The card, face up", body = FlipOutcome),
    (status = 400, description = "`MISSING_FIELDS`, `GAME_NOT_ACTIVE`, `INVALID_CARDS` or `CARD_ALREADY_MATCHED`"),
    (status = 403, description = "`NOT_YOUR_TURN`, `TURN_EXPIRED` or `INSUFFICIENT_FLIPS`"),
    (status = 404, description = "`NO_COUPLE` or `PUZZLE_NOT_FOUND`"),
    (status = 409, description = "`STALE_TURN`")))]
pub async fn flip_card(
    ctx: Context,
    caller: Caller,
    Body(request): Body<FlipRequest>,
) -> Result<Json<FlipOutcome>> {
    let [id, card] =
        codes::required([("puzzleId", &request.puzzle_id), ("cardId", &request.card_id)])?;
    let turn = turn_number(request.turn_number)?;
    let (visited, card) = act(&ctx, &caller, id, &["cardId"], |puzzle, seat, now| {
        puzzle.turn_over(seat, card, turn, now)
    })
    .await?;
    Ok(Json(FlipOutcome { success: true, card: CardView::new(&visited.stored.puzzle, card) }))
}

/// Flips two cards.
#[utoipa::path(post, path = "/api/sync/memory-flip/move", tag = "Memory Flip",
    request_body = PuzzleMoveRequest, responses(
    (status = 200, description = "The outcome", body = PuzzleMoveOutcome),
    (status = 400, description = "`MISSING_FIELDS`, `GAME_NOT_ACTIVE`, `INVALID_CARDS` or `CARD_ALREADY_MATCHED`"),
    (status = 403, description = "`NOT_YOUR_TURN`, `TURN_EXPIRED` or `INSUFFICIENT_FLIPS`"),
    (status = 404, description = "`NO_COUPLE` or `PUZZLE_NOT_FOUND`"),
    (status = 409, description = "`STALE_TURN`")))]
pub async fn make_puzzle_move(
    ctx: Context,
    caller: Caller,
    Body(request): Body<PuzzleMoveRequest>,
) -> Result<Json<PuzzleMoveOutcome>> {
    let [id, first, second] = codes::required([
        ("puzzleId", &request.puzzle_id),
        ("card1Id", &request.card1_id),
        ("card2Id", &request.card2_id),
    ])?;
    let given = turn_number(request.turn_number)?;
    // A write may land and lose its reply, and the partner may move before the next attempt.
    // Without a turn number that attempt would play the cards again, so it names the turn tried.
    let tried = AtomicU32::new(0);
    let (visited, made) = act(&ctx, &caller, id, &["card1Id", "card2Id"], |puzzle, seat, now| {
        let earlier = Some(tried.load(Relaxed)).filter(|&turn| turn > 0);
        let made = match puzzle.play(seat, [first, second], earlier.or(given), now) {
            Err(MoveError::StaleTurn(_)) => puzzle.play(seat, [first, second], given, now),
            outcome => outcome,
        };
        made.inspect(|made| tried.store(made.turn_number, Relaxed))
    })
    .await?;

    let puzzle = &visited.stored.puzzle;
    Ok(Json(PuzzleMoveOutcome {
        success: true,
        match_found: made.pair.is_some(),
        turn_advanced: made.turn_advanced(),
        next_player_id: uid_at(puzzle, made.next),
        game_completed: made.next.is_none(),
        flipped: CardView::both(puzzle, &made),
        puzzle: PuzzleView::new(puzzle, visited.seat),
        player_flips_remaining: made.flips_left,
        partner_flips_remaining: made.partner_flips_left,
    }))
}

fn turn_number(given: Option<i64>) -> Result<Option<u32>> {
    let refusal = |_| Error::invalid("`turnNumber` must be the puzzle's turn, counted from 1.");
    given.map(u32::try_from).transpose().map_err(refusal)
}

/// Runs `command` on the caller's puzzle `id`. `fields` names the request's card ids, in order.
async fn act<T>(
    ctx: &Context,
    caller: &Caller,
    id: &str,
    fields: &[&str],
    command: impl Fn(&mut Puzzle, Seat, Time) -> Result<T, MoveError>,
) -> Result<(Visited, T)> {
    let couple_id = couple_id_of(ctx, &caller.uid).await?;
    let wanted = Wanted::Exactly(id.parse().map_err(|_| codes::no_such_puzzle())?);
    let visit = Visit { uid: &caller.uid, couple_id: &couple_id, wanted, deal: None };
    let (visited, outcome) = visit.act(ctx, command).await?;
    let outcome = outcome.map_err(|error| refusal(error, &visited.stored.puzzle, fields))?;
    Ok((visited, outcome))
}

fn refusal(error: MoveError, puzzle: &Puzzle, fields: &[&str]) -> Error {
    let because = |code: Code| code.because(format_args!("{error}."));
    let about = |code, turn: Turn| {
        because(code)
            .with("currentPlayerId", uid_at(puzzle, puzzle.current()))
            .with("turnExpiresAt", turn.expires_at)
            .with("turnNumber", turn.number)
    };
    match error {
        MoveError::StaleTurn(turn) => about(codes::STALE_TURN, turn),
        MoveError::NotActive => because(codes::GAME_NOT_ACTIVE),
        MoveError::TurnExpired(turn) => about(codes::TURN_EXPIRED, turn),
        MoveError::NotYourTurn(turn) => about(codes::NOT_YOUR_TURN, turn),
        MoveError::InsufficientFlips => because(codes::INSUFFICIENT_FLIPS)
            .with("flipsResetAt", puzzle.allowance(puzzle.turn().seat).resets_at()),
        MoveError::UnknownCard(place) => {
            let field = fields.get(place).copied().unwrap_or_default();
            codes::INVALID_CARDS.because(format_args!("`{field}` names no card. {error}."))
        }
        MoveError::SameCard => because(codes::INVALID_CARDS),
        MoveError::CommittedTo(card) => {
            because(codes::INVALID_CARDS).with("pendingCardId", card.to_string())
        }
        MoveError::AlreadyMatched(card) => {
            because(codes::CARD_ALREADY_MATCHED).with("cardId", card.to_string())
        }
    }
}
