//! The events that a write of a couple or a puzzle stands for.

use std::ops::Not;

use parlor_core::events::entry;
use parlor_platform::{Result, bus::Entry, store::Change};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::stored::{Couple, StoredPuzzle};
use crate::rules::{Puzzle, Seat};

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub(crate) enum MemoryEvent {
    #[serde(rename = "couple.formed")]
    CoupleFormed { couple_id: String, players: [PlayerId; 2] },
    #[serde(rename = "couple.ended")]
    CoupleEnded { couple_id: String, players: [PlayerId; 2] },
    /// It became `uid`'s turn, and they should be told.
    #[serde(rename = "puzzle.turn")]
    Turn {
        couple_id: String,
        puzzle_id: String,
        uid: PlayerId,
        partner_id: PlayerId,
        /// Whether it came with the deal, and so before anyone had moved.
        #[serde(default, skip_serializing_if = "Not::not")]
        dealt: bool,
        /// The events of release 0.2.0 lack it.
        #[serde(flatten)]
        turn: Option<TimedTurn>,
    },
    /// `uid`'s turn is near its end.
    #[serde(rename = "puzzle.reminder")]
    Reminder {
        couple_id: String,
        puzzle_id: String,
        uid: PlayerId,
        partner_id: PlayerId,
        #[serde(flatten)]
        turn: TimedTurn,
    },
    /// `uid`'s turn ran out.
    #[serde(rename = "puzzle.lapsed")]
    Lapsed {
        couple_id: String,
        puzzle_id: String,
        uid: PlayerId,
        partner_id: PlayerId,
        cost_flips: bool,
    },
    /// A puzzle ended. `winner_id` is null after a tie.
    #[serde(rename = "puzzle.completed")]
    Completed {
        couple_id: String,
        puzzle_id: String,
        players: Vec<PlayerId>,
        winner_id: Option<PlayerId>,
        love_points: u32,
    },
}

/// The turn that a player is called to.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TimedTurn {
    pub turn_number: u32,
    pub deadline: Time,
}

impl MemoryEvent {
    pub(crate) fn turn(&self) -> Option<TimedTurn> {
        match *self {
            Self::Turn { turn, .. } => turn,
            Self::Reminder { turn, .. } => Some(turn),
            _ => None,
        }
    }
}

impl TimedTurn {
    fn current(puzzle: &Puzzle) -> Self {
        let turn = puzzle.turn();
        Self { turn_number: turn.number, deadline: puzzle.turn_deadline(turn.started_at) }
    }

    /// The turn that `seat` was last called to, which may have lapsed in the same write.
    fn of_call(puzzle: &Puzzle, seat: Seat) -> Self {
        match puzzle.reminder(seat) {
            Some(call) => {
                Self { turn_number: call.turn_number, deadline: puzzle.turn_deadline(call.at) }
            }
            None => Self::current(puzzle),
        }
    }
}

/// All that one record of the Memory stream puts on the bus.
pub(super) fn entries(change: &Change, time: Time) -> Result<Vec<Entry>> {
    if let Some(couple) = change.after()? {
        return Ok(Vec::from_iter(couple_entry(change.before()?, couple, time)?));
    }
    let Some(new) = change.after::<StoredPuzzle>()? else { return Ok(Vec::new()) };
    let old = change.before::<StoredPuzzle>()?;
    let mut entries = turn_entries(old.as_ref(), &new, time)?;
    entries.extend(completed_entry(old.as_ref(), &new, time)?);
    if let Some(old) = old {
        entries.extend(lapse_entries(&old, &new, time)?);
        entries.extend(reminder_entry(&old, &new, time)?);
    }
    Ok(entries)
}

