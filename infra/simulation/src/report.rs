//! What a simulation found.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

/// Something that Parlor guarantees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Promise {
    /// Every request gets an answer that the API allows, and never a 500.
    Answers,
    /// Every acknowledged move is there once, and no other is.
    Moves,
    /// Nobody has two ranked matches at once, and no seat is given twice.
    Seats,
    /// Each finished ranked match is rated once.
    Ratings,
    /// Every acknowledged entry is there, no square has two owners, and the draw is the promised one.
    Squares,
    /// Each period is paid once, to the right player.
    Payouts,
    /// Every ledger has just the lines that it should, and adds up.
    Money,
    /// Each notification appears once, unless its stream record was dropped.
    Notifications,
    /// Nothing is left stuck.
    Progress,
    /// An open socket is told of the opponent's move.
    Pushes,
    /// Profiles and saved documents hold what was acknowledged.
    Accounts,
    /// A blocked pair never meet, and neither's invites or offers reach the other.
    Blocks,
    /// Every route of the OpenAPI document did its work.
    Routes,
}

/// A broken promise.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{promise:?}: {detail}")]
pub struct Violation {
    pub promise: Promise,
    /// Where and how.
    pub detail: String,
}

/// The outcome of a script or a check, which stops at its first violation.
pub(super) type Checked<T = ()> = Result<T, Violation>;

/// Whether there is no use in looking again. A bad answer, such as a 500, is never looked past.
pub(super) fn is_final<T>(outcome: &Checked<T>) -> bool {
    outcome.as_ref().err().is_none_or(|violation| violation.promise == Promise::Answers)
}

/// A [`Violation`] of the named [`Promise`].
macro_rules! broken {
    ($promise:ident, $($detail:tt)+) => {
        $crate::report::Violation {
            promise: $crate::report::Promise::$promise,
            detail: format!($($detail)+),
        }
    };
}

/// Returns a violation unless the condition holds.
macro_rules! require {
    ($promise:ident, $holds:expr, $($detail:tt)+) => {
        if !$holds {
            return Err($crate::report::broken!($promise, $($detail)+));
        }
    };
}

pub(super) use {broken, require};

/// Requires that `found` holds just what `expected` does, as often, in any order.
pub(super) fn same_items<T: Ord + fmt::Debug>(
    promise: Promise,
    what: impl fmt::Display,
    expected: impl IntoIterator<Item = T>,
    found: impl IntoIterator<Item = T>,
) -> Checked {
    let mut surplus = BTreeMap::<T, i32>::new();
    expected.into_iter().for_each(|item| *surplus.entry(item).or_default() -= 1);
    found.into_iter().for_each(|item| *surplus.entry(item).or_default() += 1);
    let differences: Vec<String> = (surplus.iter().filter(|(_, count)| **count != 0))
        .map(|(item, &count)| match count {
            ..0 => format!("{} missing of {item:?}", -count),
            _ => format!("{count} too many of {item:?}"),
        })
        .collect();
    match differences.len() {
        0 => Ok(()),
        1..=4 => Err(Violation { promise, detail: format!("{what}: {}", differences.join("; ")) }),
        all => {
            let detail = format!("{what}: {}; and {} more", differences[..3].join("; "), all - 3);
            Err(Violation { promise, detail })
        }
    }
}

/// What a simulation did and found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Requests to the API that were answered, not counting retries.
    pub operations: u64,
    /// Tries that got a 503, a 429 or no answer, and were made again.
    pub retries: u64,
    /// Requests that the client's three retries did not settle, and more did.
    pub settled_late: u64,
    /// How many of each thing were checked.
    pub checked: BTreeMap<&'static str, u64>,
    /// What this run could not show.
    pub limits: BTreeSet<String>,
    /// Every broken promise.
    pub violations: Vec<Violation>,
}

impl Report {
    /// Adds another simulation's report to this one.
    pub fn absorb(&mut self, other: Self) {
        self.operations += other.operations;
        self.retries += other.retries;
        self.settled_late += other.settled_late;
        for (what, count) in other.checked {
            *self.checked.entry(what).or_default() += count;
        }
        self.limits.extend(other.limits);
        self.violations.extend(other.violations);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { operations, retries, settled_late, .. } = self;
        writeln!(f, "{operations:>8} operations")?;
        writeln!(f, "{retries:>8} retries ({settled_late} operations needed more than three)")?;
        self.checked.iter().try_for_each(|(what, count)| writeln!(f, "{count:>8} {what}"))?;
        self.limits.iter().try_for_each(|limit| writeln!(f, "Not shown: {limit}"))?;
        self.violations.iter().try_for_each(|violation| writeln!(f, "VIOLATION {violation}"))?;
        match self.violations.len() {
            0 => write!(f, "No violations."),
            1 => write!(f, "1 violation."),
            count => write!(f, "{count} violations."),
        }
    }
}
