//! Finding searches to sit with, in the lookup index.

use futures::future::try_join_all;
use parlor_platform::{Context, Result};
use parlor_rules::{Time, queue::Search};

use super::{
    position::{band, partition, position},
    ticket::{Place, QueueTicket},
};

/// How many more tickets are read on each side than a table has seats. More are only there when a
/// crowd has just arrived.
const SPARE: usize = 2;

/// The searches listed next to `mine`, within its window. Some may be gone already.
///
/// In a short queue that is everyone. In a crowd it is a different few for each searcher, so
/// they do not all read, or chase, the same tickets. It reads `further` more on each side, to see
/// past those whom a block rules out.
pub(super) async fn neighbours<T: QueueTicket>(
    ctx: &Context,
    mine: &Search<T::Bucket>,
    seats: usize,
    further: usize,
    now: Time,
) -> Result<Vec<Search<T::Bucket>>> {
    let window = mine.window(now);
    let (lowest, highest) =
        (mine.rating.saturating_sub(window), mine.rating.saturating_add(window));
    // `#` sorts before `$`, so these two enclose every key with either rating.
    let (floor, ceiling) = (format!("{lowest:010}#"), format!("{highest:010}$"));
    let here = position(mine).sk;

    let listed = |band| ctx.lookup::<T>(partition(mine, band));
    let below = (band(lowest)..=band(mine.rating))
        .map(|band| listed(band).between(&floor, &here).reversed());
    let above =
        (band(mine.rating)..=band(highest)).map(|band| listed(band).between(&here, &ceiling));
    // One more, because each side starts with the searcher's own ticket.
    let reads: Vec<_> =
        below.chain(above).map(|query| query.first(seats + SPARE + 1 + further)).collect();

    let tickets = try_join_all(reads).await?.into_iter().flatten();
    let waiting = |ticket: T| match ticket.place() {
        Place::Waiting(entrant) => Some(entrant.search()),
        Place::Lapsed(_) | Place::Seated(_) => None,
    };
    Ok(tickets.filter_map(waiting).collect())
}
