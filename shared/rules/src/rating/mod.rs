//! Elo ratings, the policy that says which matches move them, and the tiers that name them.
//!
//! ```
//! use parlor_rules::rating::{self, Score, Tier};
//!
//! let change = rating::change(1500, 1700, Score::Win);
//! assert_eq!(rating::apply(1500, change), 1524);
//! assert_eq!(Tier::of(1524).name(), "Gold");
//! ```

mod conduct;
mod elo;
mod policy;
mod tier;
mod worth;

pub use conduct::{
    CONDUCT_WINDOW, has_used_up_no_shows, is_walkover, is_walkover_too_many, wait_after,
};
pub use elo::{FLOOR, STARTING_RATING, Score, apply, change, moved};
pub use policy::{
    Competitor, Contender, NEWCOMER_CEILING, Side, Unrated, bot_counts, is_newcomer, really_moved,
};
pub use tier::Tier;
pub use worth::{table_worth, worth};
