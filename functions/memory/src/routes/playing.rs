//! Turning a card over, and moving.

use axum::Json;
use parlor_core::players::Caller;
use parlor_platform::{Context, Result, http::Body, input::Bounded, store::Tx};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    commits::{PuzzleRequest, SeenPuzzle, Wanted},
    errors,
    rules::{MoveError, Puzzle, Seat},
    stored::couple_id_of,
    views::{CardView, PuzzleView, uid_at},
};

type TurnNumber = Bounded<u32, 0, { u32::MAX as i64 }>;

/// The turn in which an earlier attempt of this commit made the move.
#[derive(Clone)]
struct TriedTurn(u32);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct FlipRequest {
    #[schema(required, value_type = String, example = "puzzle_2026-02-14")]
    puzzle_id: Option<String>,
    #[schema(required, value_type = String, example = "card_3")]
    card_id: Option<String>,
    /// The turn that this is meant for, so that a late copy cannot commit the caller in another.
    #[schema(inline)]
    turn_number: Option<TurnNumber>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct FlipOutcome {
    success: bool,
    card: CardView,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PuzzleMoveRequest {
    #[schema(required, value_type = String, example = "puzzle_2026-02-14")]
    puzzle_id: Option<String>,
    #[schema(required, value_type = String, example = "card_3")]
    card1_id: Option<String>,
    #[schema(required, value_type = String, example = "card_12")]
    card2_id: Option<String>,
    /// The turn that this is meant for. With it a retry is safe however late it comes.
    #[schema(inline)]
    turn_number: Option<TurnNumber>,
}

/// What a move did. A retry gets the same, except that `puzzle` is always as it stands now.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PuzzleMoveOutcome {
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
pub(super) async fn flip_card(
    ctx: Context,
    caller: Caller,
    Body(request): Body<FlipRequest>,
) -> Result<Json<FlipOutcome>> {
    let [id, card] =
        errors::required([("puzzleId", &request.puzzle_id), ("cardId", &request.card_id)])?;
    let turn = request.turn_number.map(TurnNumber::get);
    let (seen, card) = act(&ctx, &caller, id, &["cardId"], |_, puzzle, seat, now| {
        puzzle.turn_over(seat, card, turn, now)
    })
    .await?;
    Ok(Json(FlipOutcome { success: true, card: CardView::new(&seen.stored.puzzle, card) }))
}

/// Flips two cards.
#[utoipa::path(post, path = "/api/sync/memory-flip/move", tag = "Memory Flip",
    request_body = PuzzleMoveRequest, responses(
    (status = 200, description = "The outcome", body = PuzzleMoveOutcome),
    (status = 400, description = "`MISSING_FIELDS`, `GAME_NOT_ACTIVE`, `INVALID_CARDS` or `CARD_ALREADY_MATCHED`"),
    (status = 403, description = "`NOT_YOUR_TURN`, `TURN_EXPIRED` or `INSUFFICIENT_FLIPS`"),
    (status = 404, description = "`NO_COUPLE` or `PUZZLE_NOT_FOUND`"),
    (status = 409, description = "`STALE_TURN`")),
    extensions(("x-idempotent" = json!({"withField": "turnNumber"}))))]
pub(super) async fn make_puzzle_move(
    ctx: Context,
    caller: Caller,
    Body(request): Body<PuzzleMoveRequest>,
) -> Result<Json<PuzzleMoveOutcome>> {
    let [id, first, second] = errors::required([
        ("puzzleId", &request.puzzle_id),
        ("card1Id", &request.card1_id),
        ("card2Id", &request.card2_id),
    ])?;
    let given = request.turn_number.map(TurnNumber::get);
    // A write may land and lose its reply, and the partner may move before the next attempt.
    // Without a turn number that attempt would play the cards again, so it names the turn tried.
    let (seen, made) = act(&ctx, &caller, id, &["card1Id", "card2Id"], |tx, puzzle, seat, now| {
        let earlier = tx.noted().map(|TriedTurn(turn)| turn);
        let made = match puzzle.play(seat, [first, second], earlier.or(given), now) {
            Err(MoveError::StaleTurn(_)) => puzzle.play(seat, [first, second], given, now),
            outcome => outcome,
        };
        made.inspect(|made| tx.note(TriedTurn(made.turn_number)))
    })
    .await?;

    let puzzle = &seen.stored.puzzle;
    Ok(Json(PuzzleMoveOutcome {
        success: true,
        match_found: made.pair.is_some(),
        turn_advanced: made.turn_advanced(),
        next_player_id: uid_at(puzzle, made.next),
        game_completed: made.next.is_none(),
        flipped: CardView::both(puzzle, &made),
        puzzle: PuzzleView::new(puzzle, seen.seat),
        player_flips_remaining: made.flips_left,
        partner_flips_remaining: made.partner_flips_left,
    }))
}

/// Runs `command` on the caller's puzzle `id`. `fields` names the request's card ids, in order.
async fn act<T>(
    ctx: &Context,
    caller: &Caller,
    id: &str,
    fields: &[&str],
    command: impl Fn(&Tx, &mut Puzzle, Seat, Time) -> Result<T, MoveError>,
) -> Result<(SeenPuzzle, T)> {
    // A puzzle cannot be forfeited, so a suspended player's turns lapse instead.
    let (profile, couple_id) = futures::join!(caller.profile(ctx), couple_id_of(ctx, &caller.uid));
    profile?.require_unsuspended(ctx.now())?;
    let wanted = Wanted::Exactly(id.parse().map_err(|_| errors::no_such_puzzle())?);
    let wanted_puzzle =
        PuzzleRequest { uid: &caller.uid, couple_id: &couple_id?, wanted, deal: None };
    wanted_puzzle
        .act(ctx, |tx, puzzle, seat, now| {
            command(tx, puzzle, seat, now).map_err(|error| errors::refusal(error, puzzle, fields))
        })
        .await
}
