//! What players, operators and time do to a match.

use chrono::TimeDelta;
use serde_json::Value;

use super::{Match, MatchError, Occupant, Rules, Status, referee::Referee, rules::Result};
use crate::{
    Time,
    play::{CLOCK_SECONDS, MOST_ACTION_BYTES, Seat},
};

/// What a player has who returns to an empty bank.
const SHORTEST_TURN: TimeDelta = TimeDelta::seconds(*CLOCK_SECONDS.start() as i64);

impl Match {
    /// Plays out all that fell due up to `now`, each thing at its own time. Call it before any
    /// command that takes the rules.
    pub fn catch_up(&mut self, rules: &Rules, now: Time) -> Result<()> {
        if !self.is_due(now) {
            return Ok(());
        }
        if self.status() == Status::Lobby {
            self.catch_up_lobby(now);
            return Ok(());
        }
        Referee::run(self, rules, None, now, |_| Ok(()))
    }

    /// Marks the long turns that are near their end as reminded. No view shows that, so the version
    /// stays. A match that is behind must catch up first, since that may end those turns.
    pub fn remind(&mut self, now: Time) {
        if self.is_due(now) {
            return;
        }
        for player in &mut self.players {
            if player.reminder_window().is_some_and(|window| window.contains(&now))
                && let Some(turn) = &mut player.turn
            {
                turn.is_reminded = true;
            }
        }
    }

    /// Plays the seat's action number `n`, from 0, and the bots' replies. The same action under the
    /// same `n` again changes nothing.
    pub fn act(
        &mut self,
        rules: &Rules,
        seat: Seat,
        n: usize,
        action: &Value,
        now: Time,
    ) -> Result<()> {
        let text = action.to_string();
        let player = &self.players[seat];
        if self.is_repeat(seat, n, &text) {
            Ok(())
        } else if text.len() > MOST_ACTION_BYTES {
            Err(MatchError::ActionTooLarge)
        } else if self.status() != Status::Active || player.left_at.is_some() {
            Err(MatchError::NotActive)
        } else if player.is_away() {
            Err(MatchError::Away)
        } else if n != player.tally.actions {
            Err(MatchError::StaleTurn(player.tally.actions))
        } else {
            Referee::run(self, rules, Some(seat), now, |it| it.take(seat, action, now))
        }
    }

    /// Gives a player who is away their seat back. For one who is there, it changes nothing.
    pub fn come_back(&mut self, seat: Seat, now: Time) -> Result<()> {
        let player = &mut self.players[seat];
        if player.left_at.is_some() {
            return Err(MatchError::NotActive);
        }
        if player.away_since.take().is_some() {
            player.set_clock(self.clock.next_turn(SHORTEST_TURN, false));
            player.restart_turn(now);
            player.tally.missed = 0;
            self.version += 1;
        }
        Ok(())
    }

    /// Has a seat resign, leave its lobby or, as the host, close it. That takes effect, as of `now`,
    /// when the match next catches up, so code without the game's rules can call it.
    pub fn dismiss(&mut self, seat: Seat, now: Time) {
        if self.is_still_in(seat) {
            self.players[seat].leaves_at.get_or_insert(now);
        }
    }

    /// Dismisses a seat, and keeps nothing of who had it.
    pub fn forget(&mut self, seat: Seat, name: &str, now: Time) {
        self.dismiss(seat, now);
        self.players[seat].occupant = Occupant::Deleted;
        self.rematch_offers.clear();
        name.clone_into(&mut self.players[seat].name);
        self.version += 1;
    }

    /// Gives a seat another name.
    pub fn rename(&mut self, seat: Seat, name: &str) {
        if self.players[seat].name != name {
            name.clone_into(&mut self.players[seat].name);
            self.version += 1;
        }
    }

    /// Ends the match with no result, unless it is over.
    pub fn abandon(&mut self, now: Time) {
        if !self.is_over() {
            self.end(None, now);
        }
    }
}
