//! Any turn-based game, as one type that implements [`Game`].
//!
//! ```
//! use parlor_rules::play::{Dice, Game, Outcome, Refusal, Seat, Terms, check};
//! use serde::{Deserialize, Serialize};
//!
//! /// Two players take one to three sticks in turn. Whoever takes the last one wins.
//! #[derive(Clone, PartialEq, Serialize, Deserialize)]
//! struct Sticks {
//!     left: u8,
//!     turn: Seat,
//! }
//!
//! impl Game for Sticks {
//!     const ID: &'static str = "sticks";
//!     const NAME: &'static str = "Sticks";
//!     type Settings = ();
//!     type Action = u8;
//!     type View = Self;
//!
//!     fn terms(_: &()) -> Result<Terms, Refusal> {
//!         Ok(Terms::seats(2..=2))
//!     }
//!     fn start(_: &(), _: usize, dice: &mut Dice) -> Self {
//!         Self { left: 21, turn: dice.below(2) }
//!     }
//!     fn to_act(&self) -> Vec<Seat> {
//!         vec![self.turn]
//!     }
//!     fn actions(&self, _: Seat) -> Vec<u8> {
//!         (1..=self.left.min(3)).collect()
//!     }
//!     fn act(&mut self, seat: Seat, taken: &u8, _: &mut Dice) -> Result<(), Refusal> {
//!         if !self.actions(seat).contains(taken) {
//!             return Err(Refusal::new("BAD_COUNT", "Take one to three of the sticks."));
//!         }
//!         *self = Self { left: self.left - taken, turn: 1 - seat };
//!         Ok(())
//!     }
//!     fn view(&self, _: Option<Seat>) -> Self {
//!         self.clone()
//!     }
//!     fn outcome(&self) -> Option<Outcome> {
//!         (self.left == 0).then(|| Outcome::win(1 - self.turn, 2))
//!     }
//! }
//!
//! check::<Sticks>();
//! ```

mod check;
mod clock;
mod cost;
mod dealing;
mod dice;
pub mod engine;
mod flaw;
mod game;
mod hidden_search;
mod ladder;
mod leaks;
mod outcome;
mod panics;
mod playout;
mod probes;
mod report;
mod requirements;
mod schemas;
mod search;
mod strays;
mod tactics;
mod terms;
mod trial;

pub use check::{Check, check};
pub use clock::{CLOCK_SECONDS, Clock};
pub use dice::Dice;
pub use flaw::{Failure, Flaw, Leak};
pub use game::{BotTurn, Game, MOST_ACTION_BYTES, MOST_ACTIONS, MOST_BYTES, Refusal};
pub use ladder::{Climb, Ladder};
pub use outcome::Outcome;
pub use playout::STRONGEST;
pub use report::Report;
pub use schemars::{self, JsonSchema};
pub use schemas::Schemas;
pub use terms::{SEATS, Seat, Terms};

#[cfg(test)]
mod tests;
