//! Applying a rated game to a player.

use chrono::TimeDelta;
use parlor_platform::{Result, store::Tx};
use parlor_rules::{
    PlayerId,
    puzzle::Difficulty,
    sudoku::elo::{self, Score},
};

use super::Profile;

/// One player's side of a rated game.
pub struct RatedGame {
    pub difficulty: Difficulty,
    pub score: Score,
    /// The change that was worked out from the ratings at the start.
    pub change: i32,
    /// How long the player took, if they won by filling their zone.
    pub completed_in: Option<TimeDelta>,
}

/// Adds the game to the player's record and returns their new rating, or `None` if they are gone.
/// The caller marks its match as rated in the same commit, which is what makes this happen once.
pub async fn record_rated_game(tx: &Tx, uid: &PlayerId, game: &RatedGame) -> Result<Option<u32>> {
    let Some(mut profile) = tx.load::<Profile>(Profile::key_of(uid)).await? else {
        return Ok(None);
    };
    let stats = &mut profile.stats;
    stats.elo = elo::apply(stats.elo, game.change);
    stats.games_played += 1;
    match game.score {
        Score::Win => stats.wins += 1,
        Score::Draw => stats.draws += 1,
        Score::Loss => stats.losses += 1,
    }
    let here = profile.by_difficulty.entry(game.difficulty).or_default();
    if game.score == Score::Win {
        let millis = game.completed_in.and_then(|time| time.num_milliseconds().try_into().ok());
        here.wins += 1;
        here.fastest_ms = here.fastest_ms.into_iter().chain(millis).min();
    }
    profile.save(tx).await?;
    Ok(Some(profile.stats.elo))
}
