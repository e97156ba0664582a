//! Sudoku Duo: two players race to fill their own halves of one board.
//!
//! ```
//! use parlor_sudoku::rules::puzzle::{Puzzle, Seat};
//! use parlor_sudoku::rules::{Kind, Match, Outcome, Player, Status};
//! use parlor_rules::{Difficulty, PlayerId, Time};
//! use rand::{SeedableRng, rngs::StdRng};
//!
//! let now = Time::UNIX_EPOCH;
//! let puzzle = Puzzle::generate(Difficulty::Easy, &mut StdRng::seed_from_u64(1));
//! let players = ["ann", "bo"].map(|name| Player::human(PlayerId::new(name), name, 1000));
//! let mut duel = Match::start(Kind::Ranked, Difficulty::Easy, puzzle.clone(), players, now);
//!
//! let first = puzzle.blanks(Seat::Two).next().unwrap();
//! duel.play(Seat::Two, first, puzzle.solution().get(first).unwrap(), now).unwrap();
//! for cell in puzzle.blanks(Seat::One) {
//!     let digit = puzzle.solution().get(cell).unwrap();
//!     assert_eq!(duel.play(Seat::One, cell, digit, now), Ok(Outcome::Correct));
//! }
//! assert_eq!(duel.status(), Status::Completed);
//! assert_eq!(duel.worth([true; 2]), Some(Ok([16, -16])));
//! ```

pub mod bot;
mod commands;
mod ending;
mod fair_play;
mod game;
mod match_state;
mod moves;
mod player;
pub mod puzzle;
mod rematch;
mod timeline;

pub use commands::MatchError;
pub use ending::{Ending, PendingSettlement, Rating, Reason, Rematch, Settlement, Verdict};
pub use fair_play::FASTEST_PACE;
pub use game::{Claim, FATAL_ERROR, Game, Side};
pub use match_state::{BOT_RATING, Kind, Match, Stage, Status};
pub use moves::{Move, Outcome, PlannedMove};
pub use player::Player;
pub use timeline::{
    CLAIM_GRACE, FIRST_MOVE_LIMIT, IDLE_AFTER, LOBBY_LIFE, REMATCH_OFFER_LIFE, TIME_LIMIT,
};

#[cfg(test)]
mod tests;
