//! Who is still in a match, and where each comes when it ends.
//!
//! A *side* is a team, or one seat in a game that has none.

use std::{cmp::Reverse, collections::BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Departure, Match, Occupant, Player};
use crate::{
    Time,
    play::{Outcome, Seat},
    rating::Score,
};

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// By seat, from 1: its side's place among the sides. Those that left come last, the first to leave last of all.
    pub places: Vec<usize>,
    /// By seat.
    pub outcomes: Vec<Score>,
    /// What ended it.
    pub reason: Reason,
}

/// What ended a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// The game's rules.
    Completion,
    /// A player resigned, or was removed.
    Forfeit,
    /// A clock.
    Timeout,
}

impl Verdict {
    /// How it went for a seat.
    pub fn score(&self, seat: Seat) -> Score {
        self.outcomes[seat]
    }
}

/// What places a side. The first field that differs decides, and the greater is the better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_in: bool,
    left_at: Option<Time>,
    away_since: Option<Time>,
    /// Bots can knock several out at one instant.
    by_game: Option<Reverse<usize>>,
}

impl Match {
    /// A seat's team, in a game that has teams.
    pub fn team(&self, seat: Seat) -> Option<usize> {
        self.teams.get(seat).copied()
    }

    /// A number that partners share, and nobody else.
    pub fn side(&self, seat: Seat) -> usize {
        self.team(seat).unwrap_or(seat)
    }

    /// Whether it is one against one. Only then does a clock forfeit.
    pub fn is_duel(&self) -> bool {
        self.seats() == 2 && self.side(0) != self.side(1)
    }

    /// A match needs a person who is there, and two sides if it had them.
    pub fn can_go_on(&self) -> bool {
        let is_there = |seat: Seat| !self.players[seat].is_played_by_bot();
        self.sides_in() >= self.sides().len().min(2) && (0..self.seats()).any(is_there)
    }

    /// The place that a seat would get by resigning now, unless that would end the match.
    pub fn place_if_others_play_on(&self, seat: Seat, now: Time) -> Option<usize> {
        let mut after = self.clone();
        after.players[seat].leave(Departure::Resignation, now);
        let place = if after.is_in(self.side(seat)) { self.last_place() } else { self.sides_in() };
        after.can_go_on().then_some(place)
    }

    /// Ends the match with a result. Whoever is away has then left. Without an `outcome` of the
    /// game's, the sides that are still in draw, and a side with no opponent loses.
    pub(super) fn conclude(&mut self, outcome: Option<Outcome>, reason: Reason, at: Time) {
        for player in self.players.iter_mut().filter(|player| player.is_away()) {
            player.leave(Departure::Timeout, at);
        }
        let sides: Vec<usize> = self.sides().into_iter().collect();
        let outcome = outcome.unwrap_or_else(|| match sides.len() {
            1 => Outcome::all_lose(self.seats()),
            _ => Outcome::draw(self.seats()),
        });
        let ranking = Outcome::by_score(sides.iter().map(|&side| self.merit(side, &outcome)));
        let mut verdict = Verdict { places: Vec::new(), outcomes: Vec::new(), reason };
        for seat in 0..self.seats() {
            let place = ranking.places()[sides.partition_point(|&side| side < self.side(seat))];
            let (place, score) = match self.has_deserted(seat, place) {
                true => (self.last_place(), Score::Loss),
                false => (place, self.score(seat, place, &ranking, &outcome)),
            };
            verdict.places.push(place);
            verdict.outcomes.push(score);
        }
        if !verdict.places.contains(&1) {
            verdict.places.fill(1);
        }
        self.end(Some(verdict), at);
    }

    /// Whoever left takes no share in what their side then did, and nobody wins who resigned.
    fn has_deserted(&self, seat: Seat, place_of_side: usize) -> bool {
        let player = &self.players[seat];
        let has_resigned = player.departure == Some(Departure::Resignation);
        player.has_left()
            && (!self.is_deserted(self.side(seat)) || has_resigned && place_of_side == 1)
    }

    /// How it went for a seat whose side took `place` in the `ranking` of sides.
    fn score(&self, seat: Seat, place: usize, ranking: &Outcome, outcome: &Outcome) -> Score {
        let has_opponents = ranking.places().len() > 1;
        match outcome.all_won() {
            _ if place > 1 || !has_opponents && self.is_deserted(self.side(seat)) => Score::Loss,
            Some(true) => Score::Win,
            Some(false) => Score::Loss,
            None if has_opponents => Score::of_place(place, ranking.places()),
            None => Score::of_place(place, outcome.places()),
        }
    }

    fn merit(&self, side: usize, outcome: &Outcome) -> Merit {
        let is_in = self.is_in(side);
        let gone = || self.members(side).filter(|_| !is_in).map(|seat| &self.players[seat]);
        let places = self.members(side).map(|seat| Reverse(outcome.places()[seat]));
        Merit {
            is_in,
            left_at: gone().filter_map(|player| player.left_at).max(),
            away_since: gone().filter_map(|player| player.away_since).max(),
            by_game: places.max().filter(|_| !self.is_deserted(side)),
        }
    }

    fn last_place(&self) -> usize {
        self.sides().len().max(2)
    }

    fn sides(&self) -> BTreeSet<usize> {
        (0..self.seats()).map(|seat| self.side(seat)).collect()
    }

    fn sides_in(&self) -> usize {
        self.sides().into_iter().filter(|&side| self.is_in(side)).count()
    }

    fn members(&self, side: usize) -> impl Iterator<Item = Seat> {
        (0..self.seats()).filter(move |&seat| self.side(seat) == side)
    }

    fn is_in(&self, side: usize) -> bool {
        !self.is_deserted(side)
            && self.members(side).any(|seat| self.players[seat].left_at.is_none())
    }

    /// Whether a side had people, and they have all left.
    fn is_deserted(&self, side: usize) -> bool {
        let members = self.members(side).map(|seat| &self.players[seat]);
        let mut people = members.filter(|player| player.occupant != Occupant::Bot).peekable();
        people.peek().is_some() && people.all(Player::has_left)
    }
}

impl Score {
    /// First place is a win if it is not shared, and any other is a loss.
    pub fn of_place(place: usize, places: &[usize]) -> Self {
        match (place, places.iter().filter(|&&place| place == 1).count()) {
            (1, 1) => Self::Win,
            (1, _) => Self::Draw,
            _ => Self::Loss,
        }
    }
}
