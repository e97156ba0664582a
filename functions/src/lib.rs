//! Parlor's Lambda functions. Each area keeps its own handlers, views and stored shapes.
//!
//! Imports point one way: `account`, `audit`, `relay` and `web` use the games; the games use
//! `players`, `wallet`, `realtime`, `invite` and `events`. No game uses another, and `notify`
//! uses none.

pub mod account;
pub mod audit;
mod download;
pub mod events;
pub mod invite;
pub mod memory;
pub mod notify;
mod packed;
pub mod players;
pub mod realtime;
pub mod relay;
pub mod squares;
pub mod sudoku;
pub mod tables;
pub mod wallet;
pub mod web;

use parlor_platform::Function;

/// Every function, for the local host and the OpenAPI document.
pub fn all() -> Vec<Function> {
    let shared = [account::PLAYERS, notify::NOTIFY, realtime::REALTIME, relay::RELAY, web::WEB];
    [
        &shared,
        account::FUNCTIONS,
        audit::FUNCTIONS,
        memory::FUNCTIONS,
        squares::FUNCTIONS,
        sudoku::FUNCTIONS,
    ]
    .concat()
}
