//! Squares: football games, their boards, and settling one by the other.

mod board;
mod board_view;
mod boards;
mod enter;
mod espn;
mod events;
mod feed;
mod game;
mod game_view;
mod games;
mod history;
mod id;
mod open_board;
mod round;
mod scores;
mod settle;
mod viewer;

pub use board::{StoredBoard, read_boards};
pub use events::{board_events, changed, game_events};
pub use game::StoredGame;
pub use history::{SquaresExport, export, forget, require_nothing_at_stake};
use parlor_platform::{Function, Handler, http::Routes};
use utoipa_axum::routes;

use crate::wallet;

/// Buys squares.
pub const ENTER_BOARD: Function = Function {
    name: "enter-board",
    handler: Handler::Http(|| Routes::new().routes(routes!(enter::enter_board))),
};

/// Games, boards, a player's history, and the operator's routes.
pub const SQUARES: Function = Function { name: "squares", handler: Handler::Http(routes) };

/// Draws a board that has sold out, and opens its successor.
pub const BOARD_FULL: Function = Function {
    name: "board-full",
    handler: Handler::Stream(|ctx, change| Box::pin(settle::board_full(ctx, change))),
};

/// Kick-off, payouts and refunds: for one game when the bus says that it changed, and every minute
/// for whatever is due.
pub const SETTLE_BOARDS: Function = Function {
    name: "settle-boards",
    handler: Handler::Event(|ctx, event| Box::pin(round::settle_boards(ctx, event))),
};

/// Fetches the scoreboard at the `SCORE_FEED_URL` setting.
pub const SCORE_FEED: Function =
    Function { name: "score-feed", handler: Handler::Event(|ctx, _| Box::pin(feed::poll(ctx))) };

/// The functions of this area.
pub const FUNCTIONS: &[Function] = &[ENTER_BOARD, SQUARES, BOARD_FULL, SETTLE_BOARDS, SCORE_FEED];

fn routes() -> Routes {
    Routes::new()
        .routes(routes!(games::list_games))
        .routes(routes!(games::get_game))
        .routes(routes!(games::create_game))
        .routes(routes!(scores::set_score))
        .routes(routes!(scores::post_scoreboard))
        .routes(routes!(scores::resolve_dispute))
        .routes(routes!(boards::list_boards))
        .routes(routes!(boards::get_board))
        .routes(routes!(boards::list_board_squares))
        .routes(routes!(boards::cancel_board))
        .routes(routes!(open_board::create_board))
        .routes(routes!(history::list_my_squares))
        .routes(routes!(history::list_my_wins))
        .merge(wallet::adjustment_routes())
}

/// A rule's refusal as a sentence for the caller.
fn sentence(refusal: &impl std::error::Error) -> String {
    let mut words = format!("{refusal}.");
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}
