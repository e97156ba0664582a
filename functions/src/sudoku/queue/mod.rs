//! The ranked queue.
//!
//! There is no matchmaker. Each search is a call that saves a ticket, looks for another in the
//! lookup index, and tries to consume both in the transaction that creates their match. Until
//! then it watches its own ticket, since someone else may do the same to it.

mod calls;
pub mod index;
mod search;
mod seating;

use parlor_platform::http::Routes;
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(calls::matchmaking)).routes(routes!(calls::cancel_search))
}
