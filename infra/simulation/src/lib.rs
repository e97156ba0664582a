//! Plays every game at once through the public API, keeps its own record of what was
//! acknowledged, and then holds the server to it. docs/guarantees.md lists what is checked.
//!
//! What ought to have happened is worked out here from the rules as they are written, and not with
//! `parlor_rules`, so that a mistake there cannot vouch for itself.

mod annulments;
mod api;
mod authenticator;
mod clock;
pub mod demo;
mod elo;
mod inbox;
mod memory;
mod moderation;
mod nagging;
mod offices;
mod other_routes;
mod people;
mod play;
mod push;
mod record;
mod reminders;
mod report;
mod round;
mod routes;
mod run;
mod search;
mod sessions;
mod squares;
mod stages;
mod strategy;
mod sudoku;
mod views;

pub use authenticator::Authenticator;
pub use report::{Promise, Report, Violation};
pub use run::{Settings, Simulation};
