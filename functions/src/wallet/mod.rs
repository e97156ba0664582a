//! Balances and their ledgers.

use parlor_platform::http::Routes;

/// The routes that the players function serves for the wallet.
pub fn routes() -> Routes {
    Routes::new()
}
