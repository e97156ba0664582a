//! The events that a change to a match gives rise to.

use parlor_platform::Result;
use parlor_platform::store::Change;
use parlor_rules::sudoku::Game;

use super::stored::StoredMatch;
use super::wire::names;
use crate::events::{Event, What};

/// The events of one write to the Sudoku table.
pub fn changed(change: &Change) -> Result<Vec<Event>> {
    let old = change.before::<StoredMatch>()?;
    Ok(change.after()?.map(|new| events(old.as_ref(), &new)).unwrap_or_default())
}

/// The events of a match going from `old` to `new`.
pub fn events(old: Option<&StoredMatch>, new: &StoredMatch) -> Vec<Event> {
    let (id, duel) = (&new.id, &new.duel);
    let (before, after) = (old.and_then(|old| old.duel.game()), duel.game());
    let players = || duel.humans().map(|(_, uid)| uid.clone()).collect();
    let mut events = Vec::new();

    if before.is_none() && after.is_some() {
        let what = What::MatchStarted {
            match_id: id.clone(),
            match_type: names::match_type(duel).to_owned(),
            difficulty: duel.difficulty.to_string(),
            players: players(),
        };
        events.push(Event { id: format!("match.started:{id}"), what });
    }
    if let (None, Some(verdict)) = (before.and_then(Game::verdict), after.and_then(Game::verdict)) {
        let what = What::MatchFinished {
            match_id: id.clone(),
            players: players(),
            winner_id: verdict.winner.and_then(|seat| duel.player(seat)?.id.clone()),
            draw: verdict.winner.is_none(),
            reason: names::reason(verdict.reason).to_owned(),
        };
        events.push(Event { id: format!("match.finished:{id}"), what });
    }
    events
}
