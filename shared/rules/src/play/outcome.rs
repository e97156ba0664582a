//! How a match ended.

use super::Seat;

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

    /// The share of the other seats that `seat` beat, where a draw counts half.
    pub(super) fn share(&self, seat: Seat) -> f64 {
        if let Some(all_won) = self.all_won {
            return f64::from(u8::from(all_won));
        }
        let own = self.places[seat];
        let behind = self.places.iter().filter(|&&place| place > own).count();
        let level = self.places.iter().filter(|&&place| place == own).count() - 1;
        (behind as f64 + level as f64 / 2.0) / (self.places.len() - 1).max(1) as f64
    }
}