/// One write can cover days, and then holds a call for each partner.
fn turn_entries(old: Option<&StoredPuzzle>, new: &StoredPuzzle, time: Time) -> Result<Vec<Entry>> {
    let StoredPuzzle { couple_id, deal_id, puzzle, .. } = new;
    let dealt = old.is_none();
    let entries = Seat::BOTH.into_iter().filter_map(|seat| {
        let earlier = old.and_then(|old| old.puzzle.reminder(seat));
        let reminder = puzzle.reminder(seat).filter(|&reminder| Some(reminder) != earlier);
        let was_dealt_first_turn =
            dealt && puzzle.current() == Some(seat) && new.dealt_by == Some(seat.partner());
        let turn_number = (reminder.map(|reminder| reminder.turn_number))
            .or(was_dealt_first_turn.then_some(puzzle.turn().number))?;
        let turn = MemoryEvent::Turn {
            couple_id: couple_id.clone(),
            puzzle_id: puzzle.id().to_string(),
            uid: puzzle.player(seat).clone(),
            partner_id: puzzle.player(seat.partner()).clone(),
            dealt,
            turn: Some(TimedTurn::of_call(puzzle, seat)),
        };
        Some(entry(format!("puzzle.turn:{deal_id}:{turn_number}"), time, turn))
    });
    entries.collect()
}

fn completed_entry(
    old: Option<&StoredPuzzle>,
    new: &StoredPuzzle,
    time: Time,
) -> Result<Option<Entry>> {
    let StoredPuzzle { couple_id, deal_id, puzzle, .. } = new;
    let was_active = old.is_none_or(|old| old.puzzle.ending().is_none());
    let Some(love_points) = puzzle.love_points().filter(|_| was_active) else { return Ok(None) };
    let completed = MemoryEvent::Completed {
        couple_id: couple_id.clone(),
        puzzle_id: puzzle.id().to_string(),
        players: Seat::BOTH.map(|seat| puzzle.player(seat).clone()).into(),
        winner_id: puzzle.winner().map(|seat| puzzle.player(seat).clone()),
        love_points,
    };
    entry(format!("puzzle.completed:{deal_id}"), time, completed).map(Some)
}

fn reminder_entry(old: &StoredPuzzle, new: &StoredPuzzle, time: Time) -> Result<Option<Entry>> {
    let StoredPuzzle { couple_id, deal_id, puzzle, .. } = new;
    let Some(number) = new.reminded_turn().filter(|&it| old.reminded_turn() != Some(it)) else {
        return Ok(None);
    };
    let seat = puzzle.turn().seat;
    let reminder = MemoryEvent::Reminder {
        couple_id: couple_id.clone(),
        puzzle_id: puzzle.id().to_string(),
        uid: puzzle.player(seat).clone(),
        partner_id: puzzle.player(seat.partner()).clone(),
        turn: TimedTurn::current(puzzle),
    };
    entry(format!("puzzle.reminder:{deal_id}:{number}"), time, reminder).map(Some)
}

fn couple_entry(old: Option<Couple>, new: Couple, time: Time) -> Result<Option<Entry>> {
    // An operator may import another couple under the id of one that has ended.
    let id = format!("{}:{}", new.id, time.timestamp_millis());
    let Couple { id: couple_id, players, parted_at, .. } = new;
    let (name, event) = match (old.map(|old| old.parted_at), parted_at) {
        (None, None) => ("formed", MemoryEvent::CoupleFormed { couple_id, players }),
        (Some(None), Some(_)) => ("ended", MemoryEvent::CoupleEnded { couple_id, players }),
        _ => return Ok(None),
    };
    entry(format!("couple.{name}:{id}"), time, event).map(Some)
}

fn lapse_entries(old: &StoredPuzzle, new: &StoredPuzzle, time: Time) -> Result<Vec<Entry>> {
    let StoredPuzzle { couple_id, deal_id, puzzle, .. } = new;
    // The write is stamped a moment after the puzzle was advanced.
    let lapses = old.puzzle.lapses_until(time).into_iter().filter(|lapse| {
        let was_played = puzzle.moves().iter().any(|made| made.turn_number == lapse.turn_number);
        lapse.turn_number < puzzle.turn().number && !was_played
    });
    let entries = lapses.map(|lapse| {
        let lapsed = MemoryEvent::Lapsed {
            couple_id: couple_id.clone(),
            puzzle_id: puzzle.id().to_string(),
            uid: puzzle.player(lapse.seat).clone(),
            partner_id: puzzle.player(lapse.seat.partner()).clone(),
            cost_flips: lapse.costs_flips,
        };
        entry(format!("puzzle.lapsed:{deal_id}:{}", lapse.turn_number), lapse.at, lapsed)
    });
    entries.collect()
}
