//! What clients see of a match.

pub mod names;
mod render;
pub mod schema;
mod view;

pub use render::{push_views, summary, view};
pub use view::{BySeat, MatchMove, MatchSummary, MatchView};
