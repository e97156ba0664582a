//! What a game or a service gives to an app, as one value.
//!
//! The functions that work across areas walk a list of these, and name no game. An area is declared
//! at the root of its crate or folder.

mod backfill;
mod captions;
mod check;
mod company;
mod export;
mod finding;
mod ladder;
mod notifier;
mod personal_data;
mod refusal;
mod schemas;
mod statistic;
mod switch;
mod totals;
mod walk;

use futures::future::BoxFuture;
use parlor_platform::{
    Context, Function, Result,
    bus::Entry,
    http::Routes,
    store::{Change, Kind},
};
use parlor_rules::Time;
use serde_json::Value;
use utoipa::ToSchema;

pub use backfill::Backfill;
pub(crate) use backfill::BackfillMark;
pub use captions::Captioner;
pub(crate) use captions::Captions;
pub use check::{Check, Step};
pub use company::{Company, Meeting, OpenLobby};
pub use export::ExportPart;
pub use finding::Finding;
pub use finding::{confirmed, gather};
pub use ladder::{Amendment, Ladder, RatedMatch, RatedSide};
pub(crate) use notifier::{ErasedNotice, Labels};
pub use notifier::{Notice, NotificationContent, Notifier, Outcome, Sender, Subject, Wording};
pub use personal_data::{Guard, Hook, PersonalData, Section, json};
pub use refusal::Refusal;
pub(crate) use schemas::Schemas;
pub use schemas::{named_enums, one_of};
pub use statistic::{Counted, Statistic};
pub(crate) use statistic::{Occurrence, STATISTIC_SHARDS};
pub use switch::{GAME_SWITCHED_OFF, GamePage, GameSchemas, Switch};
pub use totals::{Sum, Totals};
pub use walk::Walk;

use crate::deployment::Deployment;

/// The most areas that an app may have.
pub(crate) const MOST_AREAS: usize = 32;

/// The events that a committed change means, given its time. A change in another area means none.
pub type Events = fn(&Change, Time) -> Result<Vec<Entry>>;

/// Pushes what the event with this `detail` changed to whoever is looking. Another area's event
/// changes nothing.
pub type Pusher = for<'a> fn(&'a Context, &'a Value) -> BoxFuture<'a, Result<()>>;

/// A game or a service.
#[derive(Clone, Copy)]
pub struct Area {
    pub(crate) personal_data: PersonalData,
    pub(crate) switch: Option<Switch>,
    pub(crate) pages: &'static [Option<GamePage>],
    pub(crate) game_schemas: Option<fn() -> Vec<GameSchemas>>,
    pub(crate) functions: &'static [Function],
    pub(crate) deployment: Option<fn(&mut Deployment)>,
    pub(crate) kinds: &'static [Kind],
    pub(crate) events: Option<Events>,
    pub(crate) notifier: Option<Notifier>,
    pub(crate) pusher: Option<Pusher>,
    pub(crate) captioner: Option<Captioner>,
    pub(crate) checks: &'static [Check],
    pub(crate) backfills: &'static [Backfill],
    pub(crate) operator_routes: Option<fn() -> Routes>,
    pub(crate) ladder: Option<&'static dyn Ladder>,
    pub(crate) company: Option<&'static dyn Company>,
    pub(crate) statistics: &'static [Statistic],
    pub(crate) errors: &'static [Refusal],
    pub(crate) socket_messages: Option<schemas::Describe>,
}

/// A list of areas. It is a type, so that a binary can take the one part of each area that it runs
/// at compile time, and link no other.
pub trait Areas: 'static {
    /// The areas. The one with the player's profile comes first.
    const ALL: &'static [Area];

    /// What [`document`](crate::openapi::document) gives for these areas, saved as JSON. Without it the
    /// `web` function makes the document itself, and so links every handler.
    const OPENAPI: Option<&'static str> = None;
}

impl Areas for () {
    const ALL: &'static [Area] = &[];
}

/// One list, and then another.
impl<A: Areas, B: Areas> Areas for (A, B) {
    const ALL: &'static [Area] = const { &joined::<_, MOST_AREAS>(A::ALL, B::ALL, Area::EMPTY) }
        .split_at(A::ALL.len() + B::ALL.len())
        .0;
}

/// Two lists as one, and then `filler` up to `N`.
pub const fn joined<T: Copy, const N: usize>(first: &[T], second: &[T], filler: T) -> [T; N] {
    assert!(first.len() + second.len() <= N, "an app may have at most 32 areas, and 32 games");
    let mut all = [filler; N];
    let (start, rest) = all.split_at_mut(first.len());
    start.copy_from_slice(first);
    rest.split_at_mut(second.len()).0.copy_from_slice(second);
    all
}

impl Area {
    /// An area that stores nothing, and so holds nothing about anyone.
    pub const EMPTY: Self = Self::storing(&[], PersonalData::NONE);

