//! Carrying a player's deletion, new name or suspension through to the items that mention them.

use futures::{future::try_join_all, try_join};
use parlor_platform::{
    Context, Result,
    store::{Key, Page, Paging, Query, Record, Tx},
};
use parlor_rules::PlayerId;

use super::profile::Profile;

const FORGOTTEN_AT_ONCE: usize = 20;

/// A line in a player's list, which leads to an item that holds their name, such as a match.
pub trait Mention: Record {
    /// What the line leads to.
    type Item: Record;
    /// How many items one step of a renaming changes.
    const RENAMED_AT_ONCE: i64 = 50;

    /// A player's lines. The newest come first, since those are the ones that others look at.
    fn list<'a>(ctx: &'a Context, uid: &PlayerId) -> Query<'a, Self>;

    /// Where its item is stored.
    fn item_key(&self) -> Key;

    /// Stages the item without the player.
    fn forget(tx: &Tx, uid: &PlayerId, item: Self::Item)
    -> impl Future<Output = Result<()>> + Send;

    /// Stages the item with the profile's name.
    fn rename(tx: &Tx, item: Self::Item, profile: Profile) -> Result<()>;
}

/// Takes a player whose profile is gone out of every item of their list. It can be cut off and
/// called again, since a line goes in the commit that changes its item.
pub async fn forget_all<L: Mention>(ctx: &Context, uid: &PlayerId) -> Result<()> {
    let forget = async |line: &L| ctx.commit(async |tx| forget_in(&tx, uid, line).await).await;
    loop {
        let lines = L::list(ctx, uid).first(FORGOTTEN_AT_ONCE).await?;
        if lines.is_empty() {
            return Ok(());
        }
        try_join_all(lines.iter().map(forget).collect::<Vec<_>>()).await?;
    }
}

/// Deletes one line, and takes the player out of its item unless that has expired.
pub async fn forget_in<L: Mention>(tx: &Tx, uid: &PlayerId, line: &L) -> Result<()> {
    let (_, item) = try_join!(tx.delete_at::<L>(line.key()), tx.load(line.item_key()))?;
    match item {
        Some(item) => L::forget(tx, uid, item).await,
        None => Ok(()),
    }
}

/// A step of the [`Walk`](crate::area::Walk) that puts a player's name of today in their items.
pub async fn rename_page<L: Mention>(
    ctx: &Context,
    uid: &PlayerId,
    cursor: Option<String>,
) -> Result<Option<String>> {
    let paging = Paging { limit: Some(L::RENAMED_AT_ONCE), cursor };
    let Page { items, cursor } = L::list(ctx, uid).page(&paging).await?;
    change_each(ctx, uid, items.iter().map(L::item_key).collect(), L::rename).await?;
    Ok(cursor)
}

/// Has `change` bring each item at `keys` in line with the player's profile, in a commit of its own.
///
/// The profile is read after the item. It is not guarded, or these commits would all meet on it: a
/// later decision walks the items again, and a deletion writes them.
pub async fn change_each<T: Record>(
    ctx: &Context,
    uid: &PlayerId,
    keys: Vec<Key>,
    change: fn(&Tx, T, Profile) -> Result<()>,
) -> Result<()> {
    let change_one = async |key: Key| {
        ctx.commit(async |tx| {
            let Some(item) = tx.load::<T>(key.clone()).await? else { return Ok(()) };
            let Some(profile) = ctx.get(Profile::key_of(uid)).await? else { return Ok(()) };
            change(&tx, item, profile)
        })
        .await
    };
    try_join_all(keys.into_iter().map(change_one).collect::<Vec<_>>()).await.map(drop)
}
