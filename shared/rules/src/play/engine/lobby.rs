//! Filling a match's seats, and starting it.

use chrono::TimeDelta;
use rand::Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    Match, MatchError, Occupant, Player, Rules, Setup, Status, referee::Referee, rules::Result,
};
use crate::{PlayerId, Time, play::Seat};

const SHORTEST_LIFE: TimeDelta = TimeDelta::minutes(30);
/// Guests are free, so the list must end somewhere. The oldest makes way.
const MOST_REMOVED: usize = 100;

/// What a match holds only until it starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// The bots that take the seats that are empty at the start.
    pub waiting_bots: Vec<Player>,
    /// Whether strangers are shown it.
    pub is_open: bool,
    /// Whether anybody has chosen a seat. Until then, guests move up when an earlier one leaves.
    pub(super) is_arranged: bool,
    /// Stands for those whom the host has removed, and names nobody.
    pub(super) removed: Vec<[u8; 8]>,
}

impl Match {
    /// When its lobby closes unless it has started. A slow match's waits as long as a turn.
    pub fn lobby_closes_at(&self) -> Time {
        self.created_at + self.clock.first_turn().max(SHORTEST_LIFE)
    }

    /// Whether the host has removed this player from the lobby.
    pub fn has_removed(&self, uid: &PlayerId) -> bool {
        self.lobby.removed.contains(&self.mark_of(uid))
    }

    /// Seats a guest who has no seat: where they `want`, or else beside the host. The last one starts the match.
    pub fn join(
        &mut self,
        rules: &Rules,
        guest: Player,
        want: Option<Seat>,
        now: Time,
    ) -> Result<()> {
        if self.players.iter().any(|player| player.occupant == guest.occupant) {
            return Ok(());
        }
        if guest.uid().is_some_and(|uid| self.has_removed(uid)) {
            return Err(MatchError::Removed);
        }
        let empty = self.seats_where(Player::is_empty);
        let beside_host = empty.iter().find(|&&seat| self.side(seat) == self.side(self.host));
        let offered = beside_host.or(empty.first()).filter(|_| self.status() == Status::Lobby);
        let offered = *offered.ok_or(MatchError::LobbyFull)?;
        let seat = want.unwrap_or(offered);
        self.require_empty(seat)?;

        let mut joined = self.clone();
        joined.players[seat] = guest;
        joined.lobby.is_arranged |= seat != offered;
        joined.version += 1;
        joined.start_if_full(rules, seat, now).map(|()| *self = joined)
    }

    /// Moves a player to an empty seat.
    pub fn change_seat(&mut self, from: Seat, to: Seat) -> Result<()> {
        if from == to {
            return Ok(());
        }
        self.require_empty(to)?;
        self.players.swap(from, to);
        if self.host == from {
            self.host = to;
        }
        self.rearranged();
        Ok(())
    }

    /// Puts a bot in an empty seat at the host's word: one that is waiting, if any is.
    pub fn seat_bot(
        &mut self,
        rules: &Rules,
        asker: Seat,
        seat: Seat,
        rng: &mut impl Rng,
        now: Time,
    ) -> Result<()> {
        self.require_host(asker)?;
        if self.player(seat)?.occupant == Occupant::Bot {
            return Ok(());
        }
        self.require_empty(seat)?;
        let mut seated = self.clone();
        let waiting = seated.lobby.waiting_bots.pop();
        seated.players[seat] = waiting.unwrap_or_else(|| self.bot_for_host(rng));
        seated.rearranged();
        seated.start_if_full(rules, asker, now).map(|()| *self = seated)
    }

    /// Empties a seat, unless a person has it and `only_a_bot` is meant. A guest may empty their own.
    pub fn empty_seat(&mut self, asker: Seat, seat: Seat, only_a_bot: bool) -> Result<()> {
        if asker != seat {
            self.require_host(asker)?;
        }
        let player = self.player(seat)?;
        if player.is_empty() || only_a_bot && player.occupant != Occupant::Bot {
            return Ok(());
        }
        match player.uid().cloned().filter(|_| asker != seat) {
            Some(guest) => self.remove_guest(asker, &guest),
            None => self.vacate(seat),
        }
    }

