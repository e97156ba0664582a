use chrono::TimeDelta;
use chrono::serde::{ts_milliseconds, ts_milliseconds_option};
use serde::{Deserialize, Serialize};

use super::{EndReason, Position, Puzzle, Seat, WhenBothOut};
use crate::Time;

const TURN_LIMIT: TimeDelta = TimeDelta::hours(5);

/// One player's chance to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// Starts at 1, and rises with every move and every timeout.
    pub number: u32,
    /// Whose it is.
    pub seat: Seat,
    /// When it began; after a pause, when its clock started.
    #[serde(with = "ts_milliseconds")]
    pub started_at: Time,
    /// When it lapses. The clock does not run while its player has no flips.
    #[serde(with = "ts_milliseconds_option")]
    pub expires_at: Option<Time>,
    /// The first card of the move, if the player has turned it over already.
    pub(super) pending: Option<Position>,
    /// Whether the partner let the turn before this one lapse.
    pub(super) follows_lapse: bool,
}

/// A call to a player to come and move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reminder {
    /// The turn that came to them.
    pub turn_number: u32,
    /// When it did.
    #[serde(with = "ts_milliseconds")]
    pub at: Time,
}

impl Turn {
    pub(super) fn first(now: Time) -> Self {
        Self { expires_at: Some(now + TURN_LIMIT), ..Self::waiting(1, Seat::First, now) }
    }

    fn waiting(number: u32, seat: Seat, at: Time) -> Self {
        Self { number, seat, started_at: at, expires_at: None, pending: None, follows_lapse: false }
    }
}

impl Puzzle {
    /// Closes the turn and offers the next to `preferred`, or failing that to whoever has flips.
    pub(super) fn pass_turn(&mut self, preferred: Seat, at: Time) {
        let previous = self.turn.seat;
        let able = [preferred, preferred.partner()]
            .into_iter()
            .find(|&seat| self.allowances[seat].covers_a_move());
        // If both are out, the partner ran out earlier, and so recharges first.
        self.turn = Turn::waiting(self.turn.number + 1, able.unwrap_or(previous.partner()), at);

        match (able, self.options.when_both_out) {
            (Some(seat), _) if seat == previous => self.start_turn_clock(at),
            (Some(_), _) => self.call_to_play(at),
            (None, WhenBothOut::End) => self.end(EndReason::OutOfFlips, at),
            (None, WhenBothOut::Wait) => {}
        }
    }

    /// Starts the clock of a player who may not be looking, and reminds them unless they have
    /// had a reminder since the latest move.
    pub(super) fn call_to_play(&mut self, at: Time) {
        self.start_turn_clock(at);
        self.reminders[self.turn.seat]
            .get_or_insert(Reminder { turn_number: self.turn.number, at });
    }

    fn start_turn_clock(&mut self, at: Time) {
        self.turn.started_at = at;
        self.turn.expires_at = Some(at + TURN_LIMIT);
    }
}
