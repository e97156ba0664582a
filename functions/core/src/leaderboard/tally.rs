//! How many players a board has at each score.

use std::collections::BTreeMap;

use futures::future::try_join_all;
use parlor_platform::{
    Context, Result,
    store::{Item, Key, Record, Table, Tx, encode},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::board::{Board, Position};
use crate::tables;

/// A player is always counted in the same shard, so none of these three can change without a
/// recount. More shards mean fewer lost races between matches, and a dearer rank.
const SHARDS: u8 = 16;
/// Shards share partitions, because a query pays by the 4 KB however many items that holds.
const PARTITIONS: u8 = 4;
/// A count takes one byte up to 127, so a tally is one write unit up to about a million players.
const SCORES_PER_TALLY: u32 = 512;

/// One shard's counts for a run of scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    board: String,
    shard: u8,
    /// The score of the first count.
    from: u32,
    #[serde(with = "crate::packed")]
    counts: Vec<u32>,
}

impl Tally {
    /// The tally that counts the player at `position`, as it is before it has counted anyone.
    fn empty_for(board: Board, Position { score, uid, .. }: &Position) -> Self {
        Self {
            board: board.id(),
            shard: shard_of(uid),
            from: score - score % SCORES_PER_TALLY,
            counts: Vec::new(),
        }
    }

    fn add(&mut self, score: u32, players: i32) {
        let index = (score % SCORES_PER_TALLY) as usize;
        self.counts.resize(self.counts.len().max(index + 1), 0);
        self.counts[index] = self.counts[index].saturating_add_signed(players);
    }
}

impl Record for Tally {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "tally";

    fn key(&self) -> Key {
        let Self { board, shard, from, .. } = self;
        Key::new(partition(board, shard % PARTITIONS), format!("{shard}#{from}"))
    }
}

/// The shard that counts a player. Players of different shards share no tally.
pub(crate) fn shard_of(uid: &PlayerId) -> u8 {
    Sha256::digest(uid.as_str())[0] % SHARDS
}

fn partition(board: &str, number: u8) -> String {
    format!("tally#{board}#{number}")
}

/// The changes that one commit makes to the tallies: for each, a tally, a score, and the players who arrive there.
#[derive(Default)]
pub struct Recount(Vec<(Tally, u32, i32)>);

impl Recount {
    /// Notes that an entry has moved, or with `None`, that it is new or gone.
    pub fn moved(&mut self, board: Board, from: Option<Position>, to: Option<Position>) {
        if from.as_ref().map(|it| it.score) != to.as_ref().map(|it| it.score) {
            let ends = from.map(|it| (it, -1)).into_iter().chain(to.map(|it| (it, 1)));
            self.0.extend(
                ends.map(|(at, players)| (Tally::empty_for(board, &at), at.score, players)),
            );
        }
    }

    /// Stages the changes, in the commit that moves the entries.
    pub async fn save(self, tx: &Tx) -> Result<()> {
        // This is the one round trip. The loads below find their tallies at hand, together with what
        // earlier changes and the match's other player did to them.
        tx.load_many::<Tally>(self.0.iter().map(|(empty, ..)| empty.key()).collect()).await?;
        for (empty, score, players) in self.0 {
            let mut tally = tx.load::<Tally>(empty.key()).await?.unwrap_or(empty);
            tally.add(score, players);
            tx.put(&tally)?;
        }
        Ok(())
    }
}

/// The items that count exactly `entries`, for loading a table in bulk.
pub(crate) fn all_tallies(
    entries: impl Iterator<Item = (Board<'static>, Position)>,
    now: Time,
) -> Result<Vec<Item>> {
    let mut tallies = BTreeMap::new();
    for (board, position) in entries {
        let empty = Tally::empty_for(board, &position);
        tallies.entry(empty.key()).or_insert(empty).add(position.score, 1);
    }
    tallies.values().map(|tally| encode(tally, now)).collect()
}

/// How many players a whole board has at each score that somebody has, from all its tallies.
pub(super) async fn players_by_score(
    ctx: &Context,
    board: Board<'_>,
) -> Result<BTreeMap<u32, u32>> {
    let read =
        |number| ctx.query::<Tally>(partition(&board.id(), number)).eventually_consistent().all();
    let reads: Vec<_> = (0..PARTITIONS).map(read).collect();
    let mut players = BTreeMap::new();
    for tally in try_join_all(reads).await?.into_iter().flatten() {
        for (score, count) in (tally.from..).zip(tally.counts).filter(|&(_, count)| count > 0) {
            *players.entry(score).or_default() += count;
        }
    }
    Ok(players)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_tally_is_unpacked_as_it_was_packed(steps in prop::collection::vec((0..512_u32, any::<i32>()), 0..40)) {
            let mut tally = Tally { board: "overall".into(), shard: 3, from: 0, counts: Vec::new() };
            for (score, players) in steps {
                tally.add(score, players);
            }

            let stored: serde_dynamo::AttributeValue = serde_dynamo::to_attribute_value(&tally).unwrap();

            prop_assert_eq!(serde_dynamo::from_attribute_value::<_, Tally>(stored).unwrap(), tally);
        }
    }
}
