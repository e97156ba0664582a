//! The queue's layout in the lookup index: a partition for each difficulty and band of ratings,
//! sorted by rating and then by arrival.

use futures::future::try_join_all;
use parlor_platform::store::Key;
use parlor_platform::{Context, Result};
use parlor_rules::Time;
use parlor_rules::sudoku::queue::Search;

use crate::sudoku::stored::Ticket;

/// Bands are centred on multiples of this, so a new player's first window lies within one.
const BAND: u32 = 500;

/// How many tickets are read on each side. More are only there when a crowd has just arrived.
const NEIGHBOURS: usize = 4;

/// Where a search is listed.
pub fn position(search: &Search) -> Key {
    let Search { rating, since, player, .. } = search;
    let order = format!("{rating:010}#{:015}#{player}", since.timestamp_millis());
    Key::new(partition(search, band(*rating)), order)
}

/// The searches listed next to `mine`, within its window. Some may be gone already.
///
/// In a short queue that is everyone. In a crowd it is a different few for each searcher, so
/// they do not all read, or chase, the same tickets.
pub async fn neighbours(ctx: &Context, mine: &Search, now: Time) -> Result<Vec<Search>> {
    let window = mine.window(now);
    let (lowest, highest) =
        (mine.rating.saturating_sub(window), mine.rating.saturating_add(window));
    // `#` sorts before `$`, so these two enclose every key with either rating.
    let (floor, ceiling) = (format!("{lowest:010}#"), format!("{highest:010}$"));
    let here = position(mine).sk;

    let listed = |band| ctx.lookup::<Ticket>(partition(mine, band));
    let below = (band(lowest)..=band(mine.rating))
        .map(|band| listed(band).between(&floor, &here).reversed());
    let above =
        (band(mine.rating)..=band(highest)).map(|band| listed(band).between(&here, &ceiling));
    // One more, because each side starts with the searcher's own ticket.
    let reads: Vec<_> = below.chain(above).map(|query| query.first(NEIGHBOURS + 1)).collect();

    let tickets = try_join_all(reads).await?.into_iter().flatten();
    Ok(tickets.filter_map(|ticket| Some(ticket.waiting()?.by(&ticket.uid))).collect())
}

fn band(rating: u32) -> u32 {
    rating.saturating_add(BAND / 2) / BAND
}

fn partition(search: &Search, band: u32) -> String {
    format!("queue#{}#{band}", search.difficulty)
}
