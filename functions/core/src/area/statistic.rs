//! An area's part in the operator's statistics.
//!
//! Nothing is counted as it happens, which would cost a write and need a guard against counting
//! twice. An item that is written anyway takes a place in the lookup index, in order of time, and is
//! read from there once.

use futures::future::BoxFuture;
use parlor_platform::{
    Context, Result,
    store::{Key, Record},
};
use parlor_rules::Time;
use sha2::{Digest, Sha256};

/// Each takes 1,000 items a second. The number may be raised at any time, but never lowered.
pub(crate) const STATISTIC_SHARDS: u8 = 4;

/// A record that adds to the figures of a day. Its [`Record::lookup_key`] is [`Counted::place`].
pub trait Counted: Record {
    /// The names of the figures.
    const FIGURES: &'static [&'static str];

    /// When it counts, if it does, and what it adds to each figure. Once there is a time, neither
    /// may change, and the record must be saved within minutes of it.
    fn counts(&self) -> Option<(Time, Vec<i64>)>;

    /// Its key in the lookup index.
    fn place(&self) -> Option<Key> {
        let (at, _) = self.counts()?;
        let Key { pk, sk } = self.key();
        let hash = Sha256::new().chain_update(pk).chain_update(sk).finalize();
        let place = format!("{:015}#{}", at.timestamp_millis(), hex::encode(&hash[1..9]));
        Some(Key::new(partition(Self::KIND, hash[0] % STATISTIC_SHARDS), place))
    }
}

fn partition(kind: &str, shard: u8) -> String {
    format!("counted#{kind}#{shard}")
}

/// One record, as the statistics see it.
pub(crate) struct Occurrence {
    pub place: String,
    pub at: Time,
    pub amounts: Vec<i64>,
}

type Read =
    for<'a> fn(&'a Context, String, String, usize) -> BoxFuture<'a, Result<Vec<Occurrence>>>;

/// A [`Counted`] with its type erased.
#[derive(Clone, Copy)]
pub struct Statistic {
    kind: &'static str,
    pub(crate) figures: &'static [&'static str],
    read: Read,
}

impl Statistic {
    /// The figures that the `T`s add to.
    pub const fn of<T: Counted>() -> Self {
        let read: Read =
            |ctx, partition, from, most| Box::pin(read::<T>(ctx, partition, from, most));
        Self { kind: T::KIND, figures: T::FIGURES, read }
    }

    pub(crate) fn partition(&self, shard: u8) -> String {
        partition(self.kind, shard)
    }

    /// Up to `most` occurrences in one of its partitions, oldest first, from beyond the place `after`.
    pub(crate) async fn read(
        &self,
        ctx: &Context,
        partition: &str,
        after: Option<&String>,
        most: usize,
    ) -> Result<Vec<Occurrence>> {
        let from = after.map_or("0".to_owned(), |place| format!("{place}+"));
        (self.read)(ctx, partition.to_owned(), from, most).await
    }
}

async fn read<T: Counted>(
    ctx: &Context,
    partition: String,
    from: String,
    most: usize,
) -> Result<Vec<Occurrence>> {
    let occurrence = |record: &T| {
        let (at, amounts) = record.counts()?;
        Some(Occurrence { place: record.place()?.sk, at, amounts })
    };
    let records = ctx.lookup::<T>(partition).between(from, "a").first(most).await?;
    Ok(records.iter().filter_map(occurrence).collect())
}
