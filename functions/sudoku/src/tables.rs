//! The table of Sudoku Duo.

use parlor_platform::store::Table;

/// Matches, the queue and lobbies.
pub const SUDOKU: Table = Table("SUDOKU_TABLE");
