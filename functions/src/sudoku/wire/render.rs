//! Builds each player's view of a match, and pushes it.

use parlor_platform::Context;
use parlor_rules::Time;
use parlor_rules::puzzle::Seat;
use parlor_rules::sudoku::{Game, Match, Move, Player, Status};
use serde::Serialize;

use super::names;
use super::view::{
    BySeat, ClaimView, MatchBoard, MatchMove, MatchPlayer, MatchResult, MatchSummary, MatchView,
    RematchView,
};
use crate::realtime::{self, Push};
use crate::sudoku::lobby::invite_url;
use crate::sudoku::stored::StoredMatch;

/// The uid shown for every bot.
const BOT_UID: &str = "bot";

#[derive(Serialize)]
#[serde(tag = "type", rename = "match")]
struct Message {
    r#match: MatchView,
}

/// Sends each player their own view. Call it only with a match that has been committed.
pub async fn push_views(ctx: &Context, stored: &StoredMatch) {
    let now = ctx.now();
    let push = |(seat, uid)| Push::new(uid, Message { r#match: view(ctx, stored, seat, now) });
    let pushes = stored.duel.humans().map(push).collect();
    realtime::push(ctx, pushes).await;
}

/// What the player in seat `you` sees.
pub fn view(ctx: &Context, stored: &StoredMatch, you: Seat, now: Time) -> MatchView {
    let duel = &stored.duel;
    let game = duel.game();
    let code = stored.code.as_ref().filter(|_| duel.status() == Status::Lobby);
    MatchView {
        summary: summary(stored, you),
        game_state: game.map(board),
        match_code: code.map(ToString::to_string),
        invite_url: code.map(|code| invite_url(ctx, code)),
        opponent_idle: game.is_some_and(|game| game.side(you.other()).idle),
        claim: game
            .and_then(|game| game.claim)
            .map(|claim| ClaimView { by: claim.by.number(), expires_at: claim.expires_at }),
        rematch: game.and_then(|game| game.rematch).map(|rematch| RematchView {
            requested_by: rematch.requested_by.number(),
            match_id: stored.rematch_id.clone(),
        }),
        refresh_at: duel.refresh_at(),
        server_time: now.max(duel.changed_at),
    }
}

/// The part of the view that a list shows.
pub fn summary(stored: &StoredMatch, you: Seat) -> MatchSummary {
    let duel = &stored.duel;
    MatchSummary {
        match_id: stored.id.clone(),
        status: names::status(duel.status()),
        kind: names::match_type(duel),
        difficulty: duel.difficulty,
        rated: duel.is_rated() && duel.status() != Status::Abandoned,
        version: duel.version,
        you: you.number(),
        players: duel.players().map(|(seat, who)| player(seat, who)).collect(),
        result: result(duel),
        created_at: duel.created_at,
        started_at: duel.game().map(|game| game.started_at),
        completed_at: duel.ended_at(),
    }
}

fn player(seat: Seat, player: &Player) -> MatchPlayer {
    MatchPlayer {
        uid: player.id.as_ref().map_or(BOT_UID, |id| id.as_str()).to_owned(),
        player_number: seat.number(),
        display_name: player.name.clone(),
        elo: player.rating,
        is_ai: player.is_bot(),
    }
}

fn board(game: &Game) -> MatchBoard {
    let moves = |seat| game.side(seat).moves.iter().map(MatchMove::from).collect();
    MatchBoard {
        initial_board: game.puzzle.givens().rows(),
        board: game.board().rows(),
        solution: game.is_over().then(|| game.puzzle.solution().rows()),
        player1_moves: moves(Seat::One),
        player2_moves: moves(Seat::Two),
        player1_errors: game.side(Seat::One).errors(),
        player2_errors: game.side(Seat::Two).errors(),
    }
}

fn result(duel: &Match) -> Option<MatchResult> {
    let verdict = duel.game()?.verdict()?;
    Some(MatchResult {
        winner: verdict.winner.map_or(0, Seat::number),
        reason: names::reason(verdict.reason),
        elo_changes: duel.ratings().map(|both| both.map(|rating| rating.change).into()),
        new_elos: duel.ratings().map(|both| both.map(|rating| rating.new).into()),
    })
}

impl From<&Move> for MatchMove {
    fn from(made: &Move) -> Self {
        Self {
            row: made.cell.row(),
            col: made.cell.col(),
            value: made.digit.get(),
            is_correct: made.correct,
            timestamp: made.at.timestamp_millis(),
        }
    }
}

impl<T> From<[T; 2]> for BySeat<T> {
    fn from([player1, player2]: [T; 2]) -> Self {
        Self { player1, player2 }
    }
}
