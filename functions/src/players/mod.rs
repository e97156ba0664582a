//! Who the players are: sign-in, profiles and ratings.

mod caller;
mod me;
mod name;
mod profile;
mod rating;
mod sign_in;

pub use caller::{Caller, Operator};
pub use name::DisplayName;
use parlor_platform::http::Routes;
pub use profile::{Names, OnlineStats, Profile, names, require};
pub use rating::{RatedGame, record_rated_game};
use utoipa_axum::routes;

/// The routes of this area.
pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sign_in::sign_in_as_guest))
        .routes(routes!(sign_in::refresh))
        .routes(routes!(me::get_me, me::rename))
}
