//! The queue's layout in the lookup index: a partition for each bucket and band of ratings,
//! sorted by rating and then by arrival.

use std::fmt::Display;

use parlor_platform::store::Key;
use parlor_rules::queue::Search;

/// Bands are centred on multiples of this, so a new player's first window lies within one.
const BAND: u32 = 500;

/// Where a search is listed.
pub fn position<P: Display + PartialEq>(search: &Search<P>) -> Key {
    let Search { rating, since, player, .. } = search;
    let order = format!("{rating:010}#{:015}#{player}", since.timestamp_millis());
    Key::new(partition(search, band(*rating)), order)
}

pub(super) fn band(rating: u32) -> u32 {
    rating.saturating_add(BAND / 2) / BAND
}

pub(super) fn partition<P: Display + PartialEq>(search: &Search<P>, band: u32) -> String {
    format!("queue#{}#{band}", search.bucket)
}
