//! Who may be paired with whom in a ranked queue, and who comes first.

use chrono::TimeDelta;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::{PlayerId, Time};

/// How long a search lasts unless the caller says, and when its window starts to widen.
pub const USUAL_WAIT: TimeDelta = TimeDelta::seconds(5);

/// The longest search.
pub const LONGEST_WAIT: TimeDelta = TimeDelta::seconds(25);

const FIRST_WINDOW: u32 = 200;
const WIDENING_PER_SECOND: i64 = 20;

/// One player's search for a ranked match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search<Bucket> {
    /// Who is searching.
    pub player: PlayerId,
    /// What they want to play. Only searches of one bucket are paired.
    pub bucket: Bucket,
    /// Their stored rating.
    pub rating: u32,
    /// When they began.
    pub since: Time,
    /// When they give up. Nobody can pick them from then on.
    pub until: Time,
}

impl<Bucket: PartialEq> Search<Bucket> {
    /// How far from this player's rating an opponent's may be.
    pub fn window(&self, now: Time) -> u32 {
        let waited = (now.min(self.until) - self.since).clamp(USUAL_WAIT, LONGEST_WAIT);
        let widened = (waited - USUAL_WAIT).num_milliseconds() * WIDENING_PER_SECOND / 1000;
        FIRST_WINDOW + widened as u32
    }

    /// Whether this player may pick `other` as their opponent.
    pub fn may_pick(&self, other: &Self, now: Time) -> bool {
        other.player != self.player
            && other.bucket == self.bucket
            && now < other.until
            && self.gap(other) <= self.window(now).min(other.window(now))
    }

    /// The opponent to try first: the closest rating, then the longest waiting.
    pub fn best<'a>(&self, others: &'a [Self], now: Time) -> Option<&'a Self> {
        let eligible = others.iter().filter(|other| self.may_pick(other, now));
        eligible.min_by_key(|other| (self.gap(other), other.since))
    }

    /// The opponent to try after losing a race, when the best one is what a crowd is chasing.
    pub fn any<'a>(&self, others: &'a [Self], now: Time, rng: &mut impl Rng) -> Option<&'a Self> {
        let eligible: Vec<_> = others.iter().filter(|other| self.may_pick(other, now)).collect();
        eligible.choose(rng).copied()
    }

    fn gap(&self, other: &Self) -> u32 {
        self.rating.abs_diff(other.rating)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    fn at(seconds: i64) -> Time {
        Time::UNIX_EPOCH + TimeDelta::seconds(seconds)
    }

    fn search(name: &str, rating: u32, since: i64) -> Search<&'static str> {
        let player = PlayerId::new(name);
        Search { player, bucket: "easy", rating, since: at(since), until: at(since + 25) }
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
        assert_eq!(ann.best(&others, at(0)), None);
    }

    #[test]
    fn the_closest_comes_first_and_then_the_longest_waiting() {
        let others = [search("far", 1100, 0), search("new", 1010, 2), search("old", 990, 1)];
        assert_eq!(search("ann", 1000, 3).best(&others, at(3)), Some(&others[2]));
    }

    #[test]
    fn after_a_lost_race_anyone_eligible_may_be_picked() {
        let others = [search("bo", 1000, 0), search("cy", 1200, 0), search("di", 1500, 0)];
        let (ann, mut rng) = (search("ann", 1000, 0), StdRng::seed_from_u64(1));
        let picked: BTreeSet<_> =
            (0..50).map(|_| ann.any(&others, at(0), &mut rng).unwrap().player.as_str()).collect();
        assert_eq!(picked, BTreeSet::from(["bo", "cy"]));
    }
}
