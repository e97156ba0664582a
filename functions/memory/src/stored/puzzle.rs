//! The stored puzzle.

use parlor_core::area::Counted;
use parlor_platform::{
    Context, Result,
    store::{Key, Query, Record, Table, Tx},
};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

use super::couple::Couple;
use crate::{
    rules::{Puzzle, PuzzleId, Seat},
    tables,
};

/// A puzzle, with what storage has to know about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredPuzzle {
    pub(crate) couple_id: String,
    /// Unlike the puzzle's id, this is never used twice. Events are named after it, and a
    /// request that deals recognises its own work by it.
    pub(crate) deal_id: String,
    /// Only the write that deals is asked for this, so a release that drops it loses nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) dealt_by: Option<Seat>,
    /// The last turn whose player was reminded that it would run out. Release 0.2.0 drops this,
    /// which at worst repeats the reminder.
    #[serde(skip_serializing_if = "Option::is_none")]
    reminded_turn: Option<u32>,
    /// The puzzle's version when it was last saved. Time alone moves the puzzle past it.
    saved_version: u32,
    /// Whether the couple has had its Love Points.
    paid: bool,
    #[serde(with = "parlor_core::packed")]
    pub(crate) puzzle: Puzzle,
}

impl StoredPuzzle {
    /// Wraps a puzzle that has just been dealt.
    pub fn new(couple_id: String, deal_id: String, puzzle: Puzzle) -> Self {
        Self {
            couple_id,
            deal_id,
            dealt_by: None,
            reminded_turn: None,
            saved_version: puzzle.version(),
            paid: false,
            puzzle,
        }
    }

    pub fn key_of(couple_id: &str, id: PuzzleId) -> Key {
        Key::new(Couple::partition(couple_id), id.to_string())
    }

    /// A couple's puzzles as they were last saved, newest first.
    pub(crate) fn of_couple<'a>(ctx: &'a Context, couple_id: &str) -> Query<'a, Self> {
        ctx.query(Couple::partition(couple_id)).prefix("puzzle_").reversed()
    }

    /// Whether time has changed the puzzle since it was saved.
    pub(crate) fn is_behind(&self, now: Time) -> bool {
        self.puzzle.refresh_at().is_some_and(|change| change <= now)
    }

    /// The number of the turn under way, if its player has been reminded that it will run out.
    pub(crate) fn reminded_turn(&self) -> Option<u32> {
        let current = self.puzzle.current().map(|_| self.puzzle.turn().number);
        self.reminded_turn.filter(|&number| Some(number) == current)
    }

    /// The Love Points that the couple has earned here and not had yet.
    pub(crate) fn points_owed(&self) -> Option<u32> {
        self.puzzle.love_points().filter(|&points| points > 0 && !self.paid)
    }

    /// Stages the puzzle, and with an ending its Love Points, so that neither lands without the
    /// other. Returns whether the players have anything new to see.
    ///
    /// Even a timeout that could be worked out again is saved before it is shown. Otherwise a
    /// move from a slower clock could still land, and one version would have two meanings.
    pub(crate) async fn save(&mut self, tx: &Tx) -> Result<bool> {
        if let Some(points) = self.points_owed() {
            if let Some(mut couple) = tx.load::<Couple>(Couple::key_of(&self.couple_id)).await? {
                couple.earn(points);
                tx.put(&couple)?;
            }
            self.paid = true;
        }
        let changed = self.saved_version != self.puzzle.version();
        self.saved_version = self.puzzle.version();
        tx.put(self)?;
        Ok(changed)
    }
}

impl Record for StoredPuzzle {
    const TABLE: Table = tables::MEMORY;
    const KIND: &'static str = "puzzle";

    fn key(&self) -> Key {
        Self::key_of(&self.couple_id, self.puzzle.id())
    }

    fn status(&self) -> Option<&'static str> {
        Some(if self.puzzle.ending().is_some() { "completed" } else { "active" })
    }

    fn lookup_key(&self) -> Option<Key> {
        self.place()
    }

    fn advance(&mut self, now: Time) {
        self.puzzle.advance(now);
        if self.puzzle.reminder_window().is_some_and(|window| window.contains(&now)) {
            self.reminded_turn = Some(self.puzzle.turn().number);
        }
    }

    fn next_deadline(&self) -> Option<Time> {
        match self.puzzle.ending() {
            Some(ending) => self.points_owed().map(|_| ending.at),
            None => {
                let lapse = self.puzzle.coming_lapse().map(|lapse| lapse.at);
                let window =
                    self.puzzle.reminder_window().filter(|_| self.reminded_turn().is_none());
                let reminder = window.map(|window| window.start);
                [self.puzzle.next_deadline(), lapse, reminder].into_iter().flatten().min()
            }
        }
    }
}

/// A puzzle counts once it has ended, since one in the index would pay twice for every move.
impl Counted for StoredPuzzle {
    const FIGURES: &'static [&'static str] = &["gamesPlayed", "puzzles"];

    fn counts(&self) -> Option<(Time, Vec<i64>)> {
        let ending = self.puzzle.ending().filter(|_| !self.puzzle.moves().is_empty())?;
        Some((ending.at, vec![1, 1]))
    }
}
