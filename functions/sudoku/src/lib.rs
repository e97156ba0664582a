//! Sudoku Duo: the queue, lobbies, play, practice and rating.

mod audit;
mod commits;
mod deployment;
mod errors;
mod events;
mod jobs;
mod ladder;
mod moderation;
mod notifications;
mod personal_data;
mod routes;
mod stored;
mod switch;
mod views;

use parlor_platform::{Function, Handler};

use crate::area::{Area, Statistic};

pub use stored::{Played, StoredMatch, Ticket, partition_of};

/// Sudoku Duo, as an area.
pub const AREA: Area = Area::storing(stored::KINDS, personal_data::PERSONAL_DATA)
    .game(switch::SWITCH)
    .functions(FUNCTIONS)
    .deployment(deployment::declare)
    .errors(errors::ERRORS)
    .socket_messages::<views::MatchPush>()
    .events(events::entries)
    .notifications::<notifications::Content>()
    .audit(audit::CHECKS)
    .operator_routes(routes::operator)
    .ladder(&ladder::SudokuLadder)
    .statistics(&[Statistic::of::<Played>()])
    .backfills(&[stored::INDEX_MATCHES]);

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
    Function { name: "matchmaking", handler: Handler::Http(routes::matchmaking) };

/// Opens a lobby.
pub const CREATE_PRIVATE_MATCH: Function =
    Function { name: "create-private-match", handler: Handler::Http(routes::create_private_match) };

/// Joins a lobby.
pub const JOIN_PRIVATE_MATCH: Function =
    Function { name: "join-private-match", handler: Handler::Http(routes::join_private_match) };

/// Everything that a player does in a match, their list of matches, and practice.
pub const SUDOKU_PLAY: Function =
    Function { name: "sudoku-play", handler: Handler::Http(routes::play) };

/// Tells what a match did to the ratings.
pub const UPDATE_ELO: Function =
    Function { name: "update-elo", handler: Handler::Http(routes::update_elo) };

/// Rates a match as soon as it is completed.
pub const RATE_MATCH: Function = Function {
    name: "rate-match",
    handler: Handler::Stream(|ctx, change| Box::pin(jobs::on_change(ctx, change))),
};

/// Ends and rates the matches that nobody opens.
pub const CLEANUP_MATCHES: Function = Function {
    name: "cleanup-matches",
    handler: Handler::Event(|ctx, _| Box::pin(jobs::sweep(ctx))),
};
