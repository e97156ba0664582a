//! Balances and their ledgers. [`post`] is the only way to change a balance, and it writes the
//! ledger line in the same commit.

mod adjust;
mod ledger;
mod statement;

pub use ledger::{Account, Cause, INSUFFICIENT_BALANCE, Line, post, refusal};
use parlor_platform::http::Routes;
pub use statement::{TransactionView, WalletExport, balance, export};
use utoipa_axum::routes;

/// The routes that the players function serves. They only read.
pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(statement::get_wallet))
        .routes(routes!(statement::list_my_transactions))
        .routes(routes!(statement::list_user_transactions))
}

/// The route that changes balances, for a function whose role may.
pub fn adjustment_routes() -> Routes {
    Routes::new().routes(routes!(adjust::adjust_balance))
}
