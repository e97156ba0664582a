//! Playing the same people again.

use chrono::TimeDelta;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Match, MatchError, Occupant, Player, Rules, Setup, Status, rules::Result};
use crate::{Time, play::Seat};

const SHORTEST_OFFER_LIFE: TimeDelta = TimeDelta::minutes(5);
const SHORTEST_REMATCH_WINDOW: TimeDelta = TimeDelta::minutes(15);

/// A seat's request for a rematch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// Whose it is.
    pub seat: Seat,
    /// When it was made.
    #[serde(with = "chrono::serde::ts_milliseconds")]
    pub at: Time,
}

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
            && self.rematch_party().all(|seat| self.players[seat].occupant != Occupant::Deleted)
    }

    /// Whether the match went on without a seat, since its player resigned or was away.
    pub fn went_on_without(&self, seat: Seat) -> bool {
        let player = &self.players[seat];
        let went_at = player.away_since.or(player.left_at);
        let is_last_word = player.tally.left_after == Some(self.log.length());
        let ended_it = self.is_duel() || is_last_word || player.away_since.is_some();
        player.has_left() && !(went_at == self.ended_at && ended_it)
    }

    /// The people who would play a rematch: those who were there to the end, and any other who has asked.
    pub fn rematch_party(&self) -> impl Iterator<Item = Seat> {
        let people = self.seats_where(|player| player.occupant != Occupant::Bot).into_iter();
        people.filter(|&seat| !self.went_on_without(seat) || self.has_offered_rematch(seat))
    }

    /// The people whom a rematch waits for.
    pub fn rematch_waits_for(&self) -> impl Iterator<Item = Seat> {
        let is_awaited = |&seat: &Seat| self.players[seat].uid().is_some();
        self.rematch_party().filter(is_awaited).filter(|&seat| !self.has_offered_rematch(seat))
    }

    /// Notes a seat's offer, and says whether nobody is waited for now.
    pub fn offer_rematch(&mut self, seat: Seat, now: Time) -> Result<bool> {
        if self.status() != Status::Completed {
            return Err(MatchError::NotOver);
        }
        let offer = Offer { seat, at: now };
        if !self.has_offered_rematch(seat) {
            self.rematch_offers.push(offer);
            self.version += 1;
        }
        let is_agreed = self.rematch_waits_for().next().is_none();
        let is_first = self.rematch_offers == [offer];
        if is_first
            && !is_agreed
            && self.announced_offer.is_none_or(|last| last.at + self.offer_life() <= now)
        {
            self.announced_offer = Some(offer);
        }
        Ok(is_agreed)
    }

    /// Takes a seat's offer back, if it stands.
    pub fn withdraw_rematch(&mut self, seat: Seat) {
        self.version += u64::from(self.has_offered_rematch(seat));
        self.rematch_offers.retain(|offer| offer.seat != seat);
    }

    /// When the oldest offer lapses: after five minutes, or in a slow match as long as a turn.
    pub fn offer_lapses_at(&self) -> Option<Time> {
        Some(self.rematch_offers.first()?.at + self.offer_life())
    }

    /// Drops the offers that have lapsed.
    pub fn lapse_offers(&mut self, now: Time) {
        while self.offer_lapses_at().is_some_and(|at| at <= now) {
            self.withdraw_rematch(self.rematch_offers[0].seat);
        }
    }

    /// The next match, unrated. Everyone moves up, so that another goes first. `today` gives each of
    /// the party with their name and rating of today, and `asker` is the last who agreed.
    pub fn rematch(
        &self,
        rules: &Rules,
        today: impl Fn(Seat) -> Option<Player>,
        asker: Seat,
        rng: &mut impl Rng,
        now: Time,
    ) -> Result<Match> {
        let again = |(seat, then): (Seat, &Player)| match then.occupant {
            Occupant::Bot => Player::new(Occupant::Bot, then.name.clone(), then.rating),
            _ => today(seat).unwrap_or_else(|| Player::bot(then.rating, rng)),
        };
        let mut players: Vec<_> = self.players.iter().enumerate().map(again).collect();
        let shift = self.shift_that_keeps_partners();
        players.rotate_left(shift);
        let asker = (asker + self.seats() - shift) % self.seats();

        let setup = Setup::new(rules, Some(self.settings()))?;
        let clock = self.is_clock_chosen.then_some(self.clock);
        setup.started(setup.unstarted(players, clock, rng, now), Some(asker), now)
    }

    /// The fewest seats that everyone can move up and keep their partners, or 0.
    fn shift_that_keeps_partners(&self) -> usize {
        let seats = self.seats();
        let are_partners = |one, other| self.side(one % seats) == self.side(other % seats);
        let keeps_partners = |&shift: &usize| {
            let mut pairs = (0..seats).flat_map(|one| (0..one).map(move |other| (one, other)));
            pairs.all(|(one, other)| {
                are_partners(one, other) == are_partners(one + shift, other + shift)
            })
        };
        (1..seats).find(keeps_partners).unwrap_or(0)
    }

    fn offer_life(&self) -> TimeDelta {
        self.clock.first_turn().max(SHORTEST_OFFER_LIFE)
    }

    /// Whether an offer of this seat stands.
    pub fn has_offered_rematch(&self, seat: Seat) -> bool {
        self.rematch_offers.iter().any(|offer| offer.seat == seat)
    }
}
