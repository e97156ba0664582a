//! A ban in another app, which is a suspension here.

use parlor_platform::{
    Result,
    store::{Key, Tx},
};
use parlor_rules::{PlayerId, Time};

use super::mark::ImportMark;
use crate::players::{profile::Profile, suspension::Suspension};

const REASON: &str = "Banned before the account was moved here";

/// Whether a player is banned in the other app.
#[derive(Clone, Copy)]
pub(crate) enum BanStatus {
    Free,
    Banned { until: Option<Time> },
}

/// Makes the suspension follow `ban_status`. Returns false if it may not, because an operator has
/// given, changed or lifted one. The caller saves the profile and the mark.
pub(super) fn follow(
    ban_status: BanStatus,
    profile: &mut Profile,
    mark: &mut ImportMark,
    now: Time,
) -> bool {
    let running = profile.suspension_at(now);
    let since = running.map_or(now, |it| it.since);
    let wanted = match ban_status {
        BanStatus::Free => None,
        BanStatus::Banned { until } => Some(Suspension { reason: REASON.to_owned(), since, until }),
    };
    let wanted = wanted.filter(|it| it.holds_at(now));
    if running == wanted.as_ref() {
        mark.suspension = wanted;
        return true;
    }
    if running != mark.suspension.as_ref().filter(|it| it.holds_at(now)) {
        return wanted.is_none();
    }
    profile.suspension.clone_from(&wanted);
    mark.suspension = wanted;
    // Only someone who has signed in can have play under way.
    mark.follow_up_at = (!profile.is_unclaimed()).then_some(now);
    true
}

/// The player of the mark at `key`, if the games have yet to hear that an import has suspended or
/// freed them. The attempt takes that on.
pub(crate) async fn take_follow_up(tx: &Tx, key: Key) -> Result<Option<PlayerId>> {
    let found = tx.load::<ImportMark>(key).await?;
    let Some(mark) = found.filter(|it| it.follow_up_at.is_some()) else { return Ok(None) };
    tx.put(&ImportMark { follow_up_at: None, ..mark.clone() })?;
    Ok(Some(mark.uid))
}
