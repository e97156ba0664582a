//! Passkeys. `webauthn-rs` checks what a device answers, and only the `sessions` function links it.

mod adding;
mod ceremony;
mod listing;
mod proof;
mod relying_party;
mod stored;

use parlor_platform::{http::Routes, store::Kind};
use utoipa_axum::routes;

use crate::area::{Area, PersonalData};

pub(crate) use ceremony::{PasskeyAnswer, PasskeyOptions};
pub(crate) use proof::{Proof, unknown_passkey};
pub(crate) use stored::Passkeys;

const KINDS: &[Kind] =
    &[Kind::of::<Passkeys>(), Kind::of::<stored::Owner>(), Kind::of::<ceremony::UsedTicket>()];

/// Passkeys, as a service.
pub(crate) const AREA: Area = Area::storing(
    KINDS,
    PersonalData::new(listing::EXPORT, |ctx, uid| Box::pin(stored::forget(ctx, uid))),
);

/// The routes by which a player manages their passkeys.
pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(adding::new_passkey_options))
        .routes(routes!(listing::list_passkeys, adding::add_passkey))
        .routes(routes!(listing::remove_passkey))
}
