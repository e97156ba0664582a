//! Reading a match and playing in it.

use std::sync::atomic::{AtomicBool, Ordering};

use axum::Json;
use axum::extract::Path;
use parlor_platform::http::Body;
use parlor_platform::{Context, Error, Result};
use parlor_rules::Time;
use parlor_rules::puzzle::{Cell, Digit, Seat};
use parlor_rules::sudoku::{Match, MatchError};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::refusals::{out_of_range, refusal};
use super::settle;
use super::stored::StoredMatch;
use super::wire::{self, MatchView, names, schema};
use crate::players::Caller;

const LARGEST_BATCH: usize = 100;

#[derive(Deserialize, ToSchema)]
pub struct MovesRequest {
    /// Applied in order.
    #[schema(max_items = 100)]
    moves: Vec<Placement>,
}

#[derive(Deserialize, ToSchema)]
pub struct Placement {
    #[schema(minimum = 0, maximum = 8)]
    row: i64,
    #[schema(minimum = 0, maximum = 8)]
    col: i64,
    #[schema(minimum = 1, maximum = 9)]
    value: i64,
}

#[derive(Serialize, ToSchema)]
pub struct MovesResult {
    /// One for each move, in order.
    results: Vec<PlacementResult>,
    r#match: MatchView,
}

#[derive(Serialize, ToSchema)]
pub struct PlacementResult {
    #[schema(schema_with = schema::outcome)]
    outcome: &'static str,
}

impl MovesRequest {
    fn checked(&self) -> Result<Vec<(Cell, Digit)>> {
        if self.moves.len() > LARGEST_BATCH {
            return Err(Error::invalid(format!("`moves` may hold at most {LARGEST_BATCH} moves.")));
        }
        self.moves.iter().enumerate().map(|(nth, placement)| placement.checked(nth)).collect()
    }
}

impl Placement {
    fn checked(&self, nth: usize) -> Result<(Cell, Digit)> {
        let bad = |field, value, range| out_of_range(format!("moves[{nth}].{field}"), value, range);
        let small = |number| u8::try_from(number).unwrap_or(u8::MAX);
        let cell = Cell::new(small(self.row), small(self.col)).ok_or_else(|| match self.row {
            0..=8 => bad("col", self.col, 0..=8),
            _ => bad("row", self.row, 0..=8),
        })?;
        Ok((cell, Digit::new(small(self.value)).ok_or_else(|| bad("value", self.value, 1..=9))?))
    }
}

/// Applies a command to the caller's match, and pushes the new views if it changed anything.
async fn act<T>(
    ctx: &Context,
    caller: &Caller,
    id: &str,
    command: impl Fn(&mut Match, Seat, Time) -> Result<T, MatchError>,
) -> Result<(T, MatchView)> {
    // Outlives an attempt: one whose reply was lost has changed the match, and the next finds that done.
    let changed = AtomicBool::new(false);
    let committed = ctx.commit(async |tx| {
        let (mut stored, seat) = StoredMatch::load_as(&tx, id, &caller.uid).await?;
        let version = stored.duel.version;
        let answer = command(&mut stored.duel, seat, tx.now()).map_err(refusal)?;
        settle::learn(&tx, &mut stored.duel).await?;
        changed.fetch_or(stored.duel.version != version, Ordering::Relaxed);
        tx.put(&stored)?;
        Ok((answer, stored, seat, tx.now()))
    });
    let (answer, stored, seat, now) = committed.await?;
    if changed.into_inner() {
        wire::push_views(ctx, &stored).await;
    }
    Ok((answer, wire::view(ctx, &stored, seat, now)))
}

async fn signal(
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
pub async fn get_match(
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
pub async fn play_moves(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
    Body(request): Body<MovesRequest>,
) -> Result<Json<MovesResult>> {
    let moves = request.checked()?;
    let play_all = |duel: &mut Match, seat, now| {
        let outcomes = moves.iter().map(|&(cell, digit)| duel.play(seat, cell, digit, now));
        outcomes.map(|outcome| Ok(PlacementResult { outcome: names::outcome(outcome?) })).collect()
    };
    let (results, view) = act(&ctx, &caller, &id, play_all).await?;
    Ok(Json(MovesResult { results, r#match: view }))
}

/// Gives up the match, or closes the lobby.
#[utoipa::path(post, path = "/api/sudoku/matches/{id}/resign", tag = "Sudoku Duo", params(("id" = String, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
pub async fn resign(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<MatchView>> {
    signal(&ctx, &caller, &id, Match::resign).await
}

/// Shows that the caller is still playing, which answers a claim.
#[utoipa::path(post, path = "/api/sudoku/matches/{id}/here", tag = "Sudoku Duo", params(("id" = String, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
pub async fn here(ctx: Context, caller: Caller, Path(id): Path<String>) -> Result<Json<MatchView>> {
    signal(&ctx, &caller, &id, Match::here).await
}

/// Gives an idle opponent 60 seconds to show themselves or lose.
#[utoipa::path(post, path = "/api/sudoku/matches/{id}/claim", tag = "Sudoku Duo", params(("id" = String, Path)),
    responses((status = 200, description = "The match", body = MatchView),
        (status = 400, description = "`OPPONENT_NOT_IDLE`")))]
pub async fn claim(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<MatchView>> {
    Ok(Json(act(&ctx, &caller, &id, Match::claim).await?.1))
}
