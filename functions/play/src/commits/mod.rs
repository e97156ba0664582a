//! The changes that more than one handler makes.

mod lists;
mod loaded;
mod ranked;
mod ratings;

pub(crate) use lists::{delete_lobby, require_room, require_room_for_open_table};
pub(crate) use loaded::{LoadedMatch, abandon, caught_up, create_match};
pub(crate) use ranked::RankedQueue;
pub(crate) use ratings::{
    amend_rating, case, preview_desertion, remove_rating, review_rating, seated,
};
