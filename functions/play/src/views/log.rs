//! A match's log, and its steps.

use chrono::{DateTime, Utc};
use parlor_platform::{Context, Result};
use parlor_rules::play::{
    Seat,
    engine::{Entry, EntryKind, Step},
};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::summary::PlaySummary;
use crate::stored::StoredMatch;

/// A record's log ends with the pages that take it past either. That is about 200 KB.
const ENTRIES_A_RECORD: usize = 2000;
const ACTION_BYTES_A_RECORD: usize = 64 * 1024;

#[derive(Serialize, ToSchema)]
pub(crate) struct PlayLogEntry {
    /// From 1.
    number: usize,
    seat: usize,
    r#type: PlayLogType,
    /// Null for a departure, and for another seat's action until the match is over, unless its game's log is open.
    action: Value,
    timestamp: DateTime<Utc>,
}

/// A `timeout` is an action that the game or its bot chose for a player who was late.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum PlayLogType {
    Action,
    Timeout,
    Departure,
}

/// An entry of the log, with what followed from it.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlayReplayStep {
    #[serde(flatten)]
    entry: PlayLogEntry,
    /// The caller's view after it.
    state: Value,
    /// The seats that were to act after it.
    to_act: Vec<usize>,
}

/// A match with its log, and without its game's state.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlayRecord {
    #[serde(flatten)]
    summary: PlaySummary,
    /// All of it, unless it has over 2,000 entries or large actions.
    log: Vec<PlayLogEntry>,
    /// The number of the last entry here, if more follow.
    #[schema(required)]
    pub more_after: Option<usize>,
}

impl PlayLogEntry {
    pub(super) fn new(entry: &Entry, is_known: bool) -> Self {
        Self {
            number: entry.number,
            seat: entry.seat,
            r#type: match entry.kind {
                EntryKind::Action | EntryKind::Interruption => PlayLogType::Action,
                EntryKind::Timeout => PlayLogType::Timeout,
                EntryKind::Departure => PlayLogType::Departure,
            },
            action: is_known.then(|| entry.action()).flatten().unwrap_or_default(),
            timestamp: entry.at,
        }
    }
}

impl PlayReplayStep {
    pub(crate) fn all(stored: &StoredMatch, steps: Vec<Step>, viewer: Option<Seat>) -> Vec<Self> {
        let shown = |step: Step| Self {
            entry: PlayLogEntry::new(&step.entry, stored.shows(&step.entry, viewer)),
            state: step.view,
            to_act: step.to_act,
        };
        steps.into_iter().map(shown).collect()
    }
}

impl PlayRecord {
    /// Its log is that `after` so many entries. Until the end, it has only the actions that `viewer` may know.
    pub(crate) async fn read(
        ctx: &Context,
        stored: &StoredMatch,
        you: Option<Seat>,
        viewer: Option<Seat>,
        after: usize,
    ) -> Result<Self> {
        let entries =
            stored.entries_after(ctx, after, ENTRIES_A_RECORD + 1, ACTION_BYTES_A_RECORD).await?;
        let shown =
            |entry| PlayLogEntry::new(entry, stored.is_over() || stored.shows(entry, viewer));
        Ok(Self {
            summary: PlaySummary::new(ctx, stored, you, ctx.now()),
            log: entries.iter().map(shown).collect(),
            more_after: entries.last().map(|it| it.number).filter(|&it| it < stored.log.length()),
        })
    }
}
