//! Who may sit with whom in a ranked queue, and who comes first.

use chrono::TimeDelta;

use crate::{PlayerId, Time};

/// How long a search lasts unless the caller says, and when its window starts to widen.
pub const USUAL_WAIT: TimeDelta = TimeDelta::seconds(5);

/// The longest search.
pub const LONGEST_WAIT: TimeDelta = TimeDelta::seconds(25);

/// How long past its end a search can still be picked, if it would share a table with bots. Waits
/// that end together would otherwise each end with a table of bots.
const OVERTIME: TimeDelta = TimeDelta::seconds(3);

const FIRST_WINDOW: u32 = 200;
const WIDENING_PER_SECOND: i64 = 20;

/// One player's search for a ranked match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search<Bucket> {
    /// Who is searching.
    pub player: PlayerId,
    /// What they want to play. Only searches of one bucket meet.
    pub bucket: Bucket,
    /// Their stored rating.
    pub rating: u32,
    /// When they began.
    pub since: Time,
    /// When their wait is over.
    pub until: Time,
    /// Whether another player may seat them at a table that bots fill.
    pub shares_bots: bool,
}

impl<Bucket: PartialEq> Search<Bucket> {
    /// From when nobody can pick them.
    pub fn closes_at(&self) -> Time {
        if self.shares_bots { self.until + OVERTIME } else { self.until }
    }

    /// How far from this player's rating an opponent's may be.
    pub fn window(&self, now: Time) -> u32 {
        let waited = (now.min(self.until) - self.since).clamp(USUAL_WAIT, LONGEST_WAIT);
        let widened = (waited - USUAL_WAIT).num_milliseconds() * WIDENING_PER_SECOND / 1000;
        FIRST_WINDOW + widened as u32
    }

    /// Whether this player may pick `other` for their table.
    pub fn may_pick(&self, other: &Self, now: Time) -> bool {
        other.player != self.player
            && other.bucket == self.bucket
            && now < other.closes_at()
            && self.gap(other) <= self.window(now).min(other.window(now))
    }

    /// Those whom this player may pick: the closest rating first, then the longest waiting.
    pub fn candidates<'a>(&self, others: &'a [Self], now: Time) -> Vec<&'a Self> {
        let mut eligible: Vec<_> = others.iter().filter(|it| self.may_pick(it, now)).collect();
        eligible.sort_by_key(|other| (self.gap(other), other.since));
        eligible
    }

    fn gap(&self, other: &Self) -> u32 {
        self.rating.abs_diff(other.rating)
    }
}

/// Up to `most` of the `candidates`, the earlier the better, of whom every two `can_meet`.
///
/// Each is tried as the first in turn, so that one who suits nobody holds up no table. Trying every
/// set would let a web of blocks make the work exponential.
pub fn company<T: Copy>(candidates: &[T], most: usize, can_meet: impl Fn(T, T) -> bool) -> Vec<T> {
    let mut largest = Vec::new();
    for first in 0..candidates.len() {
        let mut chosen = Vec::new();
        for &next in &candidates[first..] {
            if chosen.len() < most && chosen.iter().all(|&other| can_meet(other, next)) {
                chosen.push(next);
            }
        }
        if chosen.len() == most {
            return chosen;
        }
        if chosen.len() > largest.len() {
            largest = chosen;
        }
    }
    largest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(seconds: i64) -> Time {
        Time::UNIX_EPOCH + TimeDelta::seconds(seconds)
    }

    fn search(name: &str, rating: u32, since: i64) -> Search<&'static str> {
        let player = PlayerId::new(name);
        let until = at(since + 25);
        Search { player, bucket: "easy", rating, since: at(since), until, shares_bots: false }
    }

    #[test]
    fn the_window_widens_by_twenty_a_second_after_five() {
        let windows = [-1, 0, 5, 6, 15, 25, 999].map(|now| search("ann", 1000, 0).window(at(now)));
        assert_eq!(windows, [200, 200, 200, 220, 400, 600, 600]);
    }

    #[test]
    fn both_windows_must_admit_the_pair() {
        let (early, late) = (search("ann", 1000, 0), search("bo", 1300, 10));
        assert!(!early.may_pick(&late, at(19)) && !late.may_pick(&early, at(19)));
        assert!(early.may_pick(&late, at(20)) && late.may_pick(&early, at(20)));
    }

    #[test]
    fn nobody_picks_themselves_another_bucket_or_an_expired_search() {
        let ann = search("ann", 1000, 0);
        let others = [
            ann.clone(),
            Search { bucket: "hard", ..search("bo", 1000, 0) },
            search("cy", 1000, -25),
            search("di", 1201, 0),
        ];
        assert!(ann.candidates(&others, at(0)).is_empty());
    }

    #[test]
    fn the_closest_comes_first_and_then_the_longest_waiting() {
        let others = [search("far", 1100, 0), search("new", 1010, 2), search("old", 990, 1)];
        let order = search("ann", 1000, 3).candidates(&others, at(3));
        assert_eq!(order, [&others[2], &others[1], &others[0]]);
    }

    #[test]
    fn whoever_would_share_bots_can_be_picked_for_three_seconds_more() {
        let ann = search("ann", 1000, 0);
        let bo = Search { shares_bots: true, ..search("bo", 1000, 0) };
        assert_eq!([25, 27, 28].map(|now| ann.may_pick(&bo, at(now))), [true, true, false]);
    }

    #[test]
    fn one_who_suits_nobody_else_holds_up_no_table() {
        let is_near = |one: u32, other: u32| one.abs_diff(other) <= 200;
        assert_eq!(company(&[1100, 850, 840, 830, 820], 3, is_near), [850, 840, 830]);
    }

    #[test]
    fn without_enough_for_a_table_the_largest_company_is_chosen() {
        let is_near = |one: u32, other: u32| one.abs_diff(other) <= 200;
        assert_eq!(company(&[1100, 850, 1190, 840, 830], 7, is_near), [850, 840, 830]);
    }
}
