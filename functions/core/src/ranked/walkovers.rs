//! The recent forfeits between two players in which the loser hardly played.

use std::marker::PhantomData;

use parlor_platform::{
    Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{Time, rating::is_walkover_too_many};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::recent::Recent;
use crate::fingerprint::fingerprint;

/// A stored match, beside which walkovers are kept.
pub trait Keeper: Record {
    /// The kind of their items.
    const WALKOVERS: &'static str;
}

/// It names neither player, and expires a day after its last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walkovers<M> {
    pair: String,
    recent: Recent,
    #[serde(skip)]
    keeper: PhantomData<M>,
}

/// The evidence for a flag about both players.
pub struct RepeatedForfeits {
    pub summary: String,
    pub evidence: Value,
}

impl RepeatedForfeits {
    pub const CATEGORY: &str = "repeated_forfeits";
}

impl<M: Keeper> Record for Walkovers<M> {
    const TABLE: Table = M::TABLE;
    const KIND: &'static str = M::WALKOVERS;

    fn key(&self) -> Key {
        Key::new(format!("pair#{}", self.pair), "walkovers")
    }

    fn discard_at(&self) -> Option<Time> {
        self.recent.expires_at()
    }
}

/// Counts a match that was a walkover, once, and gives the evidence if it makes too many.
///
/// `pairing` tells its two people, in its game, from any others in `M`'s table.
pub async fn count_walkover<M: Keeper>(
    tx: &Tx,
    mut pairing: Vec<&str>,
    match_id: &str,
    timestamp: Time,
) -> Result<Option<RepeatedForfeits>> {
    pairing.sort_unstable();
    let pair = fingerprint(&pairing.join(" "));
    let none = Walkovers::<M> { pair, recent: Recent::default(), keeper: PhantomData };
    let mut walkovers = tx.load(none.key()).await?.unwrap_or(none);
    let is_new = walkovers.recent.add(match_id, timestamp);
    tx.put(&walkovers)?;

    let times: Vec<_> = walkovers.recent.0.iter().map(|it| it.timestamp).collect();
    Ok((is_new && is_walkover_too_many(timestamp, &times)).then(|| RepeatedForfeits {
        summary: format!(
            "{} forfeits with little or no play between these two in a day.",
            times.len()
        ),
        evidence: json!({"forfeits": walkovers.recent}),
    }))
}
