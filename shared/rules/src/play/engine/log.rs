//! What has happened in a match. With its seed, that is enough to play it again.
//!
//! A match holds only the end of its log, so that an action costs the same late as early. The rest
//! is in pages, which are written once.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Match, rules::SavedState};
use crate::{
    Time,
    play::{MOST_ACTION_BYTES, Seat},
};

/// How many entries fill a page, unless they are large.
///
/// A page is a transaction, at three more write units. So many small entries still leave a match under 1 KB.
pub const ENTRIES_A_PAGE: usize = 48;
/// How many of the latest entries a match always has at hand, unless they are large.
const RECENT_ENTRIES: usize = 20;

/// What an entry records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EntryKind {
    /// A player or a bot took a turn.
    #[serde(rename = "a")]
    Action,
    /// The game or its bot acted for a player who was late.
    #[serde(rename = "t")]
    Timeout,
    /// A seat resigned or forfeited.
    #[serde(rename = "d")]
    Departure,
    /// A player acted without using a turn.
    Interruption,
}

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its place in the log, from 1.
    pub number: usize,
    /// Whom it is about.
    pub seat: Seat,
    /// What happened.
    pub kind: EntryKind,
    /// When.
    pub at: Time,
    /// As JSON, and empty for a departure.
    pub(super) action: String,
}

impl Entry {
    /// What was played, which may be [a secret](super::Match::shows).
    pub fn action(&self) -> Option<Value> {
        serde_json::from_str(&self.action).ok()
    }

    /// The size of its action.
    pub fn bytes(&self) -> usize {
        self.action.len()
    }
}

/// Entries that follow one another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "PackedRun", into = "PackedRun")]
pub struct Run {
    /// How many entries come before them.
    after: usize,
    entries: Vec<Entry>,
}

impl Run {
    /// How many entries of the log come before it.
    pub fn after(&self) -> usize {
        self.after
    }

    /// The number of its last entry.
    pub fn end(&self) -> usize {
        self.after + self.entries.len()
    }

    /// Its entries after the one with this `number`, oldest first.
    pub fn since(&self, number: usize) -> &[Entry] {
        self.entries.get(number.saturating_sub(self.after)..).unwrap_or_default()
    }

    pub(super) fn part_since(&self, number: usize) -> Self {
        Self { after: number, entries: self.since(number).to_vec() }
    }

    pub(super) fn push(&mut self, seat: Seat, kind: EntryKind, at: Time, action: String) {
        self.entries.push(Entry { number: self.end() + 1, seat, kind, at, action });
    }
}

/// Like values stand together, where they deflate best.
#[derive(Serialize, Deserialize)]
struct PackedRun {
    after: usize,
    /// Each from the time before it.
    millis: Vec<i64>,
    deeds: Vec<(Seat, EntryKind, String)>,
}

impl From<Run> for PackedRun {
    fn from(Run { after, entries }: Run) -> Self {
        let mut packed = Self { after, millis: Vec::new(), deeds: Vec::new() };
        let mut before = Time::UNIX_EPOCH;
        for Entry { seat, kind, at, action, .. } in entries {
            packed.millis.push((at - before).num_milliseconds());
            packed.deeds.push((seat, kind, action));
            before = at;
        }
        packed
    }
}

impl From<PackedRun> for Run {
    fn from(PackedRun { after, millis, deeds }: PackedRun) -> Self {
        let mut run = Self { after, entries: Vec::with_capacity(deeds.len()) };
        let mut at = Time::UNIX_EPOCH;
        for (millis, (seat, kind, action)) in millis.into_iter().zip(deeds) {
            at += chrono::TimeDelta::milliseconds(millis);
            run.push(seat, kind, at, action);
        }
        run
    }
}

/// A part of the log, with the state that it leads to and that the next part starts from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogPage {
    /// Its entries.
    pub run: Run,
    pub(super) leads_to: SavedState,
}

/// The end of a log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    /// How many entries are in pages.
    pub paged: usize,
    /// Every entry that is in no page, and the recent ones that are.
    pub tail: Run,
}

impl Log {
    /// How many entries there are in all.
    pub fn length(&self) -> usize {
        self.tail.end()
    }

    /// The last twenty entries, or as many as come to the size of the largest action.
    pub fn recent(&self) -> &[Entry] {
        let mut bytes = 0;
        let latest = self.tail.entries.iter().rev().take(RECENT_ENTRIES).take_while(|entry| {
            bytes += entry.bytes();
            bytes <= MOST_ACTION_BYTES
        });
        self.tail.since(self.length() - latest.count())
    }

    /// Whether another large action could take a page past what one item holds.
    pub(super) fn is_heavy(&self) -> bool {
        let unpaged = self.tail.since(self.paged);
        unpaged.iter().map(Entry::bytes).sum::<usize>() >= MOST_ACTION_BYTES
    }
}

impl Match {
    /// Drops the entries that the match no longer needs. If they fill a page, it must be stored in
    /// the same commit as the match.
    #[must_use]
    pub fn turn_page(&mut self) -> Option<LogPage> {
        let log = &mut self.log;
        let is_full = log.length() - log.paged >= ENTRIES_A_PAGE || log.is_heavy();
        let page = self
            .state
            .as_ref()
            .filter(|_| is_full)
            .map(|state| LogPage { run: log.tail.part_since(log.paged), leads_to: state.clone() });
        if page.is_some() {
            log.paged = log.length();
        }
        log.tail = log.tail.part_since(log.paged.min(log.length() - log.recent().len()));
        page
    }
}
