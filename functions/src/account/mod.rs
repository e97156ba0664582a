//! The functions that serve a player across areas.

mod deletion;
mod export;
mod overview;
mod parts;

use parlor_platform::{Function, Handler, http::Routes};
use utoipa_axum::routes;

use crate::{notify, players, realtime, wallet};

/// Sign-in, profile, saved documents, wallet, leaderboards and inbox.
pub const PLAYERS: Function = Function { name: "players", handler: Handler::Http(player_routes) };

/// Export and deletion. It is apart from [`PLAYERS`] because its role reaches every table.
pub const ACCOUNT: Function = Function { name: "account", handler: Handler::Http(account_routes) };

/// Finishes the deletions that were cut off.
pub const FINISH_DELETIONS: Function = Function {
    name: "finish-deletions",
    handler: Handler::Event(|ctx, _| Box::pin(deletion::sweep(ctx))),
};

/// The functions of this area, besides [`PLAYERS`].
pub const FUNCTIONS: &[Function] = &[ACCOUNT, FINISH_DELETIONS];

fn player_routes() -> Routes {
    players::routes()
        .merge(wallet::routes())
        .merge(notify::routes())
        .merge(realtime::routes())
        .routes(routes!(overview::get_player))
}

fn account_routes() -> Routes {
    Routes::new().routes(routes!(export::export_me)).routes(routes!(deletion::delete_me))
}
