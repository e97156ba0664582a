//! Who the players are: sign-in, profiles, saved documents, ratings and leaderboards.

mod caller;
mod departure;
pub mod documents;
mod identity;
mod import;
pub mod leaderboard;
mod link;
mod me;
mod name;
mod oidc;
mod profile;
mod rating;
mod sign_in;

pub use caller::{Caller, Operator};
pub use departure::{Departure, remove};
pub use me::{PlayerExport, ProfileView, export};
pub use name::DisplayName;
use parlor_platform::http::Routes;
pub use profile::{
    DifficultyStats, FORMER_PLAYER, Names, OnlineStats, Profile, gone, names, rename, require,
};
pub use rating::{RatedGame, record_rated_game};
use utoipa_axum::routes;

/// The routes of this area.
pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sign_in::sign_in_as_guest))
        .routes(routes!(sign_in::refresh))
        .routes(routes!(link::link_identity))
        .routes(routes!(me::get_me, me::update_me))
        .routes(routes!(import::import_player))
        .merge(documents::routes())
        .merge(leaderboard::routes())
}
