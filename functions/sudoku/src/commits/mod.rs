//! The changes that more than one route or job makes.

mod entrant;
mod fair_play;
mod history;
mod matches;
mod offers;
mod practice;
mod ranked;
mod settle;

pub use entrant::{rename, seated};
pub use fair_play::{Evidence, review_unrated};
pub use history::matches_of;
pub use matches::{create_match, delete_match};
pub use practice::begin_practice;
pub use ranked::RankedQueue;
pub use settle::{catch_up, learn, rated_game, settle};

pub use offers::{note_offer, withdraw_offer, withdraw_offers};
