//! Which player an outside identity signs in as.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use parlor_platform::{Context, Error, Result, store::Tx};
use parlor_rules::{PlayerId, Time};

use super::{
    deletion::Deletion,
    identity::{Identity, IdentityId},
    listing,
    name::DisplayName,
    new_guests::count_guest,
    oidc::Person,
    profile::{Profile, gone},
    recognition::recognise,
    session::signed_out,
    suspension::Outstanding,
    uid::native_uid,
    visit::DailyVisit,
};

const REMEMBERED_TOKENS: usize = 5_000;

/// A token stands for one player all its life, so an instance looks that up only once. An
/// identity does not: after a deletion, its next sign-in makes a new player.
#[derive(Default)]
struct SeenTokens(Mutex<HashMap<Person, SignedIn>>);

/// An outside token's player.
#[derive(Clone)]
pub(super) struct SignedIn {
    pub uid: PlayerId,
    pub person: Arc<Person>,
    /// When this instance last looked the token up.
    looked_up_at: Arc<Mutex<Time>>,
}

impl SignedIn {
    /// Refuses a token whose player was deleted before `time`. Someone who signs in again may get the
    /// same uid, so the token is looked up again if `time` is later than the last look.
    pub(super) async fn require_valid_at(&self, ctx: &Context, time: Time) -> Result<()> {
        let looked_up_at = || self.looked_up_at.lock().unwrap_or_else(PoisonError::into_inner);
        if time <= *looked_up_at() {
            return Ok(());
        }
        let now = ctx.now();
        let identity = ctx.get::<Identity>(IdentityId::of(&self.person).key()).await?;
        if identity.is_some_and(|identity| identity.has_revoked(self.person.signed_in_at)) {
            return Err(gone());
        }
        *looked_up_at() = now;
        Ok(())
    }
}

/// The player whom a checked token stands for, created if this is their first request.
pub(super) async fn player_for(ctx: &Context, token: Person) -> Result<SignedIn> {
    let seen = ctx.cached(SeenTokens::default);
    let seen = || seen.0.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(signed_in) = seen().get(&token) {
        return Ok(signed_in.clone());
    }
    let person = Arc::new(recognise(ctx, token.clone()).await?);
    let uid = ctx.commit(async |tx| sign_in(&tx, &person).await).await?;
    let signed_in = SignedIn { uid, person, looked_up_at: Arc::new(Mutex::new(ctx.now())) };
    let mut seen = seen();
    if seen.len() >= REMEMBERED_TOKENS {
        seen.clear();
    }
    seen.insert(token, signed_in.clone());
    Ok(signed_in)
}

async fn sign_in(tx: &Tx, person: &Person) -> Result<PlayerId> {
    match tx.load::<Identity>(IdentityId::of(person).key()).await? {
        Some(identity) if identity.is_in_use && identity.has_revoked(person.signed_in_at) => {
            Err(signed_out())
        }
        // A token from before the deletion is left with what a deleted guest's has, which is
        // enough to repeat the deletion. One that was renewed since has nothing.
        Some(identity) if identity.has_revoked(person.signed_in_at) => {
            let is_older = identity.revoked_at.is_some_and(|time| person.issued_at <= time);
            is_older.then_some(identity.uid).ok_or_else(gone)
        }
        Some(identity) if identity.is_in_use => {
            if identity.is_anonymous && !person.is_anonymous {
                let profile = tx.load(Profile::key_of(&identity.uid)).await?;
                tie(tx, person, profile.ok_or_else(gone)?).await?;
            }
            Ok(identity.uid)
        }
        earlier => {
            // An issuer hands these out to anyone who asks.
            if person.is_anonymous {
                count_guest(tx).await?;
            }
            let mut profile = Profile { is_guest: true, ..first_profile(tx, person).await? };
            if let Some(Identity { id, .. }) = earlier {
                profile.suspension = Outstanding::take(tx, &id).await?.or(profile.suspension);
            }
            DailyVisit::new(&profile.uid, tx.now(), true).save(tx).await?;
            Ok(tie(tx, person, profile).await?.uid)
        }
    }
}

/// The profile that a newcomer gets: the one imported for them, or a new one. They have their
/// subject as uid only if nobody else has or had it, since an issuer may let people choose theirs.
async fn first_profile(tx: &Tx, person: &Person) -> Result<Profile> {
    let ctx = tx.ctx();
    let new = |uid| {
        let name = person.name.clone();
        let name = name.unwrap_or_else(|| DisplayName::numbered("Player", &mut ctx.rng()));
        Profile {
            named_by_provider: Some(person.name.is_some()),
            ..Profile::new(uid, name, tx.now())
        }
    };
    if let Some(uid) = native_uid(person) {
        let (profile, deletion) = futures::try_join!(
            tx.load::<Profile>(Profile::key_of(&uid)),
            tx.load::<Deletion>(Deletion::key_of(&uid))
        )?;
        match (profile, deletion) {
            (None, None) => return Ok(new(uid)),
            (Some(profile), _) if profile.is_unclaimed() => return Ok(profile),
            (None, Some(deletion)) if deletion.identities.contains(&IdentityId::of(person)) => {
                if !deletion.is_finished {
                    return Err(
                        Error::unavailable("this uid is still being erased").retry_after(60)
                    );
                }
                tx.delete(&deletion)?;
                // The sessions of the earlier account may have tokens that are still valid.
                return Ok(Profile { signed_out_at: Some(ctx.wall_time()), ..new(uid) });
            }
            _ => {}
        }
    }
    Ok(new(PlayerId::new(ctx.new_id())))
}

/// Makes the person's identity sign in as `profile`. A guest stays one if the person is anonymous.
pub(super) async fn tie(tx: &Tx, person: &Person, mut profile: Profile) -> Result<Profile> {
    let id = IdentityId::of(person);
    let earlier = tx.load::<Identity>(id.key()).await?;
    profile.is_guest &= person.is_anonymous;
    if !profile.identities.contains(&id) {
        profile.identities.push(id.clone());
    }
    tx.put(&Identity {
        id,
        issuer: person.issuer.clone(),
        uid: profile.uid.clone(),
        is_anonymous: person.is_anonymous,
        is_in_use: true,
        revoked_at: earlier.as_ref().and_then(|identity| identity.revoked_at),
        spared: earlier.and_then(|identity| identity.spared),
    })?;
    listing::save(tx, &profile).await?;
    Ok(profile)
}