    /// An area that stores `kinds`. It has to say what export and deletion do with them.
    pub const fn storing(kinds: &'static [Kind], personal_data: PersonalData) -> Self {
        Self {
            personal_data,
            switch: None,
            pages: &[],
            game_schemas: None,
            functions: &[],
            deployment: None,
            kinds,
            events: None,
            notifier: None,
            pusher: None,
            captioner: None,
            checks: &[],
            backfills: &[],
            operator_routes: None,
            ladder: None,
            company: None,
            statistics: &[],
            errors: &[],
            socket_messages: None,
        }
    }

    /// Makes it a game, which the template's `Games` parameter can switch off.
    pub const fn game(self, switch: Switch) -> Self {
        Self { switch: Some(switch), ..self }
    }

    /// Makes it the host of several games, each of which can be switched off by itself.
    pub const fn pages(self, pages: &'static [Option<GamePage>]) -> Self {
        Self { pages, ..self }
    }

    /// Has `parlor types` describe the games that it hosts.
    pub const fn game_schemas(self, list: fn() -> Vec<GameSchemas>) -> Self {
        Self { game_schemas: Some(list), ..self }
    }

    /// Gives it Lambda functions.
    pub const fn functions(self, functions: &'static [Function]) -> Self {
        Self { functions, ..self }
    }

    /// Has its tables and functions written into the template.
    pub const fn deployment(self, declare: fn(&mut Deployment)) -> Self {
        Self { deployment: Some(declare), ..self }
    }

    /// Has the relay publish its events.
    pub const fn events(self, events: Events) -> Self {
        Self { events: Some(events), ..self }
    }

    /// Has its events filed in players' inboxes.
    pub const fn notifications<C: NotificationContent>(self) -> Self {
        Self { notifier: Some(Notifier::of::<C>()), ..self }
    }

    /// Has its events pushed, for changes that no player's request is there to push.
    pub const fn pushes(self, pusher: Pusher) -> Self {
        Self { pusher: Some(pusher), ..self }
    }

    /// Has the OpenAPI document list its own error codes, and the details that it adds to any code.
    pub const fn errors(self, errors: &'static [Refusal]) -> Self {
        Self { errors, ..self }
    }

    /// Has the OpenAPI document describe what it sends to sockets: an enum that is tagged with `type`.
    pub const fn socket_messages<Message: ToSchema>(self) -> Self {
        Self { socket_messages: Some(schemas::describe::<Message>), ..self }
    }

    /// Has it name its things where the inbox and the ledger hold only their ids.
    pub const fn captions(self, captioner: Captioner) -> Self {
        Self { captioner: Some(captioner), ..self }
    }

    /// Gives it a part in the audit.
    pub const fn audit(self, checks: &'static [Check]) -> Self {
        Self { checks, ..self }
    }

    /// Has the items of earlier releases brought up to date.
    pub const fn backfills(self, backfills: &'static [Backfill]) -> Self {
        Self { backfills, ..self }
    }

    /// Lets operators adjust its games' ratings, and annul their matches.
    pub const fn ladder(self, ladder: &'static dyn Ladder) -> Self {
        Self { ladder: Some(ladder), ..self }
    }

    /// Lets those who have played its games together find each other, and be invited to its lobbies.
    pub const fn company(self, company: &'static dyn Company) -> Self {
        Self { company: Some(company), ..self }
    }

    /// Adds figures to the operator's statistics.
    pub const fn statistics(self, statistics: &'static [Statistic]) -> Self {
        Self { statistics, ..self }
    }

    /// Has the `operator` function serve these routes.
    pub const fn operator_routes(self, routes: fn() -> Routes) -> Self {
        Self { operator_routes: Some(routes), ..self }
    }
}

/// The games that the `Games` parameter can name.
pub(crate) fn games_of(areas: &[Area]) -> impl Iterator<Item = Switch> {
    let hosted = areas.iter().flat_map(|area| area.pages).flatten();
    areas.iter().filter_map(|area| area.switch).chain(hosted.map(|page| page.switch))
}

/// `each!(A, field)` iterates over that field of every area of `A`. The fields are picked at compile
/// time: reading `A::ALL` at run time would link every handler of every area.
macro_rules! each {
    ($areas:ty, $($field:ident).+) => {
        const {
            let (areas, mut picked, mut nth) = (<$areas>::ALL, [None; crate::area::MOST_AREAS], 0);
            while nth < areas.len() {
                picked[nth] = Some(areas[nth].$($field).+);
                nth += 1;
            }
            picked
        }
        .into_iter()
        .flatten()
    };
}

pub(crate) use each;

pub(crate) fn captions<A: Areas>() -> Captions {
    Captions(each!(A, captioner).flatten().collect())
}
