//! The functions that serve a player across areas.

use parlor_platform::{Function, Handler, http::Routes};

use crate::{notify, players, realtime, wallet};

/// Sign-in, profile, saved documents, wallet, leaderboards and inbox.
pub const PLAYERS: Function = Function { name: "players", handler: Handler::Http(player_routes) };

/// The functions of this area, besides [`PLAYERS`].
pub const FUNCTIONS: &[Function] = &[];

fn player_routes() -> Routes {
    players::routes().merge(wallet::routes()).merge(notify::routes()).merge(realtime::routes())
}
