//! Reports and flags. Simulated players solve by machine, so most of their wins deserve a flag.

use chrono::TimeDelta;
use futures::try_join;
use serde::Deserialize;
use serde_json::{Value, json};

use super::friendly::meet;
use crate::{
    Promise,
    api::Player,
    record::sudoku::path,
    report::{Checked, require, same_items},
    round::Round,
    views::Match,
};

const FASTEST_PACE: TimeDelta = TimeDelta::milliseconds(500);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Filed {
    report_id: String,
    match_id: String,
    category: String,
}

async fn filed_about(round: &Round<'_>, player: &Player, category: &str) -> Checked<Vec<Filed>> {
    let path = format!("/api/admin/reports?uid={}", player.uid);
    let mut filed = round.sim.operator.list::<Filed>(&path).await?;
    filed.retain(|it| it.category == category);
    Ok(filed)
}

/// A player resigns three matches unplayed. Their opponent reports them, and an operator dismisses
/// that, each twice at once.
pub(super) async fn forfeit_and_be_reported(round: &Round<'_>) -> Checked {
    let (winner, quitter) = try_join!(round.newcomer(), round.newcomer())?;
    let mut id = String::new();
    for _ in 0..3 {
        id = meet(&winner, &quitter).await?;
        round.sudoku.command(&quitter, &id, "/resign").await?;
    }
    round.sudoku.quitter.replace(Some(quitter.uid.clone()));

    let route = path(&id, "/report");
    let report = || winner.post::<Filed>(&route, json!({"category": "stalling"}));
    let (one, other) = try_join!(report(), report())?;
    let filed = filed_about(round, &quitter, "stalling").await?;
    for id in [&one.report_id, &other.report_id] {
        let what = format!("the reports about {}", quitter.uid);
        same_items(Promise::Accounts, what, [id], filed.iter().map(|it| &it.report_id))?;
    }

    let (operator, route) = (&round.sim.operator, format!("/api/admin/reports/{}", one.report_id));
    let close = format!("{route}/close");
    let dismiss = || operator.post::<Value>(&close, json!({"outcome": "dismissed"}));
    try_join!(dismiss(), dismiss())?;
    let status = operator.get::<Value>(&route).await?["status"].take();
    require!(Accounts, status == "dismissed", "report {} is {status}", one.report_id);
    Ok(())
}

/// A player has a flag for each zone that they filled too fast, and no other. A match that moves no
/// rating is judged by the stream alone, so a dropped record can lose its flag.
pub(super) async fn check_flags(round: &Round<'_>, player: &Player, matches: &[Match]) -> Checked {
    let uid = &player.uid;
    let filed = filed_about(round, player, "fast_zone").await?;
    let flagged: Vec<_> = filed.iter().map(|it| &it.match_id).collect();
    let is_due = |view: &&Match| match view.r#type.as_str() {
        "ranked" => true,
        "private" => !round.sim.is_lossy || flagged.contains(&&view.match_id),
        _ => false,
    };
    let due = matches.iter().filter(|view| filled_too_fast(view, uid)).filter(is_due);
    let what = format!("the fast zones of {uid}");
    same_items(Promise::Ratings, what, due.map(|view| &view.match_id), flagged.iter().copied())?;

    if round.sudoku.quitter.borrow().as_ref() == Some(uid) {
        let flags = filed_about(round, player, "repeated_forfeits").await?.len();
        let is_once = flags == 1 || (flags == 0 && round.sim.is_lossy);
        require!(Ratings, is_once, "{uid} forfeited three times, and has {flags} flags for it");
    }
    Ok(())
}

pub(super) fn filled_too_fast(view: &Match, uid: &str) -> bool {
    let (Some(result), Some(state), Some(start), Some(end)) =
        (&view.result, &view.game_state, view.started_at, view.completed_at)
    else {
        return false;
    };
    let winner = view.players.iter().find(|it| it.player_number == result.winner);
    let cells = state.moves_of(result.winner).iter().filter(|made| made.is_correct).count();
    result.reason == "completion"
        && winner.is_some_and(|winner| winner.uid.as_deref() == Some(uid))
        && end - start < FASTEST_PACE * cells as i32
}
