//! What clients see.

mod matches;
mod practice;
mod render;
pub(crate) mod schema;

pub(crate) use matches::{BySeat, MatchMove, MatchRecord, MatchSummary, MatchView};
pub(crate) use practice::AiProfile;
pub(crate) use render::{
    MatchPush, invite_url, match_type, match_view, push_offer, push_views, record, summary,
};
