//! Builds each player's view of a match, and pushes it.

use parlor_core::{
    invite::{InviteCode, Lobby},
    people::Blocks,
    realtime::{self, Push},
};
use parlor_platform::{Context, Result, store::Tx};
use parlor_rules::{PlayerId, Time};
use serde::Serialize;
use utoipa::ToSchema;

use super::matches::{
    BySeat, ClaimView, MatchBoard, MatchMove, MatchPlayer, MatchRecord, MatchResult, MatchSummary,
    MatchView, RematchView,
};
use crate::{
    rules::{Game, Kind, Match, Move, Player, Status, puzzle::Seat},
    stored::StoredMatch,
};

/// The uid shown for every bot.
const BOT_UID: &str = "bot";

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum MatchPush {
    /// One of the player's matches changed.
    Match { r#match: MatchView },
}

/// Sends each player their own view once the commit has landed, if it `changed` the match.
pub(crate) fn push_views(tx: &Tx, changed: bool, stored: &StoredMatch) {
    let (ctx, stored) = (tx.ctx().clone(), stored.clone());
    tx.after_change(changed, async move { push_to(&ctx, &stored, stored.people()).await });
}

/// Like [`push_views`], for an offer that `uid` has made or withdrawn. Whoever has blocked them is left in peace.
pub(crate) fn push_offer(tx: &Tx, changed: bool, stored: &StoredMatch, uid: &PlayerId) {
    let (ctx, stored, uid) = (tx.ctx().clone(), stored.clone(), uid.clone());
    tx.after_change(changed, async move {
        let mut people = stored.people();
        if let Ok(blocks) = Blocks::read(&ctx, &people).await {
            people.retain(|viewer| !blocks.has_blocked(viewer, &uid));
            push_to(&ctx, &stored, people).await;
        }
    });
}

async fn push_to(ctx: &Context, stored: &StoredMatch, people: Vec<PlayerId>) {
    let mut pushes = Vec::new();
    for uid in people {
        // A push is a shortcut, so one that cannot be drawn is left out.
        if let Some(seat) = stored.duel.seat_of(&uid)
            && let Ok(r#match) = match_view(ctx, stored, seat, ctx.now()).await
        {
            pushes.push(Push::new(&uid, MatchPush::Match { r#match }));
        }
    }
    realtime::push(ctx, pushes).await;
}

/// What the player in seat `you` sees, which is no offer from someone whom they have blocked. Blocks
/// are read only while an offer stands, so a move reads none.
pub(crate) async fn match_view(
    ctx: &Context,
    stored: &StoredMatch,
    you: Seat,
    now: Time,
) -> Result<MatchView> {
    let uid = |seat| stored.duel.player(seat)?.id.as_ref();
    if stored.duel.open_offer() == Some(you.other())
        && let Some((viewer, offerer)) = uid(you).zip(uid(you.other()))
        && Blocks::read(ctx, std::slice::from_ref(viewer)).await?.has_blocked(viewer, offerer)
    {
        let mut shown = stored.clone();
        shown.duel.hide_offer();
        return Ok(render(ctx, &shown, you, now));
    }
    Ok(render(ctx, stored, you, now))
}

fn render(ctx: &Context, stored: &StoredMatch, you: Seat, now: Time) -> MatchView {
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
        can_rematch: stored.can_rematch(now),
        rematch_until: duel.rematch_until(),
        refresh_at: duel.refresh_at(),
        server_time: now.max(duel.changed_at),
    }
}

/// What an operator sees, who has come by way of the player in seat `you`.
pub(crate) fn record(stored: &StoredMatch, you: Seat) -> MatchRecord {
    MatchRecord { summary: summary(stored, you), game_state: stored.duel.game().map(board) }
}

/// The part of the view that a list shows.
pub(crate) fn summary(stored: &StoredMatch, you: Seat) -> MatchSummary {
    let duel = &stored.duel;
    MatchSummary {
        match_id: stored.id.clone(),
        status: duel.status().name(),
        kind: match_type(duel),
        difficulty: duel.difficulty,
        rated: duel.is_rated() && stored.unrated.is_none() && duel.status() != Status::Abandoned,
        annulled: stored.is_annulled(),
        version: duel.version,
        you: you.number(),
        players: duel.players().map(|(seat, who)| player(seat, who)).collect(),
        result: result(stored),
        created_at: duel.created_at,
        started_at: duel.game().map(|game| game.started_at),
        completed_at: duel.ended_at(),
        deadline: duel.time_limit(),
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

fn result(stored: &StoredMatch) -> Option<MatchResult> {
    let verdict = stored.duel.game()?.verdict()?;
    Some(MatchResult {
        winner: verdict.winner.map_or(0, Seat::number),
        reason: verdict.reason.name(),
        claimed: stored.duel.was_claimed(),
        elo_changes: stored.ratings().map(|both| both.map(|rating| rating.change).into()),
        new_elos: stored.ratings().map(|both| both.map(|rating| rating.new).into()),
        unrated_reason: stored.unrated_reason(),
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

pub(crate) fn match_type(duel: &Match) -> &'static str {
    match duel.kind {
        Kind::Ranked => "ranked",
        _ if duel.game().is_some_and(Game::has_bot) => "ai",
        _ => "private",
    }
}

/// The page that an invite opens.
pub(crate) fn invite_url(ctx: &Context, code: &InviteCode) -> String {
    format!("{}/join/{code}", ctx.public_url())
}
