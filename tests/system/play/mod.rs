//! The games under `/api/play`.

mod accounts;
mod away;
mod clocks;
mod faults;
mod leaving;
mod lobbies;
mod long;
mod moves;
mod news;
pub mod probe;
mod ranked;
mod rematch;
mod seats;
mod secrecy;
mod spectators;
pub mod table;
