//! The matches that are still held against a player, or a pair of them.

use chrono::{DateTime, Utc};
use parlor_rules::{Time, rating::CONDUCT_WINDOW};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// More than the longest wait needs, and than is needed to judge a walkover. The rest are evidence.
const KEPT: usize = 10;

// Only an export's no-shows put it in the API's document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = MissedMatch)]
pub(super) struct Incident {
    match_id: String,
    /// When it ended.
    pub timestamp: DateTime<Utc>,
}

/// Oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Recent(pub Vec<Incident>);

impl Recent {
    /// Adds the match that ended at `timestamp`, and returns whether it is new.
    pub(super) fn add(&mut self, match_id: &str, timestamp: Time) -> bool {
        let new = Incident { match_id: match_id.to_owned(), timestamp };
        if self.0.contains(&new) {
            return false;
        }
        self.0.retain(|it| timestamp - it.timestamp < CONDUCT_WINDOW);
        self.0.drain(..self.0.len().saturating_sub(KEPT - 1));
        self.0.insert(self.0.partition_point(|it| it.timestamp <= timestamp), new);
        true
    }

    /// When the last of them stops counting.
    pub(super) fn expires_at(&self) -> Option<Time> {
        self.0.last().map(|last| last.timestamp + CONDUCT_WINDOW)
    }
}
