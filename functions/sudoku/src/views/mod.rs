//! What clients see.

mod matches;
mod practice;
mod render;
pub mod schema;

pub use matches::{BySeat, MatchMove, MatchRecord, MatchSummary, MatchView};
pub use practice::AiProfile;
pub use render::{MatchPush, invite_url, match_type, match_view, push_views, record, summary};
