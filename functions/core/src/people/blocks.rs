//! Who has blocked whom.

use parlor_platform::{
    Code, Context, Result, Status,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::{fingerprint::fingerprint, tables};

/// The caller asked to play with someone whom they have blocked.
pub(super) const BLOCKED: Code = Code::new("BLOCKED", Status::FailedPrecondition);

/// Lifting a block touches two items besides the list, and a transaction holds a hundred.
const LIFTED_AT_ONCE: usize = 25;

/// The blocks that some players have made.
#[derive(Clone, Default)]
pub struct Blocks(Vec<BlockList>);

impl Blocks {
    /// Loads those of `players`, so that the commit lands only while they stay as they are.
    pub async fn load(tx: &Tx, players: &[PlayerId]) -> Result<Self> {
        let keys = players.iter().map(BlockList::key_of).collect();
        Ok(Self(tx.load_many(keys).await?.into_iter().flatten().collect()))
    }

    /// Reads those of `players`, to decide what is shown or sent.
    pub async fn read(ctx: &Context, players: &[PlayerId]) -> Result<Self> {
        let keys: Vec<_> = players.iter().map(BlockList::key_of).collect();
        ctx.get_many(keys).await.map(Self)
    }

    /// Whether `uid` has blocked `other`.
    pub fn has_blocked(&self, uid: &PlayerId, other: &PlayerId) -> bool {
        self.0.iter().any(|list| list.uid == *uid && list.has(other))
    }

    /// Whether `uid` has blocked any of `others`.
    pub fn has_blocked_any(&self, uid: &PlayerId, others: &[PlayerId]) -> bool {
        others.iter().any(|other| self.has_blocked(uid, other))
    }

    /// Whether either has blocked the other.
    pub fn separate(&self, one: &PlayerId, other: &PlayerId) -> bool {
        self.has_blocked(one, other) || self.has_blocked(other, one)
    }

    /// Refuses with `BLOCKED` if the caller has blocked any of `others`.
    pub fn require_none_by(&self, caller: &PlayerId, others: &[PlayerId]) -> Result<()> {
        match self.has_blocked_any(caller, others) {
            true => Err(BLOCKED.because("You have blocked a player here. Unblock them first.")),
            false => Ok(()),
        }
    }

    /// Whether a code may seat the caller with those who are `seated`. If one of them has blocked
    /// the caller it may not, and must be answered as an unknown code is.
    pub async fn admit(tx: &Tx, caller: &PlayerId, seated: &[PlayerId]) -> Result<bool> {
        if seated.is_empty() || seated.contains(caller) {
            return Ok(true);
        }
        let everyone = [seated, std::slice::from_ref(caller)].concat();
        let blocks = Self::load(tx, &everyone).await?;
        blocks.require_none_by(caller, seated)?;
        Ok(!seated.iter().any(|other| blocks.has_blocked(other, caller)))
    }
}

/// The pairs among `players`, each in order, of whom either has blocked the other. The commit lands
/// only while that stays so.
pub(crate) async fn blocked_pairs(tx: &Tx, players: &[&PlayerId]) -> Result<Vec<[PlayerId; 2]>> {
    let mut pairs = Vec::new();
    for &one in players {
        let later = players.iter().filter(|&&other| one < other);
        pairs.extend(later.map(|&other| [one.clone(), other.clone()]));
    }
    let keys = pairs.iter().map(|[one, other]| BlockedPair::of(one, other).key()).collect();
    let blocks = tx.load_many::<BlockedPair>(keys).await?;
    Ok(pairs.into_iter().zip(blocks).filter_map(|(pair, block)| block.map(|_| pair)).collect())
}

/// Whom one player has blocked, oldest first. A deleted player stays in it until their place is
/// needed, so that signing in again under the same uid is no way round a block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct BlockList {
    uid: PlayerId,
    pub blocked: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Block {
    pub uid: PlayerId,
    pub at: Time,
}

impl BlockList {
    fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("blocks#{uid}"), "blocks")
    }

    fn empty(uid: &PlayerId) -> Self {
        Self { uid: uid.clone(), blocked: Vec::new() }
    }

    pub(super) async fn load(tx: &Tx, uid: &PlayerId) -> Result<Self> {
        Ok(tx.load(Self::key_of(uid)).await?.unwrap_or_else(|| Self::empty(uid)))
    }

    pub(super) async fn read(ctx: &Context, uid: &PlayerId) -> Result<Self> {
        Ok(ctx.get(Self::key_of(uid)).await?.unwrap_or_else(|| Self::empty(uid)))
    }

    pub(super) fn find(&self, other: &PlayerId) -> Option<&Block> {
        self.blocked.iter().find(|block| block.uid == *other)
    }

    pub(super) fn has(&self, other: &PlayerId) -> bool {
        self.find(other).is_some()
    }

    pub(super) fn uids(&self) -> Vec<PlayerId> {
        self.blocked.iter().map(|block| block.uid.clone()).collect()
    }

    /// Stages a block of someone who is not in the list.
    pub(super) async fn add(&mut self, tx: &Tx, block: Block) -> Result<()> {
        let pair = BlockedPair::of(&self.uid, &block.uid);
        tx.load::<BlockedPair>(pair.key()).await?;
        tx.put(&pair)?;
        self.blocked.push(block);
        tx.put(self)
    }

    /// Stages the end of a block, if there is one.
    pub(super) async fn lift(&mut self, tx: &Tx, other: &PlayerId) -> Result<()> {
        if !self.has(other) {
            return Ok(());
        }
        if !Self::load(tx, other).await?.has(&self.uid) {
            tx.delete_at::<BlockedPair>(BlockedPair::of(&self.uid, other).key()).await?;
        }
        self.blocked.retain(|block| block.uid != *other);
        if self.blocked.is_empty() { tx.delete(self) } else { tx.put(self) }
    }
}

impl Record for BlockList {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "blocks";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }
}

/// It exists while either of two lists holds the other's player. A pairing guards this one small
/// item, and not two lists of any length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct BlockedPair {
    hash: String,
}

impl BlockedPair {
    fn of(one: &PlayerId, other: &PlayerId) -> Self {
        Self { hash: fingerprint(&format!("{} {}", one.min(other), one.max(other))) }
    }
}

impl Record for BlockedPair {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "blockedPair";

    fn key(&self) -> Key {
        Key::new(format!("blockedPair#{}", self.hash), "blockedPair")
    }
}

/// Lifts every block that a player has made.
pub(super) async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    while ctx.commit(async |tx| lift_some(&tx, uid).await).await? {}
    Ok(())
}

/// Returns whether any are left.
async fn lift_some(tx: &Tx, uid: &PlayerId) -> Result<bool> {
    let mut list = BlockList::load(tx, uid).await?;
    for other in list.uids().into_iter().take(LIFTED_AT_ONCE) {
        list.lift(tx, &other).await?;
    }
    Ok(!list.blocked.is_empty())
}
