//! What a seat is shown of the game as it stands.

use serde_json::Value;

use super::{
    Match, Rules,
    rules::{Result, State, guarded},
};
use crate::play::Seat;

/// The game as one viewer has it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SeatView {
    /// Null before the start.
    pub state: Value,
    /// What the viewer may do with their turn, if it is theirs.
    pub actions: Vec<Value>,
    /// What else they may do, which uses no turn.
    pub interruptions: Vec<Value>,
    /// What becomes of them if their clock is running and runs out, unless the game plays the turn.
    pub if_late: Option<Lateness>,
}

/// What a clock that runs out does to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lateness {
    /// Their match is over.
    Forfeit,
    /// The bot plays for them until they return.
    Away,
}

impl Match {
    /// What a seat is shown, or with `None` what everyone is.
    pub fn view(&self, rules: &Rules, viewer: Option<Seat>) -> Result<SeatView> {
        let Some(state) = &self.state else { return Ok(SeatView::default()) };
        guarded(|| {
            let game = (rules.open)(state)?;
            let mut seen = SeatView { state: game.view(viewer)?, ..SeatView::default() };
            let is_playing =
                |&seat: &Seat| !self.is_over() && !self.players[seat].is_played_by_bot();
            let Some(seat) = viewer.filter(is_playing) else { return Ok(seen) };
            if self.players[seat].turn.is_some() {
                seen.actions = game.actions(seat)?;
            }
            seen.interruptions = game.interruptions(seat)?;
            seen.interruptions.retain(|action| !seen.actions.contains(action));
            seen.if_late = self.if_late(&*game, seat);
            Ok(seen)
        })
    }

    fn if_late(&self, game: &dyn State, seat: Seat) -> Option<Lateness> {
        self.players[seat].deadline()?;
        // A fault in `on_timeout` must not stop a player who is in time.
        if self.may_miss_turn(seat) && matches!(guarded(|| game.on_timeout(seat)), Ok(Some(_))) {
            return None;
        }
        let is_last_there = self.seats_where(|player| !player.is_played_by_bot()) == [seat];
        Some(if self.is_duel() || is_last_there { Lateness::Forfeit } else { Lateness::Away })
    }
}
