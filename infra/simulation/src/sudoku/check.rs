//! Holding matches and ratings to the record.

use serde_json::Value;

use super::fair_play::{check_flags, filled_too_fast};
use crate::{
    Promise,
    api::Player,
    clock::SKEW,
    elo,
    record::sudoku::Known,
    report::{Checked, broken, require, same_items},
    round::{Round, Task, eventually},
    views::{Contestant, Match, MatchResult, Profile, Seated},
};

pub(crate) fn match_checks<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let (all, log) = (round.sudoku.matches.borrow().clone(), &round.sim.log);
    let moves = all.values().flat_map(|known| known.moves.values()).map(|moves| moves.len());
    log.count("Sudoku moves", moves.sum());
    log.count("Sudoku matches", all.len());
    log.count("Sudoku ratings", all.values().filter(|it| it.latest.r#type == "ranked").count());
    all.into_values()
        .map(|known| eventually(async move || check_match(round, &known).await))
        .collect()
}

pub(crate) fn player_checks<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let check = |player| eventually(async move || check_player(round, &player).await);
    round.everyone().into_iter().map(check).collect()
}

fn humans(view: &Match) -> impl Iterator<Item = (&str, &Contestant)> {
    view.players.iter().filter(|it| !it.is_ai).filter_map(|it| Some((it.uid.as_deref()?, it)))
}

async fn check_match(round: &Round<'_>, known: &Known) -> Checked {
    let id = &known.latest.match_id;
    let view = round.sudoku.read(&known.witness, id).await?;
    for (uid, _) in humans(&view) {
        round.inbox.set(uid, "match_started", id, None, view.started_at.is_some().into());
        round.inbox.set(uid, "match_finished", id, None, view.result.is_some().into());
    }
    let status = view.status.as_str();
    let Some(state) = &view.game_state else {
        require!(Progress, status == "abandoned", "lobby {id} is still {status}");
        return Ok(());
    };
    for (uid, seated) in humans(&view) {
        let acknowledged = known.moves.get(uid).into_iter().flatten();
        let stored = state.moves_of(seated.player_number);
        same_items(Promise::Moves, format!("match {id}, {uid}"), acknowledged, stored)?;
    }

    let result = view.result.as_ref().ok_or_else(|| broken!(Progress, "match {id} is {status}"))?;
    let zone = if result.winner == 1 { &state.board[..4] } else { &state.board[5..] };
    let loser_moves = state.moves_of(if result.winner == 1 { 2 } else { 1 });
    let is_earned = match result.reason.as_str() {
        "completion" => !zone.as_flattened().contains(&0),
        "errors" => loser_moves.iter().filter(|made| !made.is_correct).count() == 3,
        reason => reason == "forfeit",
    };
    require!(Moves, is_earned, "the moves of match {id} do not bear out {}", result.reason);

    if view.r#type == "ranked" {
        let why = result.unrated_reason.as_deref();
        let have_moved = humans(&view).all(|(_, it)| !state.moves_of(it.player_number).is_empty());
        let gave_up_early = loser_moves.iter().filter(|made| made.is_correct).count() < 5;
        let may_be_flagged = match result.reason.as_str() {
            "completion" => humans(&view).any(|(uid, _)| filled_too_fast(&view, uid)),
            _ => gave_up_early,
        };
        let is_right = elo::is_rightly_unrated(why, have_moved, may_be_flagged);
        require!(Ratings, is_right, "match {id} has the unratedReason {why:?}");
    }
    for (uid, seated) in humans(&view) {
        let change = result.elo_changes.map_or(0, |changes| changes.of(seated.player_number));
        let due = elo_change(&view, seated);
        require!(Ratings, change == due, "match {id} changed {uid} by {change}, not {due}");
    }
    Ok(())
}

fn score(view: &Match, seated: &Contestant) -> Option<f64> {
    let is_rated =
        |result: &&MatchResult| view.r#type == "ranked" && result.unrated_reason.is_none();
    let winner = view.result.as_ref().filter(is_rated)?.winner;
    Some(if winner == 0 { 0.5 } else { f64::from(winner == seated.player_number) })
}

fn elo_change(view: &Match, seated: &Contestant) -> i64 {
    let opponent = view.players.iter().find(|it| it.player_number != seated.player_number);
    let (Some(score), Some(opponent)) = (score(view, seated), opponent) else { return 0 };
    elo::change(seated.elo, opponent.elo, score)
}

async fn check_player(round: &Round<'_>, player: &Player) -> Checked {
    let uid = player.uid.as_str();
    let mut matches: Vec<Match> = (round.sudoku.matches.borrow().values())
        .filter(|known| humans(&known.latest).any(|(seated, _)| seated == uid))
        .map(|known| known.latest.clone())
        .collect();
    let listed = player.list::<Seated>("/api/sudoku/matches").await?;
    same_items(
        Promise::Seats,
        format!("the matches of {uid}"),
        matches.iter().map(|view| view.match_id.clone()),
        listed.into_iter().filter_map(|it| it.match_id),
    )?;

    check_flags(round, player, &matches).await?;

    matches.retain(|view| view.r#type == "ranked");
    matches.sort_by_key(|view| view.started_at);
    for [earlier, later] in matches.array_windows() {
        let overlap = (earlier.completed_at.min(later.completed_at).zip(later.started_at))
            .map(|(end, start)| end - start);
        let (one, other) = (&earlier.match_id, &later.match_id);
        require!(Seats, overlap <= Some(SKEW), "{uid} was in {one} and {other} at once");
    }

    matches.retain(|view| view.result.as_ref().is_none_or(|it| it.unrated_reason.is_none()));
    let due = elo::total(matches.iter().filter_map(|view| {
        let (_, seated) = humans(view).find(|&(seated, _)| seated == uid)?;
        Some((score(view, seated)?, elo_change(view, seated)))
    }));
    let Profile { online_stats, .. } = player.get("/api/me").await?;
    require!(Ratings, online_stats == due, "{uid} has {online_stats:?}, and played to {due:?}");
    let rank = player.get::<Value>("/api/me/rank").await?["rank"].take();
    require!(Ratings, rank.is_null() == matches.is_empty(), "{uid} has {due:?} and rank {rank}");
    Ok(())
}
