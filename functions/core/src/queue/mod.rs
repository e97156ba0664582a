//! The ranked queue, for tables of any size.
//!
//! There is no matchmaker. Each search is a call that saves a ticket, looks for others in the
//! lookup index, and tries to consume them all in the transaction that creates their match. Until
//! then it watches its own ticket, since someone else may do the same to it. A call that watches holds
//! a Lambda, so only some may at once. A client may instead leave its ticket, listen to its socket,
//! and ask again.

mod call;
mod index;
mod look;
mod position;
mod repeats;
mod search;
mod ticket;
mod waiting_room;

use parlor_platform::store::Kind;

use crate::area::{Area, PersonalData};

pub use position::position;
pub use search::{OpenSearch, Outcome, SearchRequest, WaitSeconds, find_match};
pub use ticket::{Entrant, Place, Queue, QueueTicket};

/// The queue, as a service. Each game stores its own tickets.
pub const AREA: Area = Area::storing(
    &[Kind::of::<repeats::Repeats>(), Kind::of::<waiting_room::Chair>()],
    PersonalData::new(&[], |ctx, uid| Box::pin(repeats::forget(ctx, uid))),
);
