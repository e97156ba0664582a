//! The HTTP handlers.

mod couple;
mod dealing;
mod import;
mod invites;
mod playing;
mod reading;
mod review;
mod timeouts;

use parlor_platform::http::Routes;
use utoipa_axum::routes;

pub(crate) fn operator() -> Routes {
    Routes::new()
        .routes(routes!(review::list_player_puzzles))
        .routes(routes!(import::import_couples))
}

pub(crate) fn memory_flip() -> Routes {
    Routes::new()
        .routes(routes!(invites::invite_partner))
        .routes(routes!(invites::join_couple))
        .routes(routes!(couple::get_couple, couple::leave_couple))
        .routes(routes!(import::import_couple))
        .routes(routes!(dealing::start_puzzle, reading::list_puzzles))
        .routes(routes!(reading::get_puzzle))
        .routes(routes!(playing::flip_card))
        .routes(routes!(playing::make_puzzle_move))
        .routes(routes!(timeouts::check_timeouts))
}
