//! Each player's inbox, filled from the bus.

mod deliver;
mod inbox;
mod notification;
mod wording;

pub use inbox::{NotificationView, export, forget};
use parlor_platform::{Function, Handler, http::Routes};
use utoipa_axum::routes;

/// Files an event in the inbox of everyone it concerns, and pushes it.
pub const NOTIFY: Function = Function {
    name: "notify",
    handler: Handler::Event(|ctx, event| Box::pin(deliver::deliver(ctx, event))),
};

/// The routes that the players function serves for the inbox.
pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(inbox::list_notifications))
        .routes(routes!(inbox::read_notification))
}
