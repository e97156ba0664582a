//! What every Parlor app has: [`area::Area`], the services that games use, and the functions that work
//! across areas. A project reaches it through `parlor-functions`. What that leaves out may change.
//!
//! Imports point one way. `account`, `audit`, `backfill`, `notify`, `openapi`, `operator`, `relay` and
//! `web` walk an app's list of areas. The other modules are services, and know no such list.

pub mod access;
mod account;
mod app;
pub mod area;
mod audit;
mod backfill;
pub mod check;
pub mod deployment;
pub mod download;
pub mod events;
pub mod fingerprint;
pub mod import;
pub mod invite;
pub mod leaderboard;
pub mod limit;
pub mod mute;
mod notify;
pub mod openapi;
mod operator;
pub mod packed;
mod passkeys;
pub mod people;
pub mod players;
pub mod precondition;
pub mod qr;
pub mod queue;
pub mod ranked;
pub mod realtime;
mod relay;
pub mod reports;
mod sessions;
mod stack;
pub mod tables;
pub mod wallet;
mod web;

pub use app::{App, Services, function_named, functions_of};
pub use notify::check_service_account;
