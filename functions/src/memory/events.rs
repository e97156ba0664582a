//! The events that a write of a puzzle stands for.

use parlor_platform::{Result, store::Change};
use parlor_rules::memory::Seat;

use super::StoredPuzzle;
use crate::events::{Event, What};

/// The events of a change in the Memory table.
pub fn changed(change: &Change) -> Result<Vec<Event>> {
    let Some(new) = change.after::<StoredPuzzle>()? else {
        return Ok(Vec::new());
    };
    Ok(events(change.before()?.as_ref(), &new))
}

/// The reminders and the ending that `new` has and `old` had not. One write can cover days, and
/// then holds a reminder for each partner.
pub fn events(old: Option<&StoredPuzzle>, new: &StoredPuzzle) -> Vec<Event> {
    let StoredPuzzle { couple_id, deal_id, puzzle, .. } = new;
    let old = old.map(|old| &old.puzzle);

    let turns = Seat::BOTH.into_iter().filter_map(|seat| {
        let earlier = old.and_then(|old| old.reminder(seat));
        let reminder = puzzle.reminder(seat).filter(|&reminder| Some(reminder) != earlier)?;
        Some(Event {
            id: format!("puzzle.turn:{deal_id}:{}", reminder.turn_number),
            what: What::PuzzleTurn {
                couple_id: couple_id.clone(),
                puzzle_id: puzzle.id().to_string(),
                uid: puzzle.player(seat).clone(),
                partner_id: puzzle.player(seat.partner()).clone(),
            },
        })
    });
    let was_active = old.is_none_or(|old| old.ending().is_none());
    let ending = puzzle.love_points().filter(|_| was_active).map(|love_points| Event {
        id: format!("puzzle.completed:{deal_id}"),
        what: What::PuzzleCompleted {
            couple_id: couple_id.clone(),
            puzzle_id: puzzle.id().to_string(),
            players: Seat::BOTH.map(|seat| puzzle.player(seat).clone()).into(),
            winner_id: puzzle.winner().map(|seat| puzzle.player(seat).clone()),
            love_points,
        },
    });
    turns.chain(ending).collect()
}
