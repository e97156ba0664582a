//! The ways in which an operator changes a profile. Each takes one that the attempt has loaded, and
//! stages nothing when it is repeated.

use parlor_platform::{
    Context, Result,
    store::{Key, Tx},
};
use parlor_rules::{PlayerId, Time};

use super::{
    given_name::GivenName, listing, name::DisplayName, profile::Profile, suspension::Suspension,
};

/// Suspends the player, or changes the terms of their suspension.
pub(crate) async fn suspend(
    tx: &Tx,
    profile: &mut Profile,
    reason: &str,
    until: Option<Time>,
) -> Result<()> {
    let since = profile.suspension_at(tx.now()).map_or(tx.now(), |running| running.since);
    profile.suspension = Some(Suspension { reason: reason.to_owned(), since, until });
    listing::save(tx, profile).await
}

/// Ends the player's suspension, which puts them back on the leaderboards.
pub(crate) async fn unsuspend(tx: &Tx, profile: &mut Profile) -> Result<()> {
    profile.suspension = None;
    listing::save(tx, profile).await
}

/// Clears the suspension of the profile at `key`, if it has run out.
pub(crate) async fn clear_served_suspension(ctx: &Context, key: Key) -> Result<()> {
    ctx.commit(async |tx| match tx.load::<Profile>(key.clone()).await? {
        Some(mut profile) if profile.suspension_at(tx.now()).is_none() => {
            unsuspend(&tx, &mut profile).await
        }
        _ => Ok(()),
    })
    .await
}

/// Gives the player a name, whether or not theirs is locked.
pub(crate) async fn give_name(
    tx: &Tx,
    profile: &mut Profile,
    name: DisplayName,
    is_locked: bool,
) -> Result<()> {
    profile.display_name = name.into();
    let (uid, display_name) = (profile.uid.clone(), profile.display_name.clone());
    futures::try_join!(tx.load::<GivenName>(GivenName::key_of(&uid)), listing::save(tx, profile))?;
    tx.put(&GivenName { uid, display_name, is_locked })
}

/// Whether only an operator can change the player's name.
pub(crate) async fn is_name_locked(ctx: &Context, uid: &PlayerId) -> Result<bool> {
    Ok(ctx.get::<GivenName>(GivenName::key_of(uid)).await?.is_some_and(|given| given.is_locked))
}
