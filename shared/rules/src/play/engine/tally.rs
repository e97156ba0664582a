//! What a match must know of one seat's entries, however long ago they went to a page.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Entry, EntryKind, Match};
use crate::{Time, play::Seat};

/// Counts of a seat's entries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Its actions, whoever chose them. Its next one carries this number.
    pub actions: usize,
    /// The turns that its own player took. For a bot's seat, that is the bot.
    pub own: usize,
    /// The actions that were played for it because its player was late.
    pub timeouts: usize,
    /// How many of those have come in a row.
    pub missed: usize,
    /// Whether one came before its player had taken a turn.
    pub missed_first: bool,
    /// The number of the entry by which its player left. Any later action is the bot's.
    pub left_after: Option<usize>,
    /// Its interruptions since anybody last took a turn.
    pub(super) interruptions: usize,
    /// Stands for the last action that its player sent.
    last_sent: u32,
}

impl Match {
    /// Adds an entry to the log, and to its seat's tally.
    pub(super) fn record(&mut self, seat: Seat, kind: EntryKind, at: Time, action: String) {
        if matches!(kind, EntryKind::Action | EntryKind::Timeout) {
            self.players.iter_mut().for_each(|player| player.tally.interruptions = 0);
        }
        let tally = &mut self.players[seat].tally;
        match kind {
            EntryKind::Action if tally.left_after.is_none() => {
                tally.own += 1;
                tally.missed = 0;
                tally.last_sent = digest(tally.actions, &action);
            }
            EntryKind::Interruption => {
                tally.interruptions += 1;
                tally.last_sent = digest(tally.actions, &action);
            }
            EntryKind::Timeout => {
                tally.timeouts += 1;
                tally.missed += 1;
                tally.missed_first |= tally.own == 0;
            }
            EntryKind::Departure => tally.left_after = Some(self.log.length() + 1),
            EntryKind::Action => {}
        }
        tally.actions += usize::from(kind != EntryKind::Departure);
        self.log.tail.push(seat, kind, at, action);
    }

    /// The entry of a seat's action number `n`, if the log's tail has it.
    pub fn entry_of(&self, seat: Seat, n: usize) -> Option<&Entry> {
        let later = self.players[seat].tally.actions.checked_sub(n)?.checked_sub(1)?;
        let latest = self.log.tail.since(0).iter().rev();
        latest.filter(|it| it.seat == seat && it.kind != EntryKind::Departure).nth(later)
    }

    /// Whether the seat's action number `n` was this one. That is known of the last that its player
    /// sent, and of any in the log's tail.
    pub(super) fn is_repeat(&self, seat: Seat, n: usize, action: &str) -> bool {
        let tally = self.players[seat].tally;
        match self.entry_of(seat, n) {
            Some(made) => made.action == action,
            None => n < tally.actions && tally.last_sent == digest(n, action),
        }
    }

    /// How many actions all seats have taken.
    pub(super) fn actions(&self) -> usize {
        self.players.iter().map(|player| player.tally.actions).sum()
    }
}

fn digest(n: usize, action: &str) -> u32 {
    let hash = Sha256::digest(format!("{n} {action}"));
    u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]])
}
