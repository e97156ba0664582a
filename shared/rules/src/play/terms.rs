//! Who can play a game, and how.

use std::ops::RangeInclusive;

use super::Clock;

/// A player's place at the table, from 0.
pub type Seat = usize;

const MOST_SEATS: usize = 8;

/// How many seats a match of any game may have.
pub const SEATS: RangeInclusive<usize> = 1..=MOST_SEATS;

/// What a game allows, with some settings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// How many can play, within [`SEATS`].
    pub seats: RangeInclusive<usize>,
    /// The clock of a ranked match, and of any other unless its host chooses one.
    pub clock: Clock,
    /// By seat.
    teams: Option<[usize; MOST_SEATS]>,
    allows_ranked: bool,
    pub(super) is_log_open: bool,
}

impl Terms {
    /// Terms for this many players, with a minute a turn, and ranked play if they are opponents.
    pub const fn seats(seats: RangeInclusive<usize>) -> Self {
        let clock = Clock::per_turn(60);
        Self { seats, clock, teams: None, allows_ranked: true, is_log_open: false }
    }

    /// The same terms with another clock.
    pub const fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// The same terms in teams, which count from 0. The list gives each seat's, and repeats: with
    /// `&[0, 1]`, seats 0 and 2 play 1 and 3.
    ///
    /// # Panics
    /// If the list is empty.
    pub const fn teams(self, of_seats: &[usize]) -> Self {
        assert!(!of_seats.is_empty(), "`teams` needs the team of seat 0 at least");
        let mut teams = [0; MOST_SEATS];
        let mut seat = 0;
        while seat < MOST_SEATS {
            teams[seat] = of_seats[seat % of_seats.len()];
            seat += 1;
        }
        Self { teams: Some(teams), ..self }
    }

    /// The same terms with everyone in one team, which wins or loses together.
    pub const fn cooperative(self) -> Self {
        self.teams(&[0])
    }

    /// The same terms with no ranked queue, and so no ratings.
    pub const fn unranked(self) -> Self {
        Self { allows_ranked: false, ..self }
    }

    /// The same terms for a game whose actions are no secret, so that everyone sees them in the log at once.
    pub const fn open_log(self) -> Self {
        Self { is_log_open: true, ..self }
    }

    /// A seat's team, in a game that has teams.
    pub fn team(&self, seat: Seat) -> Option<usize> {
        self.teams?.get(seat).copied()
    }

    /// Whether players can search for a ranked match.
    pub fn is_ranked(&self) -> bool {
        self.ranked_seats().next().is_some()
    }

    /// The sizes that a ranked match can have, from the smallest: those at which there are opponents.
    pub fn ranked_seats(&self) -> impl Iterator<Item = usize> {
        self.seats.clone().filter(|&seats| self.allows_ranked && self.has_opponents(seats))
    }

    /// Whether a match of this size has more than one side.
    pub(super) fn has_opponents(&self, seats: usize) -> bool {
        (1..seats).any(|seat| !self.are_partners(0, seat))
    }

    /// Whether two seats are on one side, as a seat is with itself.
    pub(super) fn are_partners(&self, one: Seat, other: Seat) -> bool {
        one == other || (self.teams.is_some() && self.team(one) == self.team(other))
    }

    pub(super) fn can_be_met(&self) -> bool {
        let (fewest, most) = (self.seats.start(), self.seats.end());
        fewest <= most && SEATS.contains(fewest) && SEATS.contains(most)
    }
}
