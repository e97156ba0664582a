//! What happens to a puzzle when nobody does anything.

use std::ops::Range;

use chrono::TimeDelta;
use parlor_rules::{Time, long_turn};

use super::{Allowance, EndReason, Lapse, Puzzle, Seat, turn::TURN_LIMIT};

#[derive(Clone, Copy)]
enum TimedEvent {
    Expiry,
    Recharge(Seat),
    Lapse,
}

impl Puzzle {
    /// Plays out every recharge, timeout and expiry up to `now`, each at the time it fell due.
    ///
    /// Advancing in several steps gives the same puzzle as advancing in one.
    pub fn advance(&mut self, now: Time) {
        while let Some((at, event)) = self.next_event().filter(|(at, _)| *at <= now) {
            match event {
                TimedEvent::Expiry => self.end(EndReason::Expired, at),
                TimedEvent::Recharge(seat) => self.recharge(seat, at),
                TimedEvent::Lapse => self.lapse(at),
            }
            self.mark_changed(at);
        }
    }

    /// When the puzzle will next change by itself. Never, once it has ended.
    pub(crate) fn refresh_at(&self) -> Option<Time> {
        self.next_event().map(|(at, _)| at)
    }

    /// When the puzzle must next be advanced even if nobody looks: for a reminder, or to end it.
    ///
    /// Once both players have been reminded, their turns go on lapsing but nobody is told. Any
    /// later read works those out, so a forgotten puzzle costs nothing until it expires.
    pub fn next_deadline(&self) -> Option<Time> {
        let seat = self.current()?;
        let reminder_owed = self.reminders.0.contains(&None);
        let handover = self.turn.expires_at.or(self.allowances[seat].resets_at);
        handover.filter(|_| reminder_owed).into_iter().chain([self.expires_at()]).min()
    }

    /// How the turn under way will lapse, if that is news to its player.
    pub(crate) fn coming_lapse(&self) -> Option<Lapse> {
        let (turn, at) = (self.turn, self.turn.expires_at.filter(|&at| at < self.expires_at())?);
        self.is_end_of_turn_news().then_some(Lapse {
            seat: turn.seat,
            turn_number: turn.number,
            at,
            costs_flips: turn.pending.is_some(),
        })
    }

    /// When a turn whose clock starts at `start` runs out, or else the puzzle does.
    pub(crate) fn turn_deadline(&self, start: Time) -> Time {
        (start + TURN_LIMIT).min(self.expires_at())
    }

    /// When the current player may be told that their turn is about to run out, if that is news.
    pub(crate) fn reminder_window(&self) -> Option<Range<Time>> {
        let start = self.turn.started_at;
        let is_running = self.turn.expires_at.is_some();
        long_turn::reminder_window(start, self.turn_deadline(start))
            .filter(|_| is_running && self.is_end_of_turn_news())
    }

    /// Whether running out would cost the player flips, or be one of the first two lapses since the
    /// latest move. A forgotten puzzle nags nobody.
    fn is_end_of_turn_news(&self) -> bool {
        let latest_move = self.moves.last().map_or(0, |made| made.turn_number);
        self.turn.pending.is_some() || self.turn.number <= latest_move + 2
    }

    /// The [coming lapses](Self::coming_lapse) that advancing to `now` would bring about.
    pub(crate) fn lapses_until(&self, now: Time) -> Vec<Lapse> {
        let (mut puzzle, mut lapses) = (self.clone(), Vec::new());
        while let Some(at) = puzzle.refresh_at().filter(|&at| at <= now) {
            lapses.extend(puzzle.coming_lapse().filter(|lapse| lapse.at == at));
            puzzle.advance(at);
        }
        lapses
    }

    /// Has the flips that are used up come back within `wait`, if they would take longer.
    pub(crate) fn recharge_within(&mut self, wait: TimeDelta, now: Time) {
        let before = self.allowances;
        self.allowances.0.iter_mut().for_each(|allowance| allowance.recharge_by(now + wait));
        if self.allowances != before {
            self.mark_changed(now);
        }
    }

    /// The earliest thing due. Of several at one instant the first listed wins, so that a turn
    /// can lapse to a partner whose flips come back at that very moment.
    fn next_event(&self) -> Option<(Time, TimedEvent)> {
        let seat = self.current()?;
        let recharge = |seat| (self.allowances[seat].resets_at, TimedEvent::Recharge(seat));
        [
            (Some(self.expires_at()), TimedEvent::Expiry),
            recharge(seat),
            recharge(seat.partner()),
            (self.turn.expires_at, TimedEvent::Lapse),
        ]
        .into_iter()
        .filter_map(|(at, event)| Some((at?, event)))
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
