//! What clients see.

mod board;
mod dispute;
mod game;
mod history;
mod teams;

pub use board::{BoardStatusName, BoardView, ByPeriod, SquareView};
pub use dispute::{Comparison, DisputedBoard, ResolutionView};
pub use game::{GameStatusName, GameView};
pub use history::{OwnSquareView, WinView, squares_of, wins_of};
pub use teams::caption;
