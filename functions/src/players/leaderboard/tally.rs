//! How many players a board has at each score.

use std::collections::BTreeMap;

use futures::future::try_join_all;
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Board, Listing};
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
    board: Board,
    shard: u8,
    /// The score of the first count.
    from: u32,
    #[serde(with = "crate::packed")]
    counts: Vec<u32>,
}

impl Tally {
    /// The tally that counts `listing`, as it is before it has counted anyone.
    fn empty_for(listing: &Listing) -> Self {
        let shard = Sha256::digest(listing.uid.as_str())[0] % SHARDS;
        let from = listing.score() - listing.score() % SCORES_PER_TALLY;
        Self { board: listing.board, shard, from, counts: Vec::new() }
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
        Key::new(partition(*board, shard % PARTITIONS), format!("{shard}#{from}"))
    }
}

fn partition(board: Board, number: u8) -> String {
    format!("tally#{board}#{number}")
}

/// A player leaving a score, or arriving at one.
pub(super) struct Step {
    empty: Tally,
    score: u32,
    players: i32,
}

impl Step {
    pub fn arriving(listing: &Listing) -> Self {
        Self { empty: Tally::empty_for(listing), score: listing.score(), players: 1 }
    }

    pub fn leaving(listing: &Listing) -> Self {
        Self { players: -1, ..Self::arriving(listing) }
    }
}

/// Stages the steps.
pub(super) async fn count(tx: &Tx, steps: Vec<Step>) -> Result<()> {
    // This is the one round trip. The loads below find their tallies at hand, together with what
    // earlier steps and the match's other player did to them.
    tx.load_many::<Tally>(steps.iter().map(|step| step.empty.key()).collect()).await?;
    for step in steps {
        let mut tally = tx.load::<Tally>(step.empty.key()).await?.unwrap_or(step.empty);
        tally.add(step.score, step.players);
        tx.put(&tally)?;
    }
    Ok(())
}

/// The tallies that count exactly `listings`.
pub(super) fn of_all(listings: &[Listing]) -> Vec<Tally> {
    let mut tallies = BTreeMap::new();
    for Step { empty, score, players } in listings.iter().map(Step::arriving) {
        tallies.entry(empty.key()).or_insert(empty).add(score, players);
    }
    tallies.into_values().collect()
}

/// A whole board's players by score, from all its tallies.
pub(super) struct Census(BTreeMap<u32, u32>);

impl Census {
    pub async fn read(ctx: &Context, board: Board) -> Result<Self> {
        let reads: Vec<_> = (0..PARTITIONS)
            .map(|number| ctx.query::<Tally>(partition(board, number)).glancing().all())
            .collect();
        let mut players = BTreeMap::new();
        for tally in try_join_all(reads).await?.into_iter().flatten() {
            for (score, count) in (tally.from..).zip(tally.counts).filter(|&(_, count)| count > 0) {
                *players.entry(score).or_default() += count;
            }
        }
        Ok(Self(players))
    }

    /// One more than the number of players with a higher score, so equals share a rank.
    pub fn rank(&self, score: u32) -> u32 {
        let higher = self.0.iter().rev().take_while(|&(&other, _)| other > score);
        1 + higher.map(|(_, count)| count).sum::<u32>()
    }

    pub fn total(&self) -> u32 {
        self.0.values().sum()
    }

    /// The scores that somebody has, lowest first.
    pub fn scores(&self) -> impl Iterator<Item = u32> {
        self.0.keys().copied()
    }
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
            let mut tally = Tally { board: Board::Overall, shard: 3, from: 0, counts: Vec::new() };
            for (score, players) in steps {
                tally.add(score, players);
            }

            let stored: serde_dynamo::AttributeValue = serde_dynamo::to_attribute_value(&tally).unwrap();

            prop_assert_eq!(serde_dynamo::from_attribute_value::<_, Tally>(stored).unwrap(), tally);
        }
    }
}
