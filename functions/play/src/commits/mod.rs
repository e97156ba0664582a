//! The changes that more than one handler makes.

mod lists;
mod ranked;
mod ratings;
mod visit;

pub(crate) use lists::{delete_lobby, require_room};
pub(crate) use ranked::RankedQueue;
pub(crate) use ratings::{amend_rating, case, remove_rating, review_rating, seated};
pub(crate) use visit::{Visit, abandon, caught_up, create_match};
