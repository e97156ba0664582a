//! From a profile to a player at a board.

use parlor_core::players::{self, DisplayName, Profile};
use parlor_platform::{Result, store::Tx};

use crate::rules::Player;

/// Saves the name that came with a request, if one did and the profile takes it.
pub(crate) async fn rename(
    tx: &Tx,
    mut profile: Profile,
    name: Option<&DisplayName>,
) -> Result<Profile> {
    if let Some(name) = name {
        players::suggest_name(tx, &mut profile, name.clone()).await?;
    }
    Ok(profile)
}

/// The player with their name and rating of this moment.
pub(crate) fn seated(profile: &Profile) -> Player {
    Player::human(profile.uid.clone(), &profile.display_name, profile.stats.elo)
}
