//! Squares: football games, their boards, and settling one by the other.

mod audit;
mod commits;
mod deployment;
mod errors;
mod espn;
mod events;
mod id;
mod jobs;
mod notifications;
mod personal_data;
pub mod pools;
mod pushes;
mod routes;
mod stored;
mod switch;
mod views;

use parlor_platform::{Function, Handler};

use crate::area::{Area, Statistic};

pub use stored::{StoredBoard, StoredGame};

/// Squares, as an area.
pub const AREA: Area = Area::storing(stored::KINDS, personal_data::PERSONAL_DATA)
    .game(switch::SWITCH)
    .functions(FUNCTIONS)
    .deployment(deployment::declare)
    .errors(errors::ERRORS)
    .socket_messages::<pushes::Changed>()
    .events(events::entries)
    .notifications::<notifications::Content>()
    .pushes(|ctx, detail| Box::pin(pushes::tell_viewers(ctx, detail)))
    .captions(|ctx, subjects| Box::pin(views::caption(ctx, subjects)))
    .audit(audit::CHECKS)
    .operator_routes(routes::operator)
    .statistics(&[Statistic::of::<stored::Stake>(), Statistic::of::<stored::Win>()])
    .backfills(&[stored::INDEX_DISPUTES]);

/// Buys squares.
pub const ENTER_BOARD: Function =
    Function { name: "enter-board", handler: Handler::Http(routes::enter_board) };

/// Games, boards, a player's history, and the operator's routes.
pub const SQUARES: Function = Function { name: "squares", handler: Handler::Http(routes::squares) };

/// Draws a board that has sold out, and opens its successor.
pub const BOARD_FULL: Function = Function {
    name: "board-full",
    handler: Handler::Stream(|ctx, change| Box::pin(jobs::board_full(ctx, change))),
};

/// Kick-off, payouts and refunds: for one game when the bus says that it changed, and every minute
/// for whatever is due.
pub const SETTLE_BOARDS: Function = Function {
    name: "settle-boards",
    handler: Handler::Event(|ctx, event| Box::pin(jobs::settle_boards(ctx, event))),
};

/// Fetches the scoreboard at the `SCORE_FEED_URL` setting.
pub const SCORE_FEED: Function =
    Function { name: "score-feed", handler: Handler::Event(|ctx, _| Box::pin(jobs::poll(ctx))) };

/// The functions of this area.
pub const FUNCTIONS: &[Function] = &[ENTER_BOARD, SQUARES, BOARD_FULL, SETTLE_BOARDS, SCORE_FEED];
