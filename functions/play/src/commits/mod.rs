//! The changes that more than one handler makes.

mod lists;
mod ranked;
mod ratings;
mod visit;

pub use lists::{delete_lobby, require_room};
pub use ranked::RankedQueue;
pub use ratings::{amend_rating, case, remove_rating, review_rating, seated};
pub use visit::{Visit, abandon, caught_up, create_match};
