//! Balances and their ledgers. [`post`] is the only way to change a balance, and it writes the
//! ledger line in the same commit.

mod adjust;
mod audit;
mod events;
mod import;
mod ledger;
mod notifications;
mod period;
mod statement;

use parlor_platform::{Function, Handler, http::Routes, store::Kind};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::area::{Area, Captions, PersonalData};

pub(crate) use import::{import_balance, load_together};
pub use ledger::{Account, Cause, Line, post, refusal, require_empty};
pub use notifications::dollars;
pub use period::PeriodName;
pub use statement::balance;

/// Money, as a service. A ledger outlives its player.
pub const AREA: Area = Area::storing(
    &[Kind::of::<Account>(), Kind::of::<Line>(), Kind::of::<adjust::Applied>()],
    PersonalData::outliving(statement::EXPORT)
        .overview(statement::OVERVIEW)
        .guard_deletion(|tx, uid| Box::pin(require_empty(tx, uid))),
)
.functions(&[Function { name: "wallet", handler: Handler::Http(adjustment_routes) }])
.errors(ledger::ERRORS)
.events(events::entries)
.notifications::<notifications::Content>()
.pushes(|ctx, detail| Box::pin(events::push_balance(ctx, detail)))
.socket_messages::<events::WalletPush>()
.audit(&[audit::CHECK]);

/// The routes that the players function serves. They only read.
pub(crate) fn routes(captions: Captions) -> Routes {
    OpenApiRouter::new()
        .routes(routes!(statement::get_wallet))
        .routes(routes!(statement::list_my_transactions))
        .routes(routes!(statement::list_user_transactions))
        .with_state(captions)
}

/// It has a function of its own, so that the one that serves players cannot change a balance.
fn adjustment_routes() -> Routes {
    Routes::new().routes(routes!(adjust::adjust_balance))
}
