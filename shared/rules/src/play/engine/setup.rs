//! Making a match.

use rand::{Rng, RngExt};
use serde_json::Value;

use super::{
    Lobby, Log, Match, MatchError, Player, Rules,
    error::MOST_SETTINGS_BYTES,
    referee::Referee,
    rules::{Result, guarded},
};
use crate::{
    Time,
    play::{Clock, Seat, Terms},
};

/// A game, with settings that it accepts.
#[derive(Clone)]
pub struct Setup {
    /// What it allows with them.
    pub terms: Terms,
    pub(super) rules: Rules,
    settings: String,
}

/// What a host asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Table {
    /// The bots included. Unless given, as few as can play.
    pub seats: Option<usize>,
    /// How many bots take the seats that are empty at the start.
    pub bots: usize,
    /// In place of the game's own.
    pub clock: Option<Clock>,
    /// Whether strangers are shown the lobby.
    pub is_open: bool,
}

impl Setup {
    /// Takes settings of the game's own type, or with `None` its default ones.
    pub fn new(rules: &Rules, settings: Option<Value>) -> Result<Self> {
        guarded(|| {
            let settings = settings.map_or_else(rules.default_settings, Ok)?.to_string();
            if settings.len() > MOST_SETTINGS_BYTES {
                return Err(MatchError::SettingsTooLarge);
            }
            let terms = (rules.terms)(&settings)?;
            if !terms.can_be_met() || !terms.clock.is_allowed() {
                return Err(MatchError::fault(format!("no match can have {terms:?}")));
            }
            Ok(Self { terms, rules: *rules, settings })
        })
    }

    /// The settings as JSON.
    pub fn settings(&self) -> &str {
        &self.settings
    }

    /// The team of each of so many `seats`, or none.
    pub fn teams(&self, seats: usize) -> Vec<usize> {
        (0..seats).map_while(|seat| self.terms.team(seat)).collect()
    }

    /// A lobby. With no seat to fill, it starts at once.
    pub fn host(&self, host: Player, table: Table, rng: &mut impl Rng, now: Time) -> Result<Match> {
        let Table { seats, bots, clock, is_open } = table;
        let seats = seats.unwrap_or(bots.saturating_add(1).max(*self.terms.seats.start()));
        self.require_room_for(seats)?;
        if bots >= seats {
            return Err(MatchError::TooManyBots);
        }
        let waiting_bots = (0..bots).map(|_| Player::bot(host.rating, rng)).collect();
        let mut players = vec![host];
        players.resize_with(seats, Player::nobody);
        let mut made = self.unstarted(players, clock, rng, now);
        made.lobby = Lobby { waiting_bots, is_open, ..Lobby::default() };
        made.start_if_full(&self.rules, 0, now)?;
        Ok(made)
    }

    pub(super) fn started(&self, mut new: Match, asker: Option<Seat>, now: Time) -> Result<Match> {
        self.require_room_for(new.seats())?;
        Referee::start(&mut new, &self.rules, asker, now).map(|()| new)
    }

    /// Without a `chosen` clock it has the game's own, or none if it is friendly and has one person.
    pub(super) fn unstarted(
        &self,
        players: Vec<Player>,
        chosen: Option<Clock>,
        rng: &mut impl Rng,
        now: Time,
    ) -> Match {
        Match {
            game: self.rules.id.to_owned(),
            name: self.rules.name.to_owned(),
            clock: chosen.unwrap_or(self.terms.clock),
            is_clock_chosen: chosen.is_some(),
            is_ranked: false,
            teams: self.teams(players.len()),
            players,
            host: 0,
            lobby: Lobby::default(),
            log: Log::default(),
            is_log_open: self.terms.is_log_open,
            version: 1,
            created_at: now,
            started_at: None,
            ended_at: None,
            verdict: None,
            is_too_large: false,
            rematch_offers: Vec::new(),
            announced_offer: None,
            settings: self.settings.clone(),
            seed: hex::encode(rng.random::<[u8; 16]>()),
            state: None,
        }
    }

    fn require_room_for(&self, seats: usize) -> Result<()> {
        let (&fewest, &most) = (self.terms.seats.start(), self.terms.seats.end());
        self.terms.seats.contains(&seats).then_some(()).ok_or(MatchError::BadSeats { fewest, most })
    }
}
