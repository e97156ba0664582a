//! Finding players by the start of their name.

use chrono::{DateTime, Utc};
use parlor_platform::{
    Context, Result,
    store::{Key, Page, Paging, Record, Row, Table, Tx},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{folding::fold, profile::Profile};
use crate::{area::Backfill, tables};

/// Lists the players of an earlier release, and corrects what that release did after a rollback.
pub(crate) const INDEX_NAMES: Backfill = Backfill {
    name: "index-names",
    table: tables::PLAYERS,
    visit: |ctx, row| Box::pin(bring_up_to_date(ctx, row)),
    starts_at_once: false,
};

/// A first pass, so that an operator need not wait for the deployment to be sure to have ended.
pub(super) const INDEX_NAMES_EARLY: Backfill =
    Backfill { name: "index-names-early", starts_at_once: true, ..INDEX_NAMES };

/// A player, as a search shows them. It holds nothing that a game changes, so games do not write
/// it, and a page of results reads no profiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = FoundPlayer)]
pub(crate) struct DirectoryEntry {
    #[schema(value_type = String)]
    uid: PlayerId,
    display_name: String,
    is_guest: bool,
    is_suspended: bool,
    created_at: DateTime<Utc>,
}

impl DirectoryEntry {
    pub(super) fn of(profile: &Profile) -> Self {
        Self {
            uid: profile.uid.clone(),
            display_name: profile.display_name.clone(),
            is_guest: profile.is_guest,
            is_suspended: profile.suspension.is_some(),
            created_at: profile.created_at,
        }
    }

    pub(super) fn key_of(uid: &PlayerId) -> Key {
        Key::new(Profile::key_of(uid).pk, "directory")
    }
}

impl Record for DirectoryEntry {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "directoryEntry";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    /// The tab sorts before anything that a name may hold, so "Ann" comes before "Ann Lee".
    fn lookup_key(&self) -> Option<Key> {
        let name = fold(&self.display_name);
        Some(Key::new(partition(&name), format!("{name}\t{}", self.uid)))
    }
}

/// There is one for each first letter.
fn partition(folded: &str) -> String {
    format!("names#{folded:.1}")
}

/// Stages what the directory needs when a profile is created, changed or deleted.
pub(super) async fn follow(
    tx: &Tx,
    before: Option<&Profile>,
    after: Option<&Profile>,
) -> Result<()> {
    match after.or(before) {
        Some(Profile { uid, .. })
            if before.map(DirectoryEntry::of) != after.map(DirectoryEntry::of) =>
        {
            replace(tx, uid, after).await
        }
        _ => Ok(()),
    }
}

async fn replace(tx: &Tx, uid: &PlayerId, profile: Option<&Profile>) -> Result<()> {
    match (tx.load::<DirectoryEntry>(DirectoryEntry::key_of(uid)).await?, profile) {
        (_, Some(profile)) => tx.put(&DirectoryEntry::of(profile)),
        (Some(stored), None) => tx.delete(&stored),
        (None, None) => Ok(()),
    }
}

async fn bring_up_to_date(ctx: &Context, row: &Row) -> Result<()> {
    let listed = row.open::<DirectoryEntry>()?.map(|entry| entry.uid);
    let Some(uid) = row.open::<Profile>()?.map(|profile| profile.uid).or(listed) else {
        return Ok(());
    };
    ctx.commit(async |tx| {
        let profile = tx.load::<Profile>(Profile::key_of(&uid)).await?;
        replace(&tx, &uid, profile.as_ref()).await
    })
    .await
}

/// A page of the players whose name starts with `typed`, in order of name. If no name does, it is
/// the player who has it as their uid.
pub(crate) async fn search(
    ctx: &Context,
    typed: &str,
    paging: &Paging,
) -> Result<Page<DirectoryEntry>> {
    let start = fold(typed);
    let mut page = ctx.lookup(partition(&start)).prefix(&start).page(paging).await?;
    if page.items.is_empty() && paging.cursor.is_none() {
        let profile = ctx.get::<Profile>(Profile::key_of(&PlayerId::new(typed.trim()))).await?;
        page.items.extend(profile.as_ref().map(DirectoryEntry::of));
    }
    Ok(page)
}
