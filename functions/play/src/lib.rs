//! Every game that is written on [`parlor_rules::play`]: lobbies, the queue, clocks, ratings and history.
//!
//! Only `play` and `play-sweep` hold the games' code. All else that this area gives reads a match's
//! seats, clocks and result, and never its state.

mod audit;
mod commits;
mod company;
mod deployment;
mod errors;
mod events;
mod hosted;
mod jobs;
mod ladder;
mod moderation;
mod notifications;
mod personal_data;
mod routes;
mod stored;
mod views;

use parlor_core::area::{Area, Statistic};
use parlor_platform::{Function, Handler};

use self::hosted::Catalogue;

pub use hosted::{Games, HostedGame};

/// The area that hosts the games of `G`.
pub const fn area<G: Games>() -> Area {
    Area::storing(stored::KINDS, personal_data::PERSONAL_DATA)
        .pages(const { &hosted::pages(G::ALL) })
        .functions(const { &[play::<G>(), play_sweep::<G>()] })
        .deployment(deployment::declare)
        .game_schemas(|| G::ALL.iter().map(|it| (it.switch(), (it.rules.schemas)())).collect())
        .errors(errors::ERRORS)
        .socket_messages::<views::PlayPush>()
        .events(events::entries)
        .notifications::<notifications::Content>()
        .audit(audit::CHECKS)
        .operator_routes(routes::operator)
        .ladder(const { &ladder::PlayLadder(const { &hosted::pages(G::ALL) }) })
        .company(const { &company::Opponents(const { &hosted::pages(G::ALL) }) })
        .backfills(&[stored::INDEX_MATCHES])
        .statistics(const { &[Statistic::of::<stored::Played>()] })
}

const fn play<G: Games>() -> Function {
    Function { name: "play", handler: Handler::Http(|| routes::play(Catalogue(G::ALL))) }
}

const fn play_sweep<G: Games>() -> Function {
    let handler =
        Handler::Event(|ctx, event| Box::pin(jobs::handle(ctx, Catalogue(G::ALL), event)));
    Function { name: "play-sweep", handler }
}
