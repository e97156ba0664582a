//! The tables, by the setting that names each. A function has the setting only if its role may use the table.

use parlor_platform::store::Table;

/// Profiles, identities, saved documents, leaderboards, inboxes and sockets.
pub const PLAYERS: Table = Table("PLAYERS_TABLE");
/// Balances and ledgers.
pub const WALLETS: Table = Table("WALLETS_TABLE");
/// The matches, queues and ratings of the games that are written on [`parlor_rules::play`].
pub const PLAY: Table = Table("PLAY_TABLE");
