//! A match as formats 1 and 2 hold it: by the names of its fields, and with its whole log.

use serde::Deserialize;

use super::{
    Departure, EntryKind, Lobby, Log, Match, Occupant, Offer, Player, Reason, Turn, Verdict,
    rules::SavedState,
};
use crate::{
    Time,
    play::{Clock, Seat},
    rating::Score,
};

/// It converts to a [`Match`], whose next action puts that log in a page.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MatchOfFormat2 {
    game: String,
    name: String,
    clock: Clock,
    is_ranked: bool,
    seats: usize,
    players: Vec<OldPlayer>,
    #[serde(default)]
    waiting_bots: Vec<OldPlayer>,
    log: Vec<OldEntry>,
    #[serde(default)]
    is_log_open: bool,
    version: u64,
    created_at: Time,
    started_at: Option<Time>,
    ended_at: Option<Time>,
    verdict: Option<OldVerdict>,
    #[serde(default)]
    rematch_offers: Vec<(Seat, Time)>,
    announced_offer: Option<(Seat, Time)>,
    settings: String,
    seed: String,
    state: Option<SavedState>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldPlayer {
    occupant: Occupant,
    name: String,
    rating: u32,
    turn: Option<OldTurn>,
    left_at: Option<Time>,
    #[serde(default)]
    is_knocked_out: bool,
    leaves_at: Option<Time>,
    clock_ms: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldTurn {
    since: Time,
    after: usize,
    is_announced: bool,
    #[serde(default)]
    is_reminded: bool,
}

#[derive(Deserialize)]
struct OldEntry(Seat, EntryKind, #[serde(with = "chrono::serde::ts_milliseconds")] Time, String);

#[derive(Deserialize)]
struct OldVerdict {
    places: Vec<usize>,
    reason: Reason,
}

impl From<MatchOfFormat2> for Match {
    fn from(old: MatchOfFormat2) -> Self {
        let offer = |(seat, at)| Offer { seat, at };
        let mut players: Vec<_> = old.players.into_iter().map(Player::from).collect();
        players.resize_with(old.seats, Player::nobody);
        let waiting_bots = old.waiting_bots.into_iter().map(Player::from).collect();
        let mut new = Self {
            game: old.game,
            name: old.name,
            clock: old.clock,
            is_clock_chosen: true,
            is_ranked: old.is_ranked,
            players,
            teams: Vec::new(),
            host: 0,
            lobby: Lobby { waiting_bots, ..Lobby::default() },
            is_log_open: old.is_log_open,
            version: old.version,
            created_at: old.created_at,
            started_at: old.started_at,
            ended_at: old.ended_at,
            verdict: old.verdict.map(Verdict::from),
            is_too_large: false,
            rematch_offers: old.rematch_offers.into_iter().map(offer).collect(),
            announced_offer: old.announced_offer.map(offer),
            seed: old.seed,
            log: Log::default(),
            settings: old.settings,
            state: old.state,
        };
        for OldEntry(seat, kind, at, action) in old.log {
            new.record(seat, kind, at, action);
        }
        new
    }
}

impl From<OldPlayer> for Player {
    fn from(old: OldPlayer) -> Self {
        let departure = match old.clock_ms {
            _ if old.is_knocked_out => Departure::KnockOut,
            0 => Departure::Timeout,
            _ => Departure::Resignation,
        };
        let turn = |OldTurn { since, after, is_announced, is_reminded }| Turn {
            since,
            after,
            is_announced,
            is_reminded,
        };
        Self {
            turn: old.turn.map(turn),
            left_at: old.left_at,
            departure: old.left_at.map(|_| departure),
            leaves_at: old.leaves_at,
            clock_ms: Some(old.clock_ms),
            ..Self::new(old.occupant, old.name, old.rating)
        }
    }
}

impl From<OldVerdict> for Verdict {
    fn from(OldVerdict { places, reason }: OldVerdict) -> Self {
        let outcomes = places.iter().map(|&place| Score::of_place(place, &places)).collect();
        Self { places, outcomes, reason }
    }
}
