//! Ratings, as every game with a queue keeps them. A score is 1 for a win, ½ for a draw, or 0.

use serde_json::Value;

use super::{
    api::Api,
    report::{Checked, require},
    views::Stats,
};

pub(crate) fn change(own: i64, opponent: i64, score: f64) -> i64 {
    let expected = 1.0 / (1.0 + 10_f64.powf((opponent - own) as f64 / 400.0));
    (32.0 * (score - expected)).round() as i64
}

/// Whether a ranked match that is over was left unrated for the right reason, or rightly for none.
/// Simulated players have too few matches to meet the ceiling for beating newcomers.
pub(crate) fn is_rightly_unrated(
    reason: Option<&str>,
    have_all_acted: bool,
    may_be_flagged: bool,
) -> bool {
    match reason {
        None => have_all_acted,
        Some("no_play") => !have_all_acted,
        Some(other) => other == "fair_play" && may_be_flagged,
    }
}

/// What a new player has after rated matches, each a score and a change.
pub(crate) fn total(matches: impl IntoIterator<Item = (f64, i64)>) -> Stats {
    let mut stats = Stats { elo: 1000, ..Stats::default() };
    for (score, change) in matches {
        stats.elo += change;
        stats.games_played += 1;
        match score {
            1.0 => stats.wins += 1,
            0.0 => stats.losses += 1,
            _ => stats.draws += 1,
        }
    }
    stats
}

/// A leaderboard has someone on it, and the highest in `order` first.
pub(crate) async fn check_leaderboard(caller: &Api, path: &str, order: &str) -> Checked {
    let page: Value = caller.get(path).await?;
    let entries = page["items"].as_array().into_iter().flatten();
    let scores: Vec<_> = entries.map(|entry| entry[order].as_i64()).collect();
    let is_ranked = !scores.is_empty() && scores.is_sorted_by(|above, below| above >= below);
    require!(Ratings, is_ranked, "{path} has {order} {scores:?}");
    Ok(())
}
