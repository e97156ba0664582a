//! The ways in which other areas change a profile.

use chrono::TimeDelta;
use parlor_platform::{Result, store::Tx};
use parlor_rules::{Difficulty, PlayerId, rating::Score};

use super::{
    given_name::GivenName,
    listing,
    name::DisplayName,
    profile::{DifficultyStats, Profile},
};

/// One player's side of a rated game.
pub struct RatedGame {
    pub difficulty: Difficulty,
    pub score: Score,
    /// The change that was worked out from the ratings at the start.
    pub change: i32,
    /// How long the player took, if they won by filling their zone.
    pub completed_in: Option<TimeDelta>,
}

impl RatedGame {
    /// [`Self::completed_in`], as a board holds it.
    pub fn millis(&self) -> Option<u32> {
        self.completed_in?.num_milliseconds().try_into().ok()
    }

    /// Counts it at its difficulty.
    pub fn add_to(&self, stats: &mut DifficultyStats) {
        if self.score == Score::Win {
            stats.wins += 1;
            stats.fastest_ms = stats.fastest_ms.into_iter().chain(self.millis()).min();
        }
    }
}

/// Adds the game to the player's record and returns their new rating, or `None` if they are gone.
/// The caller marks its match as rated in the same commit, which is what makes this happen once.
pub async fn record_rated_game(tx: &Tx, uid: &PlayerId, game: &RatedGame) -> Result<Option<u32>> {
    let Some(mut profile) = tx.load::<Profile>(Profile::key_of(uid)).await? else {
        return Ok(None);
    };
    profile.stats.add_game(game.score, game.change);
    game.add_to(profile.by_difficulty.entry(game.difficulty).or_default());
    listing::save(tx, &profile).await?;
    Ok(Some(profile.stats.elo))
}

/// Replaces the record at one difficulty of a profile that this attempt has loaded. With `None`, the
/// player has no rated game there.
pub async fn set_difficulty_stats(
    tx: &Tx,
    mut profile: Profile,
    difficulty: Difficulty,
    stats: Option<DifficultyStats>,
) -> Result<()> {
    match stats {
        Some(stats) => profile.by_difficulty.insert(difficulty, stats),
        None => profile.by_difficulty.remove(&difficulty),
    };
    listing::save(tx, &profile).await
}

/// Gives a profile that this attempt has loaded a new name, unless an operator has locked theirs.
/// The same name again costs nothing.
pub(super) async fn rename(tx: &Tx, profile: &mut Profile, name: DisplayName) -> Result<()> {
    let name = String::from(name);
    if name == profile.display_name {
        return Ok(());
    }
    if tx.load::<GivenName>(GivenName::key_of(&profile.uid)).await?.is_some_and(|it| it.is_locked) {
        return Ok(());
    }
    profile.display_name = name;
    listing::save(tx, profile).await
}

/// Renames a player, unless they came with a name. Some apps send a fixed label such as "Host
/// Player" with every match, which must not replace it.
pub async fn suggest_name(tx: &Tx, profile: &mut Profile, name: DisplayName) -> Result<()> {
    if profile.came_with_name() { Ok(()) } else { rename(tx, profile, name).await }
}
