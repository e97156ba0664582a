//! How two players become a couple, and stop being one.

mod couple;
mod import;
mod invites;
mod leaving;
mod me;
mod member;

pub use couple::Couple;
pub use invites::InviteView;
pub use leaving::{clear_away, part};
pub use me::{CoupleView, view_of};
pub use member::{Member, Standing, couple_id_of};
use parlor_platform::http::Routes;
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(invites::invite_partner))
        .routes(routes!(invites::join_couple))
        .routes(routes!(me::get_couple, me::leave_couple))
        .routes(routes!(import::import_couple))
}
