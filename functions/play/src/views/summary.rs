//! All that can be shown of a match without its game's code.

use chrono::{DateTime, Utc};
use parlor_core::{area::named_enums, ranked::UnratedReason};
use parlor_platform::Context;
use parlor_rules::{
    Time,
    play::{
        Seat,
        engine::{Departure, Occupant, Reason, Status},
    },
    rating::{Score, Unrated},
};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::clock::PlayClock;
use crate::stored::StoredMatch;

named_enums! {
    /// How far a match has got.
    MatchStatus = ["lobby", "active", "completed", "abandoned"];
    /// What ended a match: its rules, a player who left, or a clock.
    PlayEndReason = ["completion", "forfeit", "timeout"];
    /// How a match went for one seat.
    PlayOutcome = ["win", "loss", "draw"];
}

/// A match, without its game's state. Seats count from 0.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlaySummary {
    match_id: String,
    game: String,
    /// The game's name.
    name: String,
    #[schema(value_type = MatchStatus)]
    status: Status,
    rated: bool,
    /// Whether an operator annulled it.
    annulled: bool,
    /// Only in a lobby.
    #[schema(required)]
    code: Option<String>,
    /// Only in a lobby.
    #[schema(required)]
    invite_url: Option<String>,
    /// Whether it is a lobby that strangers are shown.
    open: bool,
    /// The host's seat, in a lobby.
    #[schema(required)]
    host: Option<usize>,
    /// Where anyone can watch it, if a player has asked for that.
    #[schema(required)]
    spectator_url: Option<String>,
    /// The caller's seat, or null for a spectator. In a lobby it may change.
    #[schema(required)]
    you: Option<usize>,
    /// How many it is for, the bots included.
    seats: usize,
    /// How many bots a lobby will seat when it starts.
    bots: usize,
    /// In the game's own terms.
    settings: Value,
    clock: PlayClock,
    /// Whether that clock runs. It does not in a friendly match with one person, unless they asked for it.
    is_timed: bool,
    /// By seat. A lobby lists only the seats that are taken.
    players: Vec<PlayPlayer>,
    /// By seat, in a game with teams.
    #[schema(required)]
    teams: Option<Vec<usize>>,
    to_act: Vec<usize>,
    /// How many actions the caller has taken, which their next one carries.
    n: usize,
    /// How many entries its log has.
    log_length: usize,
    /// When the first clock runs out, or the lobby closes.
    #[schema(required)]
    deadline: Option<DateTime<Utc>>,
    #[schema(required)]
    result: Option<PlayResult>,
    /// Set if it was abandoned for passing a limit on its state or its actions.
    #[schema(required)]
    abandoned_for: Option<PlayAbandonment>,
    #[schema(required)]
    rematch: Option<PlayRematch>,
    /// Whether a rematch can be offered or accepted: not once one has begun, it is too late, or a player is deleted.
    can_rematch: bool,
    /// From when no rematch can be offered. Null unless the match is completed.
    #[schema(required)]
    rematch_until: Option<DateTime<Utc>>,
    /// Rises with every change.
    version: u64,
    /// When it will have changed with nobody acting. Read it again then.
    #[schema(required)]
    refresh_at: Option<DateTime<Utc>>,
    server_time: DateTime<Utc>,
    created_at: DateTime<Utc>,
    #[schema(required)]
    started_at: Option<DateTime<Utc>>,
    #[schema(required)]
    ended_at: Option<DateTime<Utc>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayPlayer {
    seat: usize,
    /// From 0, in a game with teams.
    #[schema(required)]
    team: Option<usize>,
    /// Null for a bot, and for a deleted player.
    #[schema(required)]
    uid: Option<String>,
    display_name: String,
    #[serde(rename = "isAI")]
    is_ai: bool,
    /// Their rating in this game when they sat down.
    elo: u32,
    /// What their clock shows at `serverTime`. It runs while the seat is in `toAct`. With no clock, 0.
    clock_ms: i64,
    /// Whether they were late, and a bot plays for them until they return.
    is_away: bool,
    /// Whether the game has knocked them out while others play on. They are free to go.
    is_out: bool,
    /// Whether they resigned, forfeited or were away at the end. If the match goes on, a bot plays their seat.
    has_left: bool,
    /// Why, if they have. A suspension or a deletion counts as resigning.
    #[schema(required)]
    departure: Option<PlayDeparture>,
    /// The same as `departure`.
    #[schema(required)]
    left_by: Option<PlayDeparture>,
    /// The number of their `departure` in the log, if it has one. Any later action of this seat is the bot's.
    #[schema(required)]
    left_after: Option<usize>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum PlayAbandonment {
    TooLarge,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum PlayDeparture {
    Resignation,
    Timeout,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayResult {
    /// By seat, from 1. Partners share their team's place among the teams.
    places: Vec<usize>,
    /// By seat.
    #[schema(value_type = Vec<PlayOutcome>)]
    outcomes: Vec<Score>,
    #[schema(value_type = PlayEndReason)]
    reason: Reason,
    /// By seat. Null unless the match is rated.
    #[schema(required)]
    elo_changes: Option<Vec<i32>>,
    /// Present if a ranked match was left unrated, or any was annulled.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<UnratedReason>, nullable = false)]
    unrated_reason: Option<Unrated>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayRematch {
    asked_by: Vec<usize>,
    /// The people who have yet to ask.
    waiting_for: Vec<usize>,
    /// Null until all who are waited for have asked, and for someone who is not in it.
    #[schema(required)]
    match_id: Option<String>,
}

impl PlaySummary {
    pub(crate) fn new(ctx: &Context, stored: &StoredMatch, you: Option<Seat>, now: Time) -> Self {
        let status = stored.status();
        let code = stored.code.as_ref().filter(|_| status == Status::Lobby);
        let offer_lapses_at = stored.offer_lapses_at().filter(|_| stored.rematch_id.is_none());
        let own_uid = you.and_then(|seat| stored.players[seat].uid());
        Self {
            match_id: stored.id.clone(),
            game: stored.game.clone(),
            name: stored.name.clone(),
            status,
            rated: stored.is_ranked && stored.unrated.is_none() && status != Status::Abandoned,
            annulled: stored.is_annulled(),
            code: code.map(ToString::to_string),
            invite_url: code.map(|code| format!("{}/play/join/{code}", ctx.public_url())),
            open: stored.lobby.is_open,
            host: (status == Status::Lobby).then_some(stored.host),
            spectator_url: stored.watch_code().map(|code| watch_url(ctx, &code)),
            you,
            seats: stored.seats(),
            bots: stored.lobby.waiting_bots.len(),
            settings: stored.settings(),
            clock: stored.clock.into(),
            is_timed: stored.is_timed(),
            players: stored.seated().map(|(seat, _)| PlayPlayer::new(stored, seat, now)).collect(),
            teams: Some(stored.teams.clone()).filter(|teams| !teams.is_empty()),
            to_act: stored.to_act(),
            n: you.map_or(0, |seat| stored.players[seat].tally.actions),
            log_length: stored.log.length(),
            deadline: stored.deadline(),
            result: stored.verdict.as_ref().map(|verdict| PlayResult {
                places: verdict.places.clone(),
                outcomes: verdict.outcomes.clone(),
                reason: verdict.reason,
                elo_changes: stored.rating_changes(),
                unrated_reason: stored.unrated,
            }),
            abandoned_for: stored.is_too_large.then_some(PlayAbandonment::TooLarge),
            rematch: (!stored.rematch_offers.is_empty() || stored.rematch_id.is_some()).then(
                || PlayRematch {
                    asked_by: stored.rematch_offers.iter().map(|offer| offer.seat).collect(),
                    waiting_for: stored.rematch_waits_for().collect(),
                    match_id: own_uid
                        .map_or(stored.rematch_id.clone(), |uid| stored.rematch_of(uid)),
                },
            ),
            can_rematch: stored.rematch_id.is_none() && stored.can_rematch(now),
            rematch_until: stored.rematch_until(),
            version: stored.version,
            refresh_at: stored.due_at().or(offer_lapses_at),
            server_time: now,
            created_at: stored.created_at,
            started_at: stored.started_at,
            ended_at: stored.ended_at,
        }
    }

    /// Without what only its players may use.
    pub(super) fn for_outsider(self) -> Self {
        Self {
            code: None,
            invite_url: None,
            spectator_url: None,
            rematch: None,
            can_rematch: false,
            ..self
        }
    }
}

pub(crate) fn watch_url(ctx: &Context, code: &str) -> String {
    format!("{}/play/watch/{code}", ctx.public_url())
}

impl PlayPlayer {
    fn new(stored: &StoredMatch, seat: Seat, now: Time) -> Self {
        let player = &stored.players[seat];
        let departure = match player.departure {
            Some(Departure::Resignation) => Some(PlayDeparture::Resignation),
            Some(Departure::Timeout) => Some(PlayDeparture::Timeout),
            Some(Departure::KnockOut) | None => None,
        };
        Self {
            seat,
            team: stored.team(seat),
            uid: player.uid().map(ToString::to_string),
            display_name: player.name.clone(),
            is_ai: player.occupant == Occupant::Bot,
            elo: player.rating,
            clock_ms: player.time_left(now).num_milliseconds(),
            is_away: player.is_away(),
            is_out: player.departure == Some(Departure::KnockOut),
            has_left: player.has_left(),
            departure,
            left_by: departure,
            left_after: player.tally.left_after,
        }
    }
}
