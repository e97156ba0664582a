//! A player's devices are one item, so that an event finds everybody's in one read. Each token in
//! it has a [`TokenOwner`], and the two change together.

use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::standing::Standing;
use crate::{
    limit,
    players::{Caller, SessionId},
    tables,
};

/// The device that was registered longest ago makes way. Refusing would silence the newest phone of
/// someone who has reinstalled the app ten times.
const MOST_DEVICES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Devices {
    pub uid: PlayerId,
    /// The last to be registered comes first.
    pub registered: Vec<Device>,
    /// Types of notification.
    pub muted: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Device {
    pub id: String,
    pub token: String,
    pub registered_at: Time,
    #[serde(flatten)]
    pub standing: Standing,
}

/// Leads from a token to the one player who has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TokenOwner {
    /// A token may be too long for a key.
    digest: String,
    uid: PlayerId,
    /// The session that registered it. Release 0.2.0 would drop this from the list of devices, but
    /// rewrites this item only to register the token afresh.
    session: Option<SessionId>,
}

impl Devices {
    pub(crate) fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("devices#{uid}"), "devices")
    }

    fn none(uid: &PlayerId) -> Self {
        Self { uid: uid.clone(), registered: Vec::new(), muted: Vec::new() }
    }

    pub(crate) async fn read(ctx: &Context, uid: &PlayerId) -> Result<Self> {
        Ok(ctx.get(Self::key_of(uid)).await?.unwrap_or_else(|| Self::none(uid)))
    }

    async fn load(tx: &Tx, uid: &PlayerId) -> Result<Self> {
        Ok(tx.load(Self::key_of(uid)).await?.unwrap_or_else(|| Self::none(uid)))
    }

    fn save(&self, tx: &Tx) -> Result<()> {
        let is_empty = self.registered.is_empty() && self.muted.is_empty();
        if is_empty { tx.delete(self) } else { tx.put(self) }
    }

    /// Every change rewrites all the tokens, and a caller can pad them.
    async fn count_write(&self, tx: &Tx) -> Result<()> {
        let sizes = self.registered.iter().map(|device| device.id.len() + device.token.len());
        limit::count_write(tx, &self.uid, sizes.sum()).await
    }

    /// The devices that a notification rings, which is of `own_type` and may remind of another.
    pub(crate) fn rung_by(&self, own_type: &str, reminds_of: Option<&str>) -> &[Device] {
        let is_muted =
            self.muted.iter().any(|it| it == own_type || Some(it.as_str()) == reminds_of);
        if is_muted { &[] } else { &self.registered }
    }
}

impl Record for Devices {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "devices";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }
}

impl TokenOwner {
    fn new(token: &str, uid: &PlayerId) -> Self {
        Self { digest: hex::encode(Sha256::digest(token)), uid: uid.clone(), session: None }
    }
}

impl Record for TokenOwner {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "deviceToken";

    fn key(&self) -> Key {
        Key::new(format!("deviceToken#{}", self.digest), "owner")
    }
}

/// Gives `token` to this device of this player, and takes it from whoever had it.
pub(super) async fn register(tx: &Tx, caller: &Caller, id: &str, token: &str) -> Result<Device> {
    let uid = &caller.uid;
    let owner = TokenOwner { session: Some(caller.session.clone()), ..TokenOwner::new(token, uid) };
    let (earlier, own) =
        futures::try_join!(tx.load::<TokenOwner>(owner.key()), Devices::load(tx, uid))?;
    let known = own.registered.iter().find(|device| device.token == token);
    let standing = known.map(|device| device.standing.renewed()).unwrap_or_default();
    if let Some(earlier) = earlier {
        remove(tx, &earlier.uid, |device| device.token == token).await?;
    }
    remove(tx, uid, |device| device.id == id).await?;
    if let Some(oldest) = Devices::load(tx, uid).await?.registered.get(MOST_DEVICES - 1) {
        remove(tx, uid, |device| device == oldest).await?;
    }

    let device =
        Device { id: id.to_owned(), token: token.to_owned(), registered_at: tx.now(), standing };
    let mut devices = Devices::load(tx, uid).await?;
    devices.registered.insert(0, device.clone());
    devices.count_write(tx).await?;
    tx.put(&devices)?;
    tx.put(&owner)?;
    Ok(device)
}

/// Removes some of a player's devices, and frees their tokens. Returns whether there were any.
pub(crate) async fn remove(
    tx: &Tx,
    uid: &PlayerId,
    is_unwanted: impl Fn(&Device) -> bool,
) -> Result<bool> {
    let mut devices = Devices::load(tx, uid).await?;
    let removed = devices.registered.extract_if(.., |device| is_unwanted(device));
    let owners: Vec<_> = removed.map(|device| TokenOwner::new(&device.token, uid).key()).collect();
    let were_any = !owners.is_empty();
    for owner in tx.load_many::<TokenOwner>(owners).await?.iter().flatten() {
        tx.delete(owner)?;
    }
    devices.save(tx).map(|()| were_any)
}

/// Removes the devices that were registered by the sessions that end.
pub(crate) async fn silence_phones(
    tx: &Tx,
    uid: &PlayerId,
    ends: impl Fn(&SessionId) -> bool,
) -> Result<()> {
    let key = |device: &Device| TokenOwner::new(&device.token, uid).key();
    let keys: Vec<_> = Devices::load(tx, uid).await?.registered.iter().map(key).collect();
    let mut owners: Vec<TokenOwner> = tx.ctx().get_many(keys).await?;
    owners.retain(|owner| ends(owner.session.as_ref().unwrap_or(&SessionId::first(uid))));
    remove(tx, uid, |device| owners.iter().any(|owner| owner.key() == key(device))).await.map(drop)
}

/// Gives the device that has `token` a new standing, if it is still this player's.
pub(crate) async fn set_standing(
    tx: &Tx,
    uid: &PlayerId,
    token: &str,
    standing: &Standing,
) -> Result<()> {
    let mut devices = Devices::load(tx, uid).await?;
    if let Some(device) = devices.registered.iter_mut().find(|device| device.token == token) {
        device.standing = standing.clone();
    }
    devices.save(tx)
}

/// Replaces the types that a player has muted.
pub(super) async fn mute(tx: &Tx, uid: &PlayerId, muted: Vec<String>) -> Result<()> {
    let devices = Devices { muted, ..Devices::load(tx, uid).await? };
    devices.count_write(tx).await?;
    devices.save(tx)
}

/// Erases a player's devices, and what they have muted.
pub(crate) async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.commit(async |tx| {
        remove(&tx, uid, |_| true).await?;
        mute(&tx, uid, Vec::new()).await
    })
    .await
}