    /// Keeps a guest out of the lobby at the host's word, whichever seat they have moved to, and also
    /// if they have just stepped out. A guest who names themselves only leaves.
    pub fn remove_guest(&mut self, asker: Seat, guest: &PlayerId) -> Result<()> {
        let seat = self.seat_of(guest);
        if seat == Some(asker) {
            return self.vacate(asker);
        }
        self.require_host(asker)?;
        if let Some(seat) = seat {
            self.vacate(seat)?;
        }
        if self.status() == Status::Lobby && !self.has_removed(guest) {
            let mark = self.mark_of(guest);
            let removed = &mut self.lobby.removed;
            removed.push(mark);
            removed.drain(..removed.len().saturating_sub(MOST_REMOVED));
        }
        Ok(())
    }

    fn vacate(&mut self, seat: Seat) -> Result<()> {
        self.require_lobby()?;
        if seat == self.host {
            return Err(MatchError::HostNeedsSeat);
        }
        self.players[seat] = Player::nobody();
        self.rearranged();
        Ok(())
    }

    /// Starts a lobby at its host's word. With a generator, bots fill every empty seat. Otherwise
    /// the seats that its waiting bots leave empty are closed up.
    pub fn start(
        &mut self,
        rules: &Rules,
        asker: Seat,
        fill_with: Option<&mut impl Rng>,
        now: Time,
    ) -> Result<()> {
        self.require_host(asker)?;
        if self.started_at.is_some() {
            return Ok(());
        }
        self.require_lobby()?;
        let mut ready = self.clone();
        if let Some(rng) = fill_with {
            ready.lobby.waiting_bots.extend((0..self.free_seats()).map(|_| self.bot_for_host(rng)));
        }
        ready.seat_waiting_bots();
        ready.host = ready.seated().filter(|&(seat, _)| seat < self.host).count();
        ready.players.retain(|player| !player.is_empty());
        ready.teams.truncate(ready.players.len());

        let fewest = *Setup::new(rules, Some(self.settings()))?.terms.seats.start();
        if ready.seats() < fewest {
            return Err(MatchError::NotEnoughPlayers(fewest));
        }
        let host = ready.host;
        Referee::start(&mut ready, rules, Some(host), now).map(|()| *self = ready)
    }

    pub(super) fn start_if_full(&mut self, rules: &Rules, asker: Seat, now: Time) -> Result<()> {
        if self.free_seats() > 0 {
            return Ok(());
        }
        self.seat_waiting_bots();
        Referee::start(self, rules, Some(asker), now)
    }

    /// Closes the lobby if its time is up or its host has gone, and lets go the guests who have.
    pub(super) fn catch_up_lobby(&mut self, now: Time) {
        let closes_at = self.lobby_closes_at();
        let closes_at = self.players[self.host].leaves_at.map_or(closes_at, |at| at.min(closes_at));
        if closes_at <= now {
            return self.end(None, closes_at);
        }
        for seat in self.seats_where(|player| player.leaves_at.is_some()) {
            self.players[seat] = Player::nobody();
        }
        if self.teams.is_empty() && !self.lobby.is_arranged {
            self.players.sort_by_key(Player::is_empty);
        }
        self.version += 1;
    }

    fn free_seats(&self) -> usize {
        self.seats_where(Player::is_empty).len() - self.lobby.waiting_bots.len()
    }

    fn seat_waiting_bots(&mut self) {
        let empty = self.players.iter_mut().filter(|player| player.is_empty());
        for (seat, bot) in empty.zip(self.lobby.waiting_bots.drain(..)) {
            *seat = bot;
        }
    }

    fn bot_for_host(&self, rng: &mut impl Rng) -> Player {
        Player::bot(self.players[self.host].rating, rng)
    }

    fn rearranged(&mut self) {
        self.lobby.is_arranged = true;
        self.version += 1;
    }

    fn mark_of(&self, uid: &PlayerId) -> [u8; 8] {
        let hash = Sha256::digest(format!("{} {uid}", self.seed));
        std::array::from_fn(|nth| hash[nth])
    }

    fn player(&self, seat: Seat) -> Result<&Player> {
        self.players.get(seat).ok_or(MatchError::NoSuchSeat(self.seats() - 1))
    }

    fn require_host(&self, seat: Seat) -> Result<()> {
        if seat == self.host { Ok(()) } else { Err(MatchError::NotHost) }
    }

    fn require_lobby(&self) -> Result<()> {
        if self.status() == Status::Lobby { Ok(()) } else { Err(MatchError::NotALobby) }
    }

    fn require_empty(&self, seat: Seat) -> Result<()> {
        let is_empty = self.player(seat)?.is_empty();
        if !is_empty {
            return Err(MatchError::SeatTaken);
        }
        self.require_lobby()
    }
}
