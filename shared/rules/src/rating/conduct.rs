//! Results that honest play does not give, in any game: repeated forfeits, and not showing up.

use chrono::TimeDelta;

use crate::Time;

/// How long a walkover or a missed match is held against anyone.
pub const CONDUCT_WINDOW: TimeDelta = TimeDelta::days(1);

/// This many walkovers between two players within [`CONDUCT_WINDOW`] are too many.
const TOO_MANY_WALKOVERS: usize = 3;
const MOVES_OF_A_REAL_ATTEMPT: usize = 5;

const FORGIVEN_NO_SHOWS: usize = 2;
const FIRST_WAIT: TimeDelta = TimeDelta::minutes(2);
const LONGEST_WAIT: TimeDelta = TimeDelta::hours(1);

/// Whether a forfeit is a walkover, given the `moves` that its loser made. Friends may give up as
/// early as they like, once they have begun.
pub fn is_walkover(moves: usize, is_ranked: bool) -> bool {
    moves < if is_ranked { MOVES_OF_A_REAL_ATTEMPT } else { 1 }
}

/// Whether the walkover `at` makes too many, given the times of all between its players, itself
/// included, rising. They may be judged in any order, so it need not be the last.
pub fn is_walkover_too_many(at: Time, all: &[Time]) -> bool {
    all.windows(TOO_MANY_WALKOVERS)
        .any(|run| run.contains(&at) && run[TOO_MANY_WALKOVERS - 1] - run[0] < CONDUCT_WINDOW)
}

/// Whether so many `no_shows` within [`CONDUCT_WINDOW`] leave none to be forgiven.
pub fn has_used_up_no_shows(no_shows: usize) -> bool {
    no_shows >= FORGIVEN_NO_SHOWS
}

/// How long a player waits to search again, after the last of `no_shows` within [`CONDUCT_WINDOW`].
pub fn wait_after(no_shows: usize) -> TimeDelta {
    match no_shows.checked_sub(FORGIVEN_NO_SHOWS + 1) {
        Some(doublings) => LONGEST_WAIT.min(FIRST_WAIT * (1 << doublings.min(8))),
        None => TimeDelta::zero(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_walkovers_are_too_many_only_within_a_day() {
        let hour = |hours: i64| Time::UNIX_EPOCH + TimeDelta::hours(hours);

        assert!(!is_walkover_too_many(hour(1), &[0, 1].map(hour)));
        assert!(is_walkover_too_many(hour(23), &[0, 1, 23].map(hour)));
        assert!(is_walkover_too_many(hour(1), &[0, 1, 23].map(hour)), "judged out of order");
        assert!(!is_walkover_too_many(hour(24), &[0, 1, 24].map(hour)));
        assert!(!is_walkover_too_many(hour(30), &[0, 1, 2, 30].map(hour)));
    }

    #[test]
    fn the_wait_doubles_from_the_third_no_show_up_to_an_hour() {
        let minutes = [0, 2, 3, 4, 5, 7, 8, 500].map(|count| wait_after(count).num_minutes());

        assert_eq!(minutes, [0, 0, 2, 4, 8, 32, 60, 60]);
    }
}
