//! The table of Memory Flip.

use parlor_platform::store::Table;

/// Couples and their puzzles.
pub const MEMORY: Table = Table("MEMORY_TABLE");
