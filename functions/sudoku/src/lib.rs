//! Sudoku Duo: the queue, lobbies, play, practice and rating.

mod audit;
mod commits;
mod company;
mod deployment;
mod errors;
mod events;
mod jobs;
mod ladder;
mod moderation;
mod notifications;
mod personal_data;
mod routes;
pub mod rules;
mod stored;
mod switch;
pub mod tables;
mod views;

use parlor_core::area::{Area, Statistic};
use parlor_platform::{Function, Handler};

pub use stored::{Played, StoredMatch, Ticket};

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
    .company(&company::Opponents)
    .statistics(&[Statistic::of::<Played>()])
    .backfills(&[stored::INDEX_MATCHES]);

const FUNCTIONS: &[Function] = &[
    Function { name: "matchmaking", handler: Handler::Http(routes::matchmaking) },
    Function { name: "create-private-match", handler: Handler::Http(routes::create_private_match) },
    Function { name: "join-private-match", handler: Handler::Http(routes::join_private_match) },
    Function { name: "sudoku-play", handler: Handler::Http(routes::play) },
    Function { name: "update-elo", handler: Handler::Http(routes::update_elo) },
    Function {
        name: "rate-match",
        handler: Handler::Stream(|ctx, change| Box::pin(jobs::on_change(ctx, change))),
    },
    Function {
        name: "cleanup-matches",
        handler: Handler::Event(|ctx, _| Box::pin(jobs::sweep(ctx))),
    },
];
