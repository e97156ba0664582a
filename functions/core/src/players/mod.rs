//! Who the players are: sign-in, profiles, saved documents, and their places on the leaderboards.

mod boards;
mod caller;
mod changes;
mod cookie;
mod credentials;
mod deletion;
mod directory;
pub mod documents;
mod folding;
mod given_name;
mod identity;
mod import;
mod label;
pub mod leaderboard;
mod link;
mod listing;
mod me;
pub mod mentions;
mod moderation;
mod name;
mod new_guests;
mod oidc;
mod operator;
mod outside_sign_in;
mod personal_data;
mod profile;
mod rating_adjustment;
mod recognition;
mod session;
mod sign_in;
mod suspension;
mod uid;
mod visit;
mod way_in;

use parlor_platform::{Code, http::Routes, store::Kind};
use utoipa_axum::routes;

use crate::area::{Area, Refusal, Statistic};

pub use boards::overall_position;
pub use caller::{Caller, ExistingCaller, gone_or, require, require_unsuspended};
pub use changes::{RatedGame, record_rated_game, set_difficulty_stats, suggest_name};
pub(crate) use credentials::{Credentials, Secret, checked_id};
pub(crate) use deletion::Deletion;
pub(crate) use directory::{DirectoryEntry, INDEX_NAMES, search};
pub(crate) use import::{
    BanStatus, ImportMark, ImportedStats, Incoming, Merged, load_together, merge, swap_balance,
    take_follow_up,
};
pub use import::{HIGHEST_IMPORTED_COUNT, HIGHEST_IMPORTED_RATING, has_deleted_account};
pub(crate) use label::label;
pub(crate) use link::unlink;
pub(crate) use me::ProfileView;
pub(crate) use moderation::{
    clear_served_suspension, give_name, is_name_locked, suspend, unsuspend,
};
pub use name::{DisplayName, FORMER_PLAYER, name_unless_blank};
pub use operator::Allowed;
pub(crate) use operator::AnyOperator;
pub(crate) use personal_data::{issuers_of, remove};
pub(crate) use profile::gone;
pub use profile::{DifficultyStats, Names, OnlineStats, Profile, names, no_such_player};
pub(crate) use rating_adjustment::PROFILE_GAME;
pub use rating_adjustment::{RatingAdjustment, amend_profile};
pub(crate) use session::{
    OpenCode, Session, SessionId, Sessions, end_outside_sign_ins, mark_sign_out, require_signed_in,
};
pub(crate) use suspension::SUSPENDED;
pub use uid::checked_uid;
pub(crate) use way_in::{WAY_IN_ADDED, Way, announce_way_in};

/// Players, as a service.
pub const AREA: Area = Area::storing(
    &[
        Kind::of::<Profile>(),
        Kind::of::<identity::Identity>(),
        Kind::of::<recognition::IssuerSession>(),
        Kind::of::<Sessions>(),
        Kind::of::<way_in::WayInAdded>(),
        Kind::of::<Deletion>(),
        Kind::of::<listing::Listing>(),
        Kind::of::<documents::Document>(),
        Kind::of::<documents::DocumentCount>(),
        Kind::of::<DirectoryEntry>(),
        Kind::of::<given_name::GivenName>(),
        Kind::of::<RatingAdjustment>(),
        Kind::of::<import::ImportMark>(),
        Kind::of::<suspension::Outstanding>(),
        Kind::of::<visit::DailyVisit>(),
    ],
    personal_data::PERSONAL_DATA,
)
.errors(&[
    Refusal::of(given_name::NAME_LOCKED),
    Refusal::with::<suspension::Suspended>(SUSPENDED),
    Refusal::with::<identity::Linked>(Code::ALREADY_EXISTS),
    Refusal::with::<sign_in::NoSession>(Code::UNAUTHENTICATED),
])
.events(way_in::entries)
.notifications::<way_in::Content>()
.backfills(&[directory::INDEX_NAMES_EARLY, INDEX_NAMES])
.statistics(&[Statistic::of::<visit::DailyVisit>()]);

/// The routes of this area.
pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sign_in::sign_in_as_guest))
        .routes(routes!(sign_in::refresh))
        .routes(routes!(cookie::clear_cookie))
        .routes(routes!(link::link_identity))
        .routes(routes!(me::get_me, me::update_me))
        .merge(import::routes())
        .merge(documents::routes())
        .merge(leaderboard::routes())
}
