//! How a match ended.

use std::cmp::Ordering;

use super::{Seat, Terms};

/// A place for each seat, from 1. Seats that drew share a place, and the next is left out: 1, 1, 3.
/// Partners have the same one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    places: Vec<usize>,
    /// Whether everyone won, if they all won or all lost.
    all_won: Option<bool>,
}

impl Outcome {
    /// Takes a score for each seat, which in a game with teams is its team's. The highest comes first.
    /// A match with no opponents ends in [`Outcome::all_win`] or [`Outcome::all_lose`] instead.
    pub fn by_score<S: Ord>(scores: impl IntoIterator<Item = S>) -> Self {
        let scores: Vec<S> = scores.into_iter().collect();
        let place = |own| 1 + scores.iter().filter(|&other| other > own).count();
        Self { places: scores.iter().map(place).collect(), all_won: None }
    }

    /// One of `seats` wins, and the others share second place.
    pub fn win(winner: Seat, seats: usize) -> Self {
        Self::by_score((0..seats).map(|seat| seat == winner))
    }

    /// All `seats` share first place.
    pub fn draw(seats: usize) -> Self {
        Self { places: vec![1; seats], all_won: None }
    }

    /// A co-operative or solo game is won.
    pub fn all_win(seats: usize) -> Self {
        Self { all_won: Some(true), ..Self::draw(seats) }
    }

    /// A co-operative or solo game is lost.
    pub fn all_lose(seats: usize) -> Self {
        Self { all_won: Some(false), ..Self::draw(seats) }
    }

    /// The places, by seat.
    pub fn places(&self) -> &[usize] {
        &self.places
    }

    /// Whether everyone won, if they all won or all lost.
    pub(super) fn all_won(&self) -> Option<bool> {
        self.all_won
    }

    /// The share of its opponents that `seat` beat, where a draw counts half.
    pub(super) fn share(&self, seat: Seat, terms: Option<&Terms>) -> f64 {
        if let Some(all_won) = self.all_won {
            return f64::from(u8::from(all_won));
        }
        let mut points = 0.0;
        let mut opponents = 0.0;
        for (other, place) in self.places.iter().enumerate() {
            points += match place.cmp(&self.places[seat]) {
                Ordering::Equal if other == seat => continue,
                Ordering::Equal if terms.is_some_and(|it| it.are_partners(seat, other)) => continue,
                Ordering::Equal => 0.5,
                Ordering::Greater => 1.0,
                Ordering::Less => 0.0,
            };
            opponents += 1.0;
        }
        if opponents > 0.0 { points / opponents } else { 0.5 }
    }
}
