//! Office pools: private boards that any player hosts, on which Parlor holds no money.

mod backfill;
mod commits;
mod deployment;
mod errors;
mod events;
mod jobs;
mod notifications;
mod personal_data;
mod pushes;
mod routes;
mod stored;
mod views;

use parlor_core::area::Area;
use parlor_platform::{Function, Handler};

pub(super) use stored::followed_among;

/// Office pools, as an area. They are on when Squares is.
pub const AREA: Area = Area::storing(stored::KINDS, personal_data::PERSONAL_DATA)
    .functions(&[
        Function { name: "pools", handler: Handler::Http(routes::pools) },
        Function {
            name: "pool-sweep",
            handler: Handler::Event(|ctx, event| Box::pin(jobs::handle(ctx, event))),
        },
    ])
    .deployment(deployment::declare)
    .errors(errors::ERRORS)
    .socket_messages::<pushes::PoolPush>()
    .events(events::entries)
    .notifications::<notifications::Content>()
    .pushes(|ctx, detail| Box::pin(pushes::tell_viewers(ctx, detail)))
    .operator_routes(routes::operator)
    .backfills(backfill::BACKFILLS);
