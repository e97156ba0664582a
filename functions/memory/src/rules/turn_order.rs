//! Whose turn comes next, and when its clock starts.

use parlor_rules::Time;

use super::{EndReason, Puzzle, Reminder, Seat, Turn, WhenBothOut, turn::TURN_LIMIT};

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
