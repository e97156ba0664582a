//! Sudoku Duo: the queue, lobbies, play, practice and rating.

mod announce;
mod entrant;
mod history;
mod lobby;
mod play;
mod practice;
mod queue;
mod refusals;
mod rematch;
mod settle;
mod stored;
mod update_elo;
mod wire;

pub use announce::{changed, events};
pub use history::{SudokuExport, export, forget};
use parlor_platform::http::Routes;
use parlor_platform::{Function, Handler};
pub use stored::{Played, StoredMatch, Ticket, partition_of};
use utoipa_axum::routes;

/// The functions of this area.
pub const FUNCTIONS: &[Function] = &[
    MATCHMAKING,
    CREATE_PRIVATE_MATCH,
    JOIN_PRIVATE_MATCH,
    SUDOKU_PLAY,
    UPDATE_ELO,
    RATE_MATCH,
    CLEANUP_MATCHES,
];

/// Searches for a ranked opponent, and cancels a search.
pub const MATCHMAKING: Function =
    Function { name: "matchmaking", handler: Handler::Http(queue::routes) };

/// Opens a lobby.
pub const CREATE_PRIVATE_MATCH: Function = Function {
    name: "create-private-match",
    handler: Handler::Http(|| Routes::new().routes(routes!(lobby::create_private_match))),
};

/// Joins a lobby.
pub const JOIN_PRIVATE_MATCH: Function = Function {
    name: "join-private-match",
    handler: Handler::Http(|| Routes::new().routes(routes!(lobby::join_private_match))),
};

/// Everything that a player does in a match, their list of matches, and practice.
pub const SUDOKU_PLAY: Function =
    Function { name: "sudoku-play", handler: Handler::Http(play_routes) };

/// Tells what a match did to the ratings.
pub const UPDATE_ELO: Function = Function {
    name: "update-elo",
    handler: Handler::Http(|| Routes::new().routes(routes!(update_elo::update_elo))),
};

/// Rates a match as soon as it is completed.
pub const RATE_MATCH: Function = Function {
    name: "rate-match",
    handler: Handler::Stream(|ctx, change| Box::pin(settle::on_change(ctx, change))),
};

/// Ends and rates the matches that nobody opens.
pub const CLEANUP_MATCHES: Function = Function {
    name: "cleanup-matches",
    handler: Handler::Event(|ctx, _| Box::pin(settle::sweep(ctx))),
};

fn play_routes() -> Routes {
    Routes::new()
        .routes(routes!(history::list_matches))
        .routes(routes!(play::get_match))
        .routes(routes!(play::play_moves))
        .routes(routes!(play::resign))
        .routes(routes!(play::claim))
        .routes(routes!(play::here))
        .routes(routes!(rematch::ask_rematch))
        .routes(routes!(practice::start_practice))
        .routes(routes!(practice::get_ai_profile))
}
