//! What happens to a puzzle when nobody does anything.

use super::{Allowance, EndReason, Puzzle, Seat};
use crate::Time;

#[derive(Clone, Copy)]
enum Happening {
    Expiry,
    Recharge(Seat),
    Lapse,
}

impl Puzzle {
    /// Plays out every recharge, timeout and expiry up to `now`, each at the time it fell due.
    ///
    /// Advancing in several steps gives the same puzzle as advancing in one.
    pub fn advance(&mut self, now: Time) {
        while let Some((at, happening)) = self.next_happening().filter(|(at, _)| *at <= now) {
            match happening {
                Happening::Expiry => self.end(EndReason::Expired, at),
                Happening::Recharge(seat) => self.recharge(seat, at),
                Happening::Lapse => self.lapse(at),
            }
            self.mark_changed(at);
        }
    }

    /// When the puzzle will next change by itself. Never, once it has ended.
    pub fn refresh_at(&self) -> Option<Time> {
        self.next_happening().map(|(at, _)| at)
    }

    /// When the puzzle must next be advanced even if nobody looks: for a reminder, or to end it.
    ///
    /// Once both players have been reminded, their turns go on lapsing but nobody is told. Any
    /// later read works those out, so a forgotten puzzle costs nothing until it expires.
    pub fn next_deadline(&self) -> Option<Time> {
        let seat = self.current()?;
        let reminder_owed = self.reminders.0.contains(&None);
        let handover = self.turn.expires_at.or(self.allowances[seat].resets_at());
        handover.filter(|_| reminder_owed).into_iter().chain([self.expires_at()]).min()
    }

    /// The earliest thing due. Of several at one instant the first listed wins, so that a turn
    /// can lapse to a partner whose flips come back at that very moment.
    fn next_happening(&self) -> Option<(Time, Happening)> {
        let seat = self.current()?;
        let recharge = |seat| (self.allowances[seat].resets_at(), Happening::Recharge(seat));
        [
            (Some(self.expires_at()), Happening::Expiry),
            recharge(seat),
            recharge(seat.partner()),
            (self.turn.expires_at, Happening::Lapse),
        ]
        .into_iter()
        .filter_map(|(at, happening)| Some((at?, happening)))
        .min_by_key(|(at, _)| *at)
    }

    fn recharge(&mut self, seat: Seat, at: Time) {
        self.allowances[seat] = Allowance::FULL;
        let ends_a_pause = seat == self.turn.seat;
        if ends_a_pause {
            self.call_to_play(at);
        }
    }

    fn lapse(&mut self, at: Time) {
        let seat = self.turn.seat;
        // Otherwise a look at one card would be free.
        if self.turn.pending.is_some() {
            self.allowances[seat].pay_for_a_move(at);
        }
        self.pass_turn(seat.partner(), at);
        self.turn.follows_lapse = true;
    }
}
