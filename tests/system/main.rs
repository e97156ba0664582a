//! Whole-system tests. Each starts a host of its own, and acts as users do, over HTTP and WebSocket.
//! They are one binary because linking is the slow part.

#![expect(unreachable_pub, reason = "nothing links to this program")]

mod app;
mod faults;
mod host;
mod import;
mod memory;
mod moving;
mod operator;
mod people;
mod play;
mod players;
mod pools;
mod push;
mod ranked;
mod release;
mod sessions;
mod squares;
mod sudoku;
