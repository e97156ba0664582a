//! The tables of Squares and its pools.

use parlor_platform::store::Table;

/// Football games and their boards.
pub const SQUARES: Table = Table("SQUARES_TABLE");
/// Office pools.
pub const POOLS: Table = Table("POOLS_TABLE");
