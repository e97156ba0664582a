//! Memory Flip: couples, their daily puzzles, and the timeouts that nobody is there to see.

mod commits;
mod company;
mod deployment;
mod errors;
mod events;
mod jobs;
mod notifications;
mod personal_data;
mod routes;
pub mod rules;
mod settings;
mod stored;
mod switch;
pub mod tables;
mod views;

use parlor_core::area::{Area, Statistic};
use parlor_platform::{Function, Handler};

pub use personal_data::forget;
pub use stored::{Couple, StoredPuzzle};

/// Memory Flip, as an area.
pub const AREA: Area = Area::storing(stored::KINDS, personal_data::PERSONAL_DATA)
    .game(switch::SWITCH)
    .functions(FUNCTIONS)
    .deployment(deployment::declare)
    .errors(errors::ERRORS)
    .socket_messages::<views::PuzzlePush>()
    .events(events::entries)
    .notifications::<notifications::Content>()
    .operator_routes(routes::operator)
    .company(&company::Partners)
    .statistics(&[Statistic::of::<StoredPuzzle>()]);

const FUNCTIONS: &[Function] = &[
    Function { name: "memory-flip", handler: Handler::Http(routes::memory_flip) },
    Function {
        name: "timeout-check",
        handler: Handler::Event(|ctx, _| Box::pin(jobs::on_schedule(ctx))),
    },
];
