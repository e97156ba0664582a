//! A couple's puzzles: dealing, reading and playing them.

mod dealing;
mod playing;
mod reading;
mod stored;
mod views;
mod visit;

use parlor_platform::http::Routes;
pub use stored::StoredPuzzle;
use utoipa_axum::routes;
pub use views::StateView;
pub use visit::catch_up;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(dealing::start_puzzle, reading::list_puzzles))
        .routes(routes!(reading::get_puzzle))
        .routes(routes!(playing::flip_card))
        .routes(routes!(playing::make_puzzle_move))
}
