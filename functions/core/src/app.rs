//! A whole backend, as one value.

use std::sync::Arc;

use anyhow::Result;
use parlor_platform::{Function, store::Kind};

use crate::{
    access, account,
    area::{Area, Areas, Backfill, GameSchemas, Switch, games_of},
    audit, backfill, check,
    deployment::Packaging,
    import, leaderboard, limit, notify, operator, passkeys, people, players, queue, ranked,
    realtime, relay, reports, sessions,
    stack::deployment_of,
    wallet, web,
};

/// The areas that every app starts with.
pub struct Services;

impl Areas for Services {
    const ALL: &'static [Area] = &[
        players::AREA,
        access::AREA,
        wallet::AREA,
        realtime::AREA,
        limit::AREA,
        queue::AREA,
        ranked::AREA,
        leaderboard::AREA,
        reports::AREA,
        check::AREA,
        import::AREA,
        sessions::AREA,
        passkeys::AREA,
        people::AREA,
    ];
}

/// A template, and the areas whose functions it deploys.
#[derive(Clone)]
pub struct App {
    template: Arc<str>,
    areas: Vec<Area>,
}

impl App {
    /// The app with the areas of `A`, and the functions that work across them.
    pub fn new<A: Areas>(template: &str) -> Self {
        Self { template: template.into(), areas: areas_of::<A>() }
    }

    /// Its SAM template.
    pub fn template(&self) -> &str {
        &self.template
    }

    /// `previous`, with its generated entries written afresh for this app's areas and these `games`.
    pub fn write_template(
        &self,
        previous: &str,
        games: &[&str],
        packaging: Packaging,
    ) -> Result<String> {
        deployment_of(&self.areas).write(previous, &self.areas, games, packaging)
    }

    /// Every function.
    pub fn functions(&self) -> impl Iterator<Item = &'static Function> {
        self.areas.iter().flat_map(|area| area.functions)
    }

    /// Every kind of item that it stores.
    pub fn kinds(&self) -> impl Iterator<Item = &'static Kind> {
        self.areas.iter().flat_map(|area| area.kinds)
    }

    /// Every backfill.
    pub fn backfills(&self) -> impl Iterator<Item = &'static Backfill> {
        self.areas.iter().flat_map(|area| area.backfills)
    }

    /// The games that the `Games` parameter can name.
    pub fn games(&self) -> impl Iterator<Item = Switch> {
        games_of(&self.areas)
    }

    /// Those of them that are on the `Game` trait, with their schemas.
    pub fn game_schemas(&self) -> impl Iterator<Item = GameSchemas> {
        self.areas.iter().filter_map(|area| area.game_schemas).flat_map(|list| list())
    }
}

/// Every function of an app with the areas of `A`.
pub fn functions_of<A: Areas>() -> Vec<Function> {
    areas_of::<A>().iter().flat_map(|area| area.functions).copied().collect()
}

/// The areas of `A`, and then those that work across them.
pub(crate) fn areas_of<A: Areas>() -> Vec<Area> {
    [A::ALL, &across::<A>()].concat()
}

const fn across<A: Areas>() -> [Area; 7] {
    [
        account::area::<A>(),
        audit::area::<A>(),
        backfill::area::<A>(),
        notify::area::<A>(),
        operator::area::<A>(),
        relay::area::<A>(),
        web::area::<A>(),
    ]
}

/// The function that the binary `name` runs. Call it in a `const` block: the binary then links no
/// other function, and does not compile unless there is one of its name.
pub const fn function_named<A: Areas>(name: &str) -> Function {
    match (find(A::ALL, name), find(&across::<A>(), name)) {
        (Some(function), None) | (None, Some(function)) => function,
        _ => panic!("a binary must have the name of exactly one function"),
    }
}

const fn find(mut areas: &[Area], name: &str) -> Option<Function> {
    while let [area, other_areas @ ..] = areas {
        let mut functions = area.functions;
        while let [function, others @ ..] = functions {
            if function.name.eq_ignore_ascii_case(name) {
                return Some(*function);
            }
            functions = others;
        }
        areas = other_areas;
    }
    None
}
