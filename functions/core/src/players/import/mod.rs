//! Importing an existing app's players.

mod ban;
mod mark;
mod merge;
mod route;
mod stats;

use parlor_platform::{Code, Result, store::Tx};
use parlor_rules::PlayerId;

use super::{
    deletion::Deletion,
    identity::{Identity, Linked},
    name::DisplayName,
    oidc::primary_issuer,
    profile::Profile,
};

pub(crate) use ban::{BanStatus, take_follow_up};
pub(crate) use mark::ImportMark;
pub(crate) use merge::{Incoming, Merged, load_together, merge, swap_balance};
pub(super) use route::routes;
pub(crate) use stats::ImportedStats;
pub use stats::{HIGHEST_IMPORTED_COUNT, HIGHEST_IMPORTED_RATING};

/// Whether the player has deleted their account, even if they have since begun a new one.
pub async fn has_deleted_account(tx: &Tx, uid: &PlayerId) -> Result<bool> {
    let (deletion, identity) =
        futures::try_join!(tx.load::<Deletion>(Deletion::key_of(uid)), identity_of(tx, uid))?;
    Ok(deletion.is_some() || identity.is_some_and(|it| it.revoked_at.is_some()))
}

/// The identity that the primary issuer knows as `uid`, once it has signed in.
async fn identity_of(tx: &Tx, uid: &PlayerId) -> Result<Option<Identity>> {
    match primary_issuer(tx.ctx()) {
        Some(issuer) => Identity::load(tx, issuer, uid.as_str()).await,
        None => Ok(None),
    }
}

/// The player's profile, or a new one that has yet to be saved.
async fn load_or_new(tx: &Tx, uid: &PlayerId) -> Result<Profile> {
    if let Some(profile) = tx.load(Profile::key_of(uid)).await? {
        return Ok(profile);
    }
    if tx.load::<Deletion>(Deletion::key_of(uid)).await?.is_some() {
        return Err(Code::ALREADY_EXISTS.because("`uid` is of a player who deleted their account."));
    }
    if let Some(identity) = identity_of(tx, uid).await? {
        let message = "`uid` has signed in before, as the player named in `linkedUid`.";
        return Err(Code::ALREADY_EXISTS
            .because(message)
            .with_details(Linked { linked_uid: identity.uid.to_string() }));
    }
    Ok(Profile::new(uid.clone(), DisplayName::numbered("Player", &mut tx.ctx().rng()), tx.now()))
}
