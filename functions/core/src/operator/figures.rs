//! Each day's figures. The schedule is their one writer: it reads on in the areas' [`Statistic`]s,
//! and saves how far it got together with the sums. A request adds what lies beyond that.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use chrono::{NaiveDate, TimeDelta};
use futures::future::join_all;
use parlor_platform::{
    Context, Error, Result,
    store::{Key, Record, Table, Tx, unless_filling},
};
use serde::{Deserialize, Serialize};

use crate::{
    area::{Occurrence, STATISTIC_SHARDS, Statistic},
    tables,
};

const PARTITION: &str = "stats";
/// Whatever is stamped earlier than this has been saved, by a sweep if need be, and is in the index.
const SETTLED_AFTER: TimeDelta = TimeDelta::minutes(15);
/// Fewer than these are cheaper to read again than to save, until the oldest has waited a day.
const WORTH_SAVING: usize = 25;
const PER_STEP: usize = 1000;
/// Each is an item of the transaction.
const DAYS_PER_STEP: TimeDelta = TimeDelta::days(30);
/// The most that a request reads of one partition.
const PER_REQUEST: usize = 250;
/// No step is begun with less time left than this. The next run goes on from there.
const RESERVE: Duration = Duration::from_secs(8);

/// The sums of one UTC day, by the name of the figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Day {
    date: NaiveDate,
    #[serde(with = "crate::packed")]
    pub sums: BTreeMap<String, i64>,
}

impl Day {
    fn empty(date: NaiveDate) -> Self {
        Self { date, sums: BTreeMap::new() }
    }

    fn add(&mut self, statistic: &Statistic, occurrence: &Occurrence) {
        for (&figure, &amount) in statistic.figures.iter().zip(&occurrence.amounts) {
            let sum = self.sums.entry(figure.to_owned()).or_default();
            *sum = sum.saturating_add(amount);
        }
    }
}

impl Record for Day {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "statsDay";

    fn key(&self) -> Key {
        Key::new(PARTITION, self.date.to_string())
    }
}

/// For each partition of the index, the last place that is in the sums.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    #[serde(with = "crate::packed")]
    places: BTreeMap<String, String>,
}

impl Progress {
    async fn read(ctx: &Context) -> Result<Self> {
        Ok(ctx.get(Self::default().key()).await?.unwrap_or_default())
    }
}

impl Record for Progress {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "statsProgress";

    fn key(&self) -> Key {
        Key::new(PARTITION, "progress")
    }
}

fn partitions(statistics: &[Statistic]) -> Vec<(Statistic, String)> {
    let of = |&it: &Statistic| (0..STATISTIC_SHARDS).map(move |shard| (it, it.partition(shard)));
    statistics.iter().flat_map(of).collect()
}

/// Saves the sums of what has settled, for as long as there is time.
pub(super) async fn add_up(ctx: &Context, statistics: &[Statistic]) -> Result<()> {
    let (mut behind, mut progress) = (partitions(statistics), Progress::read(ctx).await?);
    while !behind.is_empty() && ctx.time_left() >= RESERVE {
        let (statistic, partition) = behind.remove(0);
        let after = progress.places.get(&partition);
        let batch = next_batch(ctx, &statistic, &partition, after).await;
        // Its place is kept, so a later run counts all that a new index holds.
        let batch = unless_filling(batch)?.unwrap_or_default();
        if !batch.is_empty() {
            let saved =
                ctx.commit(async |tx| save(&tx, &statistic, &partition, after, &batch).await);
            progress = saved.await?;
            behind.push((statistic, partition));
        }
    }
    Ok(())
}

async fn next_batch(
    ctx: &Context,
    statistic: &Statistic,
    partition: &str,
    after: Option<&String>,
) -> Result<Vec<Occurrence>> {
    let mut batch = statistic.read(ctx, partition, after, PER_STEP).await?;
    let Some(oldest) = batch.first().map(|it| it.at) else { return Ok(batch) };
    batch.retain(|it| it.at < (ctx.now() - SETTLED_AFTER).min(oldest + DAYS_PER_STEP));
    let can_wait = batch.len() < WORTH_SAVING && ctx.now() - oldest < TimeDelta::days(1);
    Ok(if can_wait { Vec::new() } else { batch })
}

/// Adds the batch that follows the place `after`, unless another attempt or run has moved on from there.
async fn save(
    tx: &Tx,
    statistic: &Statistic,
    partition: &str,
    after: Option<&String>,
    batch: &[Occurrence],
) -> Result<Progress> {
    let mut progress: Progress = tx.load(Progress::default().key()).await?.unwrap_or_default();
    if progress.places.get(partition) != after {
        return Ok(progress);
    }
    for of_day in batch.chunk_by(|one, next| one.at.date_naive() == next.at.date_naive()) {
        let empty = Day::empty(of_day[0].at.date_naive());
        let mut day = tx.load(empty.key()).await?.unwrap_or(empty);
        of_day.iter().for_each(|occurrence| day.add(statistic, occurrence));
        tx.put(&day)?;
    }
    progress.places.extend(batch.last().map(|last| (partition.to_owned(), last.place.clone())));
    tx.put(&progress).map(|()| progress)
}

/// What is known of a span of days.
pub(super) struct Figures {
    /// Those on which anything happened.
    pub days: BTreeMap<NaiveDate, Day>,
    /// Whether that is all that has.
    pub complete: bool,
    /// The figures whose index is still filling.
    pub uncounted: BTreeSet<&'static str>,
}

/// The days from `first` to `last`.
pub(super) async fn read_days(
    ctx: &Context,
    statistics: &[Statistic],
    [first, last]: [NaiveDate; 2],
) -> Result<Figures> {
    let saved = ctx.commit(async |_| {
        let progress = Progress::read(ctx).await?;
        let days = ctx.query::<Day>(PARTITION).between(first.to_string(), last.to_string());
        let days = days.all().await?;
        match Progress::read(ctx).await? == progress {
            true => Ok((progress, days)),
            false => Err(Error::transient("the figures were added to while they were read")),
        }
    });
    let (progress, days) = saved.await?;
    let days = days.into_iter().map(|day| (day.date, day)).collect();
    let mut figures = Figures { days, complete: true, uncounted: BTreeSet::new() };

    let partitions = partitions(statistics);
    let reads: Vec<_> = (partitions.iter())
        .map(|(it, partition)| it.read(ctx, partition, progress.places.get(partition), PER_REQUEST))
        .collect();
    for ((statistic, _), unsaved) in partitions.iter().zip(join_all(reads).await) {
        let Some(unsaved) = unless_filling(unsaved)? else {
            figures.complete = false;
            figures.uncounted.extend(statistic.figures);
            continue;
        };
        figures.complete &= unsaved.len() < PER_REQUEST;
        for occurrence in &unsaved {
            let date = occurrence.at.date_naive();
            figures.days.entry(date).or_insert_with(|| Day::empty(date)).add(statistic, occurrence);
        }
    }
    Ok(figures)
}
