//! Merging a record into a player, so that it undoes nothing that was done here.

use std::collections::BTreeSet;

use futures::{future::try_join_all, try_join};
use parlor_platform::{
    Error, Result,
    store::{Key, Tx},
};
use parlor_rules::PlayerId;

use super::{
    ban::{self, BanStatus},
    identity_of, load_or_new,
    mark::ImportMark,
    stats::import_stats,
};
use crate::{
    fingerprint::fingerprint,
    players::{
        deletion::Deletion,
        directory::DirectoryEntry,
        documents::{self, Document, DocumentCount, Import},
        given_name::GivenName,
        listing,
        name::DisplayName,
        profile::{OnlineStats, Profile},
    },
};

/// A player as another app has them. What is left out is left alone.
pub(crate) struct Incoming {
    pub uid: PlayerId,
    pub name: Option<DisplayName>,
    pub is_anonymous: Option<bool>,
    pub stats: Option<OnlineStats>,
    /// Whether `stats` say more than the rating.
    pub has_counts: bool,
    pub ban_status: Option<BanStatus>,
    /// Each one's name, and its JSON.
    pub documents: Vec<(String, String)>,
}

/// What a merge did.
#[derive(Default)]
pub(crate) struct Merged {
    pub is_changed: bool,
    /// Whether they are suspended now, if the merge changed that.
    pub is_suspended: Option<bool>,
    /// The fields that stay as they are, because they were changed here.
    pub kept: Vec<String>,
}

/// Loads in one round trip what merging each of `players` would load in many.
pub(crate) async fn load_together(tx: &Tx, players: &[&Incoming]) -> Result<()> {
    let keys = |key_of: fn(&PlayerId) -> Key| players.iter().map(|it| key_of(&it.uid)).collect();
    let documents = players.iter().flat_map(|player| {
        player.documents.iter().map(|(name, _)| Document::key_of(&player.uid, name))
    });
    let with_documents = players.iter().filter(|it| !it.documents.is_empty());
    let documents: Vec<_> = documents.collect();
    let counts: Vec<_> = with_documents.map(|it| DocumentCount::key_of(&it.uid)).collect();
    let identities: Vec<_> = players.iter().map(|it| identity_of(tx, &it.uid)).collect();
    try_join!(
        tx.load_many::<Profile>(keys(Profile::key_of)),
        tx.load_many::<Deletion>(keys(Deletion::key_of)),
        tx.load_many::<ImportMark>(keys(ImportMark::key_of)),
        tx.load_many::<DirectoryEntry>(keys(DirectoryEntry::key_of)),
        tx.load_many::<Document>(documents),
        tx.load_many::<DocumentCount>(counts),
        try_join_all(identities),
    )
    .map(drop)
}

/// Stages the player, with their name, stats, suspension and documents.
pub(crate) async fn merge(tx: &Tx, incoming: &Incoming) -> Result<Merged> {
    let uid = &incoming.uid;
    let (found, mark) = try_join!(
        tx.load::<Profile>(Profile::key_of(uid)),
        tx.load::<ImportMark>(ImportMark::key_of(uid))
    )?;
    let mut profile = load_or_new(tx, uid).await?;
    let mut mark = mark.unwrap_or_else(|| first_mark(&profile));
    let mut merged = Merged::default();

    if let Some(stats) = incoming.stats {
        let earlier = OnlineStats { elo: stats.elo, ..profile.imported.unwrap_or_default() };
        let stats = if incoming.has_counts { stats } else { earlier };
        import_stats(tx, &mut profile, stats).await?;
    }
    if let Some(name) = incoming.name.clone().map(String::from) {
        profile.imported.get_or_insert_default();
        if name == profile.display_name || may_rename(tx, &mark, found.as_ref()).await? {
            mark.name_hash = Some(fingerprint(&name));
            profile.display_name = name;
        } else {
            merged.kept.push("displayName".to_owned());
        }
    }
    if profile.is_unclaimed() {
        profile.is_guest = incoming.is_anonymous.unwrap_or(profile.is_guest);
    }
    if incoming.ban_status.is_some_and(|it| !ban::follow(it, &mut profile, &mut mark, tx.now())) {
        merged.kept.push("suspension".to_owned());
    }
    let is_suspended = profile.suspension.is_some();
    let was_suspended = found.as_ref().is_some_and(|it| it.suspension.is_some());
    merged.is_suspended = (is_suspended != was_suspended).then_some(is_suspended);
    merged.is_changed = found.as_ref() != Some(&profile);
    listing::save(tx, &profile).await?;

    for (name, json) in &incoming.documents {
        let is_first_time = mark.documents.insert(name.clone());
        match documents::import(tx, uid, name, json, is_first_time).await? {
            Import::Saved => merged.is_changed = true,
            Import::Kept => merged.kept.push(format!("documents.{name}")),
            Import::Same => {}
        }
    }
    tx.put(&mark).map(|()| merged)
}

/// A player who was imported singly, and has signed in since, may have chosen the name they have.
fn first_mark(profile: &Profile) -> ImportMark {
    let may_be_replaced = profile.imported.is_none() || profile.is_unclaimed();
    ImportMark {
        uid: profile.uid.clone(),
        name_hash: may_be_replaced.then(|| fingerprint(&profile.display_name)),
        balance_cents: None,
        documents: BTreeSet::new(),
        suspension: None,
        follow_up_at: None,
    }
}

/// Whether neither the player nor a moderator has chosen the name that the profile has.
async fn may_rename(tx: &Tx, mark: &ImportMark, found: Option<&Profile>) -> Result<bool> {
    let Some(Profile { uid, display_name, .. }) = found else { return Ok(true) };
    Ok(mark.name_hash == Some(fingerprint(display_name))
        && tx.load::<GivenName>(GivenName::key_of(uid)).await?.is_none())
}

/// Notes the balance that a merged player brings, and returns the one that was noted before.
pub(crate) async fn swap_balance(tx: &Tx, uid: &PlayerId, cents: i64) -> Result<Option<i64>> {
    let mark = tx.load::<ImportMark>(ImportMark::key_of(uid)).await?;
    let mut mark = mark.ok_or_else(|| Error::internal("a balance came before its player"))?;
    let before = mark.balance_cents.replace(cents);
    tx.put(&mark).map(|()| before)
}
