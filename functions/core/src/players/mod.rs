//! Who the players are: sign-in, profiles, saved documents, and their places on the leaderboards.

mod boards;
mod caller;
mod changes;
mod deletion;
mod directory;
pub mod documents;
mod folding;
mod given_name;
mod identity;
mod import;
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
mod sign_in;
mod suspension;
mod uid;
mod visit;

use parlor_platform::{Code, http::Routes, store::Kind};
use utoipa_axum::routes;

use crate::area::{Area, Refusal, Statistic};

pub use boards::overall_position;
pub use caller::{gone_or, Caller, ExistingCaller, require, require_unsuspended};
pub use changes::{RatedGame, record_rated_game, set_difficulty_stats, suggest_name};
pub use import::{has_deleted_account, HIGHEST_IMPORTED_COUNT, HIGHEST_IMPORTED_RATING};
pub use name::{name_unless_blank, DisplayName, FORMER_PLAYER};
pub use operator::Allowed;
pub use profile::{no_such_player, DifficultyStats, Names, OnlineStats, Profile, names};
pub use rating_adjustment::{RatingAdjustment, amend_profile};
pub use uid::checked_uid;
pub(crate) use deletion::Deletion;
pub(crate) use directory::{search, DirectoryEntry, INDEX_NAMES};
pub(crate) use import::{merge, BanStatus, ImportMark, ImportedStats, Incoming, Merged, load_together, swap_balance, take_follow_up};
pub(crate) use me::ProfileView;
pub(crate) use moderation::{suspend, clear_served_suspension, give_name, is_name_locked, unsuspend};
pub(crate) use operator::AnyOperator;
pub(crate) use personal_data::{remove_profile, remove};
pub(crate) use profile::gone;
pub(crate) use rating_adjustment::PROFILE_GAME;
pub(crate) use suspension::SUSPENDED;

/// Players, as a service.
pub const AREA: Area = Area::storing(
    &[
        Kind::of::<Profile>(),
        Kind::of::<identity::Identity>(),
        Kind::of::<recognition::Session>(),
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
])
.backfills(&[directory::INDEX_NAMES_EARLY, INDEX_NAMES])
.statistics(&[Statistic::of::<visit::DailyVisit>()]);

/// The routes of this area.
pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sign_in::sign_in_as_guest))
        .routes(routes!(sign_in::refresh))
        .routes(routes!(link::link_identity))
        .routes(routes!(me::get_me, me::update_me))
        .merge(import::routes())
        .merge(documents::routes())
        .merge(leaderboard::routes())
}
