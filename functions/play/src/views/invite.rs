//! A lobby, as someone sees it who may join it.

use chrono::{DateTime, Utc};
use parlor_rules::{
    PlayerId,
    play::engine::{Occupant, Status},
};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::clock::PlayClock;
use crate::stored::StoredMatch;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlayInvite {
    /// What to join it with.
    code: String,
    game: String,
    name: String,
    /// The host's name.
    host: String,
    /// Whether a seat is still free.
    is_open: bool,
    seats: usize,
    /// How many bots will take the seats that are empty at the start.
    bots: usize,
    /// How many have a seat.
    joined: usize,
    /// The seats that are taken.
    players: Vec<PlayGuest>,
    /// By seat, in a game with teams.
    #[schema(required)]
    teams: Option<Vec<usize>>,
    /// In the game's own terms.
    settings: Value,
    clock: PlayClock,
    expires_at: DateTime<Utc>,
    /// Null unless the caller is in the match.
    #[schema(required)]
    match_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayGuest {
    seat: usize,
    #[schema(required)]
    team: Option<usize>,
    display_name: String,
    #[serde(rename = "isAI")]
    is_ai: bool,
}

impl PlayInvite {
    pub(crate) fn new(stored: &StoredMatch, viewer: &PlayerId) -> Self {
        let players = stored.seated().map(|(seat, player)| PlayGuest {
            seat,
            team: stored.team(seat),
            display_name: player.name.clone(),
            is_ai: player.occupant == Occupant::Bot,
        });
        Self {
            code: stored.code.as_ref().map(ToString::to_string).unwrap_or_default(),
            game: stored.game.clone(),
            name: stored.name.clone(),
            host: stored.players[stored.host].name.clone(),
            is_open: stored.status() == Status::Lobby,
            seats: stored.seats(),
            bots: stored.lobby.waiting_bots.len(),
            joined: stored.seated().count(),
            players: players.collect(),
            teams: Some(stored.teams.clone()).filter(|teams| !teams.is_empty()),
            settings: stored.settings(),
            clock: stored.clock.into(),
            expires_at: stored.lobby_closes_at(),
            match_id: stored.seat_of(viewer).map(|_| stored.id.clone()),
        }
    }
}
