//! Parlor's Lambda functions. Each game and each service is an [`area::Area`], and an [`App`] is a
//! template with a list of them.
//!
//! Imports point one way. `account`, `audit`, `backfill`, `notify`, `operator`, `relay` and `web`
//! walk the list in [`areas`]. The games use the services: `access`, `players`, `wallet`, `realtime`,
//! `import`, `invite`, `limit`, `queue`, `ranked`, `leaderboard` and `reports`. No game uses another.

pub mod access;
pub mod account;
mod app;
pub mod area;
pub mod areas;
pub mod audit;
pub mod backfill;
mod check;
pub mod deployment;
mod download;
pub mod events;
mod fingerprint;
pub mod import;
pub mod invite;
mod leaderboard;
mod limit;
pub mod memory;
mod mute;
pub mod notify;
mod openapi;
mod operator;
mod packed;
pub mod play;
pub mod players;
mod precondition;
mod queue;
mod ranked;
pub mod realtime;
pub mod relay;
mod reports;
pub mod squares;
pub mod sudoku;
pub mod tables;
pub mod wallet;
pub mod web;

pub use app::{App, function_named, functions_of};
