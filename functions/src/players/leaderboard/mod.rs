//! Leaderboards.
//!
//! Two things make a board. The lookup index keeps its players in order, in one partition for
//! each band of scores. Tallies count the players at every score, which gives any rank without
//! reading those above it. Both change in the commit that changes the profile, so they cannot
//! drift from it, and neither has an item that every match writes.

mod board;
mod listing;
mod reading;
mod tally;
mod views;

use board::Board;
use listing::Listing;
use parlor_platform::{
    Result, Time,
    http::Routes,
    store::{Item, Key, Record, Tx, encode},
};
use tally::Step;
use utoipa_axum::routes;
pub(super) use views::whole_seconds;

use super::Profile;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(views::get_leaderboard)).routes(routes!(views::get_my_rank))
}

/// A profile is its own entry in the overall board's index, which saves a copy.
pub(super) fn overall_place(profile: &Profile) -> Option<Key> {
    Listing::on(Board::Overall, profile).map(|listing| listing.place())
}

/// Stages what the boards need when a profile is created, changed or deleted.
pub(super) async fn follow(
    tx: &Tx,
    before: Option<&Profile>,
    after: Option<&Profile>,
) -> Result<()> {
    let mut copies = Vec::new();
    let mut steps = Vec::new();
    for board in Board::all() {
        let [old, new] = [before, after].map(|profile| Listing::on(board, profile?));
        if old.as_ref().map(Listing::score) != new.as_ref().map(Listing::score) {
            steps.extend(old.as_ref().map(Step::leaving));
            steps.extend(new.as_ref().map(Step::arriving));
        }
        if board != Board::Overall && old != new {
            copies.extend(new.as_ref().or(old.as_ref()).map(|copy| (copy.key(), new.clone())));
        }
    }
    futures::try_join!(replace_copies(tx, copies), tally::count(tx, steps)).map(drop)
}

async fn replace_copies(tx: &Tx, copies: Vec<(Key, Option<Listing>)>) -> Result<()> {
    let stored = tx.load_many::<Listing>(copies.iter().map(|(key, _)| key.clone()).collect());
    stored.await?.into_iter().zip(copies).try_for_each(|pair| match pair {
        (_, (_, Some(listing))) => tx.put(&listing),
        (Some(stored), (_, None)) => tx.delete(&stored),
        (None, (_, None)) => Ok(()),
    })
}

/// All the items of a Players table that holds just `profiles`, for loading it in bulk.
pub fn table_of(profiles: &[Profile], now: Time) -> Result<Vec<Item>> {
    let listings: Vec<Listing> = (profiles.iter())
        .flat_map(|profile| Board::all().filter_map(|board| Listing::on(board, profile)))
        .collect();
    let copies = listings.iter().filter(|listing| listing.board != Board::Overall);
    let tallies = tally::of_all(&listings);
    (profiles.iter().map(|profile| encode(profile, now)))
        .chain(copies.map(|listing| encode(listing, now)))
        .chain(tallies.iter().map(|tally| encode(tally, now)))
        .collect()
}
