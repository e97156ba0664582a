//! The tables, by the setting that names each. A function has the setting only if its role may use the table.

use parlor_platform::store::Table;

/// Profiles, identities, saved documents, leaderboards, inboxes and sockets.
pub const PLAYERS: Table = Table("PLAYERS_TABLE");
/// Balances and ledgers.
pub const WALLETS: Table = Table("WALLETS_TABLE");
/// Matches, the queue and lobbies.
pub const SUDOKU: Table = Table("SUDOKU_TABLE");
/// Football games and their boards.
pub const SQUARES: Table = Table("SQUARES_TABLE");
/// Couples and their puzzles.
pub const MEMORY: Table = Table("MEMORY_TABLE");
/// The matches, queues and ratings of the games that are written on [`parlor_rules::play`].
pub const PLAY: Table = Table("PLAY_TABLE");
/// Office pools.
pub const POOLS: Table = Table("POOLS_TABLE");
