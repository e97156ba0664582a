//! A match with its game's view.

use parlor_core::{people::Blocks, realtime::Push};
use parlor_platform::Context;
use parlor_rules::{
    PlayerId, Time,
    play::{
        Seat,
        engine::{Lateness, MatchError, Step},
    },
};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{
    log::{PlayLogEntry, PlayReplayStep},
    summary::PlaySummary,
};
use crate::{hosted::HostedGame, stored::StoredMatch};

/// An answer or a push has no steps if they take more than this.
pub(crate) const MOST_STEP_BYTES: usize = 64 * 1024;

/// A match, as one player or a spectator sees it.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlayMatch {
    #[serde(flatten)]
    summary: PlaySummary,
    /// The game's view for this player. Null before the start.
    state: Value,
    /// What the caller may do. Out of turn, that is their `interruptions`.
    legal_actions: Vec<Value>,
    /// Those of `legalActions` that use no turn.
    interruptions: Vec<Value>,
    /// Whether the caller's clock is running, and ends their match if it runs out.
    timeout_forfeits: bool,
    /// Whether it is running, and has the bot play for them until they return if it runs out.
    timeout_away: bool,
    /// The last twenty entries, oldest first. There are fewer if their actions pass 32 KB.
    log: Vec<PlayLogEntry>,
    /// If this brings several entries, the caller's view after each, unless they pass 64 KB.
    steps: Vec<PlayReplayStep>,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum PlayPush {
    /// One of the player's matches under `/api/play` changed.
    Play { r#match: Box<PlayMatch> },
    /// The same, of one that is too large for a socket. Read it.
    #[serde(rename_all = "camelCase")]
    PlayChanged { game: String, match_id: String, version: u64 },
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
        let entry = |entry| PlayLogEntry::new(entry, stored.shows(entry, you));
        let summary = PlaySummary::new(ctx, stored, you, now);
        let shown = Self {
            summary: if you.is_some() { summary } else { summary.for_outsider() },
            state: seen.state,
            legal_actions: [seen.actions, seen.interruptions.clone()].concat(),
            interruptions: seen.interruptions,
            timeout_forfeits: seen.if_late == Some(Lateness::Forfeit),
            timeout_away: seen.if_late == Some(Lateness::Away),
            log: stored.log.recent().iter().map(entry).collect(),
            steps: Vec::new(),
        };
        let steps =
            stored.news.as_ref().map(|it| stored.steps(&game.rules, it, you, MOST_STEP_BYTES));
        // Steps only pace a drawing, so a match is shown without those that its game cannot give.
        Ok(shown.with_steps(stored, steps.and_then(Result::ok).unwrap_or_default(), you))
    }

    /// Takes `steps` if they go all the way to the view.
    pub(crate) fn with_steps(
        self,
        stored: &StoredMatch,
        steps: Vec<Step>,
        you: Option<Seat>,
    ) -> Self {
        let bytes = || steps.iter().map(Step::bytes).sum::<usize>();
        let is_whole = steps.last().is_some_and(|last| last.entry.number == stored.log.length());
        match is_whole && bytes() <= MOST_STEP_BYTES {
            true => Self { steps: PlayReplayStep::all(stored, steps, you), ..self },
            false => self,
        }
    }
}

/// The view of each of `recipients`, for their sockets.
pub(crate) fn pushes(
    ctx: &Context,
    game: &HostedGame,
    stored: &StoredMatch,
    recipients: &[PlayerId],
    blocks: &Blocks,
    now: Time,
) -> Result<Vec<Push>, MatchError> {
    let push = |uid| {
        let shown = stored.without_blocked_offers(uid, blocks);
        let r#match = Box::new(PlayMatch::new(ctx, game, &shown, stored.seat_of(uid), now)?);
        let announcement = PlayPush::PlayChanged {
            game: stored.game.clone(),
            match_id: stored.id.clone(),
            version: stored.version,
        };
        Ok(Push::or_if_too_large(uid, PlayPush::Play { r#match }, announcement))
    };
    recipients.iter().map(push).collect()
}
