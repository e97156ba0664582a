//! A match with its log, and with its game's view.

use chrono::{DateTime, Utc};
use parlor_core::{people::Blocks, realtime::Push};
use parlor_platform::Context;
use parlor_rules::{
    Time,
    play::{
        Seat,
        engine::{EntryKind, MatchError},
    },
};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::summary::PlaySummary;
use crate::{hosted::HostedGame, stored::StoredMatch};

const ENTRIES_SHOWN: usize = 20;

/// A match, as one player sees it.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlayMatch {
    #[serde(flatten)]
    summary: PlaySummary,
    /// The game's view for this player. Null before the start.
    state: Value,
    /// Empty unless the caller is to act.
    legal_actions: Vec<Value>,
    /// Whether the caller is to act, and forfeits if the turn runs out. Otherwise the game plays it for them.
    timeout_forfeits: bool,
    /// The last twenty entries, oldest first.
    log: Vec<PlayLogEntry>,
}

/// A match with its whole log, and without its game's state.
#[derive(Serialize, ToSchema)]
pub(crate) struct PlayRecord {
    #[serde(flatten)]
    summary: PlaySummary,
    log: Vec<PlayLogEntry>,
}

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

/// A `timeout` is an action that the game chose when a turn ran out.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum PlayLogType {
    Action,
    Timeout,
    Departure,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum PlayPush {
    /// One of the player's matches under `/api/play` changed.
    Play { r#match: PlayMatch },
}

impl PlayMatch {
    pub(crate) fn new(
        ctx: &Context,
        game: &HostedGame,
        stored: &StoredMatch,
        you: Option<Seat>,
        now: Time,
    ) -> Result<Self, MatchError> {
        let seen = stored.view(&game.rules, you)?;
        Ok(Self {
            summary: PlaySummary::new(ctx, stored, you, now),
            state: seen.state,
            legal_actions: seen.actions,
            timeout_forfeits: seen.timeout_forfeits,
            log: PlayLogEntry::since(stored, stored.log.len().saturating_sub(ENTRIES_SHOWN), you)
                .collect(),
        })
    }
}

impl PlayRecord {
    /// Until the end, it has the actions of `viewer` alone.
    pub(crate) fn new(
        ctx: &Context,
        stored: &StoredMatch,
        you: Option<Seat>,
        viewer: Option<Seat>,
    ) -> Self {
        let log = PlayLogEntry::since(stored, 0, viewer).collect();
        Self { summary: PlaySummary::new(ctx, stored, you, ctx.now()), log }
    }
}

impl PlayLogEntry {
    /// The log from the index `first` on, as `viewer` may see it.
    pub(crate) fn since(
        stored: &StoredMatch,
        first: usize,
        viewer: Option<Seat>,
    ) -> impl Iterator<Item = Self> {
        (1..).zip(&stored.log).skip(first).map(move |(number, entry)| {
            let is_known = stored.shows(entry, viewer);
            Self {
                number,
                seat: entry.seat,
                r#type: match entry.kind {
                    EntryKind::Action => PlayLogType::Action,
                    EntryKind::Timeout => PlayLogType::Timeout,
                    EntryKind::Departure => PlayLogType::Departure,
                },
                action: entry.action().filter(|_| is_known).unwrap_or_default(),
                timestamp: entry.at,
            }
        })
    }
}

/// Each player's own view, for their sockets.
pub(crate) fn pushes(
    ctx: &Context,
    game: &HostedGame,
    stored: &StoredMatch,
    blocks: &Blocks,
    now: Time,
) -> Result<Vec<Push>, MatchError> {
    let push = |(seat, uid)| {
        let shown = stored.without_blocked_offers(uid, blocks);
        let r#match = PlayMatch::new(ctx, game, &shown, Some(seat), now)?;
        Ok(Push::new(uid, PlayPush::Play { r#match }))
    };
    stored.humans().map(push).collect()
}
