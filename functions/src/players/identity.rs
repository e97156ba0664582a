//! Which player an outside identity signs in as.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use parlor_platform::{
    Context, Error, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Departure, DisplayName, Profile, oidc::Person, profile::gone};
use crate::tables;

/// What a uid may look like, for messages.
pub(super) const UID_FORM: &str = "1 to 128 ASCII letters, digits or any of - _ . : | @ + =";
const REMEMBERED_TOKENS: usize = 10_000;

/// A hash of issuer and subject, so that no subject can shape a key or outlast its player.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct IdentityId(String);

impl IdentityId {
    pub fn new(issuer: &str, subject: &str) -> Self {
        // An issuer's address has no space in it.
        let hash = Sha256::digest(format!("{issuer} {subject}"));
        Self(BASE64_URL_SAFE_NO_PAD.encode(&hash[..18]))
    }

    pub fn of(person: &Person) -> Self {
        Self::new(&person.issuer, &person.subject)
    }

    pub fn key(&self) -> Key {
        Key::new(format!("identity#{}", self.0), "identity")
    }
}

/// The tie between an outside identity and a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Identity {
    id: IdentityId,
    issuer: String,
    pub uid: PlayerId,
    is_anonymous: bool,
    /// False once the player is deleted, until the identity signs in anew.
    pub is_in_use: bool,
    /// Sign-ins up to this second belong to a deleted player, and never reach a later one.
    revoked_at: Option<i64>,
}

impl Record for Identity {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "identity";

    fn key(&self) -> Key {
        self.id.key()
    }
}

impl Identity {
    /// Whether the person's sign-in is older than the deletion of this identity's player.
    pub fn has_revoked(&self, person: &Person) -> bool {
        self.revoked_at.is_some_and(|time| person.signed_in_at <= time)
    }

    /// Frees the identity, and ends the sign-ins that it has made up to the second `now`.
    pub fn revoke(&mut self, now: i64) {
        self.is_in_use = false;
        self.revoked_at = Some(now);
    }
}

/// The uid for `text`, if it is safe in keys, paths and the comma-separated owners of a draw.
pub(super) fn plain_uid(text: &str) -> Option<PlayerId> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:|@+=".contains(&byte);
    let is_dot_segment = matches!(text, "." | "..");
    ((1..=128).contains(&text.len()) && text.bytes().all(is_plain) && !is_dot_segment)
        .then(|| PlayerId::new(text))
}

/// The uid that the person's own app knows them by.
pub(super) fn native_uid(person: &Person) -> Option<PlayerId> {
    plain_uid(&person.subject).filter(|_| person.is_of_primary_issuer)
}

/// A token stands for one player all its life, so an instance looks that up only once. An
/// identity does not: after a deletion, its next sign-in makes a new player.
#[derive(Default)]
struct SeenTokens(Mutex<HashMap<(IdentityId, i64, i64, bool), PlayerId>>);

/// The player whom a checked token stands for, created if this is their first request.
pub(super) async fn player_for(ctx: &Context, person: &Person) -> Result<PlayerId> {
    let token =
        (IdentityId::of(person), person.issued_at, person.signed_in_at, person.is_anonymous);
    let seen = ctx.kept(SeenTokens::default);
    let seen = || seen.0.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(uid) = seen().get(&token) {
        return Ok(uid.clone());
    }
    let uid = ctx.commit(async |tx| sign_in(&tx, person).await).await?;
    let mut seen = seen();
    if seen.len() >= REMEMBERED_TOKENS {
        seen.clear();
    }
    seen.insert(token, uid.clone());
    Ok(uid)
}

async fn sign_in(tx: &Tx, person: &Person) -> Result<PlayerId> {
    match tx.load::<Identity>(IdentityId::of(person).key()).await? {
        // A token from before the deletion is left with what a deleted guest's has, which is
        // enough to repeat the deletion. One that was renewed since has nothing.
        Some(identity) if identity.has_revoked(person) => {
            let is_older = identity.revoked_at.is_some_and(|time| person.issued_at <= time);
            (is_older && !identity.is_in_use).then_some(identity.uid).ok_or_else(gone)
        }
        Some(identity) if identity.is_in_use => {
            if identity.is_anonymous && !person.is_anonymous {
                let profile = tx.load(Profile::key_of(&identity.uid)).await?;
                tie(tx, person, profile.ok_or_else(gone)?).await?;
            }
            Ok(identity.uid)
        }
        _ => {
            let profile = Profile { is_guest: true, ..first_profile(tx, person).await? };
            Ok(tie(tx, person, profile).await?.uid)
        }
    }
}

/// The profile that a newcomer gets: the one brought over for them, or a new one. They have their
/// subject as uid only if nobody else has or had it, since an issuer may let people choose theirs.
async fn first_profile(tx: &Tx, person: &Person) -> Result<Profile> {
    let ctx = tx.ctx();
    let new = |uid| {
        let name = person.name.clone();
        let name = name.unwrap_or_else(|| DisplayName::numbered("Player", &mut ctx.rng()));
        Profile::new(uid, name, tx.now())
    };
    if let Some(uid) = native_uid(person) {
        let (profile, departure) = futures::try_join!(
            tx.load::<Profile>(Profile::key_of(&uid)),
            tx.load::<Departure>(Departure::key_of(&uid))
        )?;
        match (profile, departure) {
            (None, None) => return Ok(new(uid)),
            (Some(profile), _) if profile.is_unclaimed() => return Ok(profile),
            (None, Some(departure)) if departure.identities.contains(&IdentityId::of(person)) => {
                if !departure.is_finished() {
                    return Err(
                        Error::unavailable("this uid is still being erased").retry_after(60)
                    );
                }
                tx.delete(&departure)?;
                return Ok(new(uid));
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
        revoked_at: earlier.and_then(|identity| identity.revoked_at),
    })?;
    profile.save(tx).await?;
    Ok(profile)
}

/// The issuers of a player's identities.
pub(super) async fn issuers_of(ctx: &Context, profile: &Profile) -> Result<Vec<String>> {
    let keys: Vec<Key> = profile.identities.iter().map(IdentityId::key).collect();
    let identities = ctx.get_many::<Identity>(keys).await?;
    let mut issuers: Vec<_> = identities.into_iter().map(|identity| identity.issuer).collect();
    issuers.sort();
    Ok(issuers)
}
