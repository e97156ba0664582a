//! Reading a match and playing in it.

use axum::{Json, extract::Path};
use parlor_core::players::Caller;
use parlor_platform::{Context, Error, Result, http::Body, input::Bounded};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    commits::learn,
    errors::refusal,
    rules::{
        Match, MatchError,
        puzzle::{Cell, Digit, Seat},
    },
    stored::StoredMatch,
    views::{MatchView, match_view, push_views, schema},
};

const LARGEST_BATCH: usize = 100;

type RowOrColumn = Bounded<u8, 0, 8>;
type OneToNine = Bounded<u8, 1, 9>;

#[derive(Deserialize, ToSchema)]
pub(super) struct MovesRequest {
    /// Applied in order.
    #[schema(max_items = 100)]
    moves: Vec<Placement>,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Placement {
    #[schema(inline)]
    row: RowOrColumn,
    #[schema(inline)]
    col: RowOrColumn,
    #[schema(inline)]
    value: OneToNine,
}

#[derive(Serialize, ToSchema)]
pub(super) struct MovesResult {
    /// One for each move, in order.
    results: Vec<PlacementResult>,
    r#match: MatchView,
}

#[derive(Serialize, ToSchema)]
pub(super) struct PlacementResult {
    #[schema(value_type = schema::MoveOutcome)]
    outcome: &'static str,
}

impl MovesRequest {
    fn checked(&self) -> Result<Vec<(Cell, Digit)>> {
        if self.moves.len() > LARGEST_BATCH {
            return Err(Error::invalid(format!("`moves` may hold at most {LARGEST_BATCH} moves.")));
        }
        let on_board =
            |it: &Placement| Cell::new(it.row.get(), it.col.get()).zip(Digit::new(it.value.get()));
        let moves = self.moves.iter().map(on_board).collect::<Option<_>>();
        moves.ok_or_else(|| Error::internal("a move within its bounds is off the board"))
    }
}

/// Applies a command to the caller's match, and pushes the new views if it changed anything.
pub(super) async fn act<T>(
    ctx: &Context,
    caller: &Caller,
    id: &str,
    command: impl Fn(&mut Match, Seat, Time) -> Result<T, MatchError>,
) -> Result<(T, MatchView)> {
    let committed = ctx.commit(async |tx| {
        let (mut stored, seat) = StoredMatch::load_as(&tx, id, &caller.uid).await?;
        let began_at = stored.duel.game().map_or(stored.duel.created_at, |game| game.started_at);
        caller.require_valid_at(ctx, began_at).await?;
        let version = stored.duel.version;
        let answer = command(&mut stored.duel, seat, tx.now()).map_err(refusal)?;
        learn(&tx, &mut stored).await?;
        push_views(&tx, stored.duel.version != version, &stored);
        tx.put(&stored)?;
        Ok((answer, stored, seat, tx.now()))
    });
    let (answer, stored, seat, now) = committed.await?;

    Ok((answer, match_view(ctx, &stored, seat, now).await?))
}

pub(super) async fn signal(
    ctx: &Context,
    caller: &Caller,
    id: &str,
    command: fn(&mut Match, Seat, Time),
) -> Result<Json<MatchView>> {
    let infallible = |duel: &mut Match, seat, now| {
        command(duel, seat, now);
        Ok(())
    };
    Ok(Json(act(ctx, caller, id, infallible).await?.1))
}

/// One of the caller's matches.
#[utoipa::path(get, path = "/api/sudoku/matches/{id}", tag = "Sudoku Duo", params(("id" = String, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
pub(super) async fn get_match(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<MatchView>> {
    signal(&ctx, &caller, &id, |_, _, _| ()).await
}

/// Plays a batch of moves. Sending one again changes nothing.
#[utoipa::path(post, path = "/api/sudoku/matches/{id}/moves", tag = "Sudoku Duo", params(("id" = String, Path)),
    request_body = MovesRequest,
    responses((status = 200, description = "What became of each move", body = MovesResult),
        (status = 400, description = "`FAILED_PRECONDITION` in a lobby")))]
pub(super) async fn play_moves(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
    Body(request): Body<MovesRequest>,
) -> Result<Json<MovesResult>> {
    let moves = request.checked()?;
    let play_all = |duel: &mut Match, seat, now| {
        let outcomes = moves.iter().map(|&(cell, digit)| duel.play(seat, cell, digit, now));
        outcomes.map(|outcome| Ok(PlacementResult { outcome: outcome?.name() })).collect()
    };
    let (results, view) = act(&ctx, &caller, &id, play_all).await?;
    Ok(Json(MovesResult { results, r#match: view }))
}

/// Shows that the caller is still playing, which answers a claim.
#[utoipa::path(post, path = "/api/sudoku/matches/{id}/here", tag = "Sudoku Duo", params(("id" = String, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
pub(super) async fn here(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<MatchView>> {
    signal(&ctx, &caller, &id, Match::here).await
}

/// Gives an idle opponent 60 seconds to show themselves or lose.
#[utoipa::path(post, path = "/api/sudoku/matches/{id}/claim", tag = "Sudoku Duo", params(("id" = String, Path)),
    responses((status = 200, description = "The match", body = MatchView),
        (status = 400, description = "`OPPONENT_NOT_IDLE`")))]
pub(super) async fn claim(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<MatchView>> {
    Ok(Json(act(&ctx, &caller, &id, Match::claim).await?.1))
}
