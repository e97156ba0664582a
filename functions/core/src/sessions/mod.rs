//! The devices that are signed in as a player: listing them, adding one, and signing them out.

mod device_code;
mod listing;
mod opening;
mod operator;
mod passkey;
mod sign_out;

use parlor_platform::{Function, Handler, http::Routes};
use utoipa_axum::routes;

use crate::{
    area::{Area, PersonalData},
    passkeys,
};

/// Sessions, as a service. They are stored beside the profile, and erased with it.
pub(crate) const AREA: Area = Area::storing(&[], PersonalData::outliving(listing::EXPORT))
    .functions(&[Function { name: "sessions", handler: Handler::Http(all_routes) }]);

/// It has a function of its own, so that no other links the code that checks a passkey.
fn all_routes() -> Routes {
    Routes::new()
        .routes(routes!(device_code::make_device_code))
        .routes(routes!(device_code::preview_device_code))
        .routes(routes!(device_code::sign_in_with_code))
        .routes(routes!(passkey::passkey_sign_in_options))
        .routes(routes!(passkey::sign_in_with_passkey))
        .routes(routes!(listing::list_sessions, sign_out::sign_out_others))
        .routes(routes!(sign_out::sign_out_session))
        .routes(routes!(operator::list_player_sessions))
        .routes(routes!(operator::sign_out_player))
        .merge(passkeys::routes())
}
