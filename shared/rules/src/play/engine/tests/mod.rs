//! The engine, on a small game of dice.

mod clocks;
mod long;
mod race;
mod sides;
