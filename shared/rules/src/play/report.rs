//! What a check measured of a game that passed.

use std::{collections::BTreeSet, fmt};

/// The size and the cost of a game's matches. The averages are over those that its bot played alone.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The actions in a match, on average.
    pub actions: usize,
    /// The actions in the longest of all the matches.
    pub most_actions: usize,
    /// The largest state that was seen, as JSON.
    pub most_bytes: usize,
    /// DynamoDB's write units for an action, on average.
    pub write_units: f64,
    /// An estimate for one match on AWS, with a person in every seat.
    pub dollars: f64,
    /// The fields of the state that [`Game::redeal`](super::Game::redeal) changed. No others were
    /// checked for leaks.
    pub secrets: BTreeSet<String>,
    /// In a game that has `redeal`, the other fields. A view could show them and still pass.
    pub public: BTreeSet<String>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { actions, most_actions, most_bytes, write_units, dollars, secrets, public } =
            self;
        writeln!(f, "  A match takes about {actions} actions. The longest took {most_actions}.")?;
        writeln!(f, "  The largest state is {most_bytes} bytes.")?;
        write!(f, "  On AWS, 10,000 matches between people cost about ${:.2}", dollars * 1e4)?;
        writeln!(f, ", at {write_units:.1} write units an action.")?;
        if secrets.is_empty() {
            return write!(f, "  Without `redeal`, no secrets were checked.");
        }
        write!(f, "  Secrets that did not leak: {}.", list(secrets))?;
        if !public.is_empty() {
            write!(
                f,
                "\n  Taken to be public, since `redeal` never changed them: {}.",
                list(public)
            )?;
        }
        Ok(())
    }
}

fn list(fields: &BTreeSet<String>) -> String {
    Vec::from_iter(fields.iter().map(String::as_str)).join(", ")
}
