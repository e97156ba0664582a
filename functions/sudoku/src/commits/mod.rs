//! The changes that more than one route or job makes.

mod entrant;
mod fair_play;
mod history;
mod matches;
mod offers;
mod practice;
mod ranked;
mod settle;

pub(crate) use entrant::{rename, seated};
pub(crate) use fair_play::{Evidence, review_unrated};
pub(crate) use history::matches_of;
pub(crate) use matches::{create_match, delete_match};
pub(crate) use practice::begin_practice;
pub(crate) use ranked::RankedQueue;
pub(crate) use settle::{catch_up, learn, rated_game, settle};

pub(crate) use offers::{note_offer, withdraw_offer, withdraw_offers};
