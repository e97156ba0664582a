//! Playing the same people again.

use chrono::TimeDelta;
use rand::Rng;

use super::{Match, MatchError, Occupant, Player, Rules, Setup, Status, rules::Result};
use crate::{Time, play::Seat};

const SHORTEST_OFFER_LIFE: TimeDelta = TimeDelta::minutes(5);
const SHORTEST_REMATCH_WINDOW: TimeDelta = TimeDelta::minutes(15);

impl Match {
    /// From when no rematch can be offered: a quarter of an hour after the end, or in a slow match
    /// as long as a turn. `None` unless it is completed.
    pub fn rematch_until(&self) -> Option<Time> {
        let ended_at = self.ended_at.filter(|_| self.status() == Status::Completed)?;
        Some(ended_at + self.clock.first_turn().max(SHORTEST_REMATCH_WINDOW))
    }

    /// Whether the time for offers is over, and none stands that could be accepted.
    pub fn is_too_late_for_rematch(&self, now: Time) -> bool {
        self.rematch_offers.is_empty() && self.rematch_until().is_some_and(|until| until <= now)
    }

    /// Whether a rematch can be offered or accepted, as far as the match can tell.
    pub fn can_rematch(&self, now: Time) -> bool {
        self.status() == Status::Completed
            && !self.is_too_late_for_rematch(now)
            && self.players.iter().all(|player| player.occupant != Occupant::Deleted)
    }

    /// The people who have not asked for a rematch.
    pub fn rematch_waits_for(&self) -> impl Iterator<Item = Seat> {
        self.humans().map(|(seat, _)| seat).filter(|&seat| !self.has_offered_rematch(seat))
    }

    /// Notes a seat's offer, and says whether every person has now made one.
    pub fn offer_rematch(&mut self, seat: Seat, now: Time) -> Result<bool> {
        if self.status() != Status::Completed {
            return Err(MatchError::NotOver);
        }
        if !self.has_offered_rematch(seat) {
            self.rematch_offers.push((seat, now));
            self.version += 1;
        }
        let is_agreed = self.rematch_waits_for().next().is_none();
        let is_first = self.rematch_offers == [(seat, now)];
        if is_first
            && !is_agreed
            && self.announced_offer.is_none_or(|(_, at)| at + self.offer_life() <= now)
        {
            self.announced_offer = Some((seat, now));
        }
        Ok(is_agreed)
    }

    /// Takes a seat's offer back, if it stands.
    pub fn withdraw_rematch(&mut self, seat: Seat) {
        self.version += u64::from(self.has_offered_rematch(seat));
        self.rematch_offers.retain(|&(other, _)| other != seat);
    }

    /// When the oldest offer lapses: after five minutes, or in a slow match as long as a turn.
    pub fn offer_lapses_at(&self) -> Option<Time> {
        let (_, at) = self.rematch_offers.first()?;
        Some(*at + self.offer_life())
    }

    /// Drops the offers that have lapsed.
    pub fn lapse_offers(&mut self, now: Time) {
        while self.offer_lapses_at().is_some_and(|at| at <= now) {
            self.withdraw_rematch(self.rematch_offers[0].0);
        }
    }

    /// The next match, unrated. Everyone moves up a seat, so that another goes first. `today` gives
    /// a person with their name and rating of today, and `asker` is the last who agreed.
    pub fn rematch(
        &self,
        rules: &Rules,
        today: impl Fn(Seat) -> Option<Player>,
        asker: Seat,
        rng: &mut impl Rng,
        now: Time,
    ) -> Result<Match> {
        let again = |(seat, then): (Seat, &Player)| {
            today(seat).unwrap_or_else(|| {
                Player::new(then.occupant.clone(), then.name.clone(), then.rating)
            })
        };
        let mut players: Vec<_> = self.players.iter().enumerate().map(again).collect();
        players.rotate_left(1);
        let setup = Setup::new(rules, Some(self.settings()))?;
        let asker = (asker + self.seats - 1) % self.seats;
        setup.started(setup.unstarted(players, self.clock, rng, now), Some(asker), now)
    }

    fn offer_life(&self) -> TimeDelta {
        self.clock.first_turn().max(SHORTEST_OFFER_LIFE)
    }

    /// Whether an offer of this seat stands.
    pub fn has_offered_rematch(&self, seat: Seat) -> bool {
        self.rematch_offers.iter().any(|&(other, _)| other == seat)
    }
}
