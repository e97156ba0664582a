//! Making a match, and filling its seats.

use rand::{Rng, RngExt, seq::SliceRandom};
use serde_json::Value;

use super::{
    Match, MatchError, Player, Rules, Status,
    error::MOST_SETTINGS_BYTES,
    referee::Referee,
    rules::{Result, guarded},
};
use crate::{
    Time,
    play::{Clock, Seat, Terms},
    rating,
};

/// A game, with settings that it accepts.
#[derive(Clone)]
pub struct Setup {
    /// What it allows with them.
    pub terms: Terms,
    rules: Rules,
    settings: String,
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

    /// A lobby for `seats`, or for as few as it can be. With no seat to fill, it starts at once.
    pub fn host(
        &self,
        host: Player,
        (seats, bots): (Option<usize>, usize),
        clock: Option<Clock>,
        rng: &mut impl Rng,
        now: Time,
    ) -> Result<Match> {
        let seats = seats.unwrap_or(bots.saturating_add(1).max(*self.terms.seats.start()));
        self.require_room_for(seats)?;
        if bots >= seats {
            return Err(MatchError::TooManyBots);
        }
        let waiting_bots = (0..bots).map(|_| Player::bot(host.rating, rng)).collect();
        let clock = clock.unwrap_or(self.terms.clock);
        let mut lobby =
            Match { seats, waiting_bots, ..self.unstarted(vec![host], clock, rng, now) };
        lobby.start_if_full(&self.rules, 0, now).map(|()| lobby)
    }

    /// A ranked match under way. Chance seats the two, since one seat may have the better of it.
    pub fn ranked(&self, mut players: [Player; 2], rng: &mut impl Rng, now: Time) -> Result<Match> {
        if !self.terms.is_ranked() {
            return Err(MatchError::NotRanked);
        }
        players.shuffle(rng);
        let ranked =
            Match { is_ranked: true, ..self.unstarted(players.into(), self.terms.clock, rng, now) };
        self.started(ranked, None, now)
    }

    /// A match from the queue against a bot. It is ranked only if the bot counts at this rating.
    pub fn against_bot(&self, player: Player, rng: &mut impl Rng, now: Time) -> Result<Match> {
        let is_ranked = rating::bot_counts(self.rules.bot_rating, player.rating);
        let mut bot = Player::bot(player.rating, rng);
        if let Some(ceiling) = self.rules.bot_rating.filter(|_| is_ranked) {
            bot.rating = bot.rating.min(ceiling);
        }
        self.ranked([player, bot], rng, now).map(|started| Match { is_ranked, ..started })
    }

    pub(super) fn started(&self, mut new: Match, asker: Option<Seat>, now: Time) -> Result<Match> {
        self.require_room_for(new.seats)?;
        Referee::start(&mut new, &self.rules, asker, now).map(|()| new)
    }

    pub(super) fn unstarted(
        &self,
        players: Vec<Player>,
        clock: Clock,
        rng: &mut impl Rng,
        now: Time,
    ) -> Match {
        Match {
            game: self.rules.id.to_owned(),
            name: self.rules.name.to_owned(),
            clock,
            is_ranked: false,
            seats: players.len(),
            players,
            waiting_bots: Vec::new(),
            log: Vec::new(),
            is_log_open: self.terms.is_log_open,
            version: 1,
            created_at: now,
            started_at: None,
            ended_at: None,
            verdict: None,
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

impl Match {
    /// Seats a guest, unless they have a seat. The last one starts the match.
    pub fn join(&mut self, rules: &Rules, guest: Player, now: Time) -> Result<()> {
        if self.players.iter().any(|player| player.occupant == guest.occupant) {
            return Ok(());
        }
        if self.status() != Status::Lobby {
            return Err(MatchError::LobbyFull);
        }
        let mut joined = self.clone();
        joined.players.push(guest);
        joined.version += 1;
        joined.start_if_full(rules, self.players.len(), now).map(|()| *self = joined)
    }

    /// Starts a lobby with those who are in it, at its host's word.
    pub fn start(&mut self, rules: &Rules, seat: Seat, now: Time) -> Result<()> {
        match self.status() {
            _ if seat != 0 => Err(MatchError::NotHost),
            _ if self.started_at.is_some() => Ok(()),
            Status::Lobby => {
                let fewest = *Setup::new(rules, Some(self.settings()))?.terms.seats.start();
                if self.players.len() + self.waiting_bots.len() < fewest {
                    return Err(MatchError::NotEnoughPlayers(fewest));
                }
                Referee::start(self, rules, Some(seat), now)
            }
            _ => Err(MatchError::NotActive),
        }
    }

    fn start_if_full(&mut self, rules: &Rules, asker: Seat, now: Time) -> Result<()> {
        if self.players.len() + self.waiting_bots.len() < self.seats {
            return Ok(());
        }
        Referee::start(self, rules, Some(asker), now)
    }
}
