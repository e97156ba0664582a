//! Operators: who they are, what each may do, and the log of what they did.
//!
//! | Partition | Sort key | Item |
//! | --- | --- | --- |
//! | `operators` | `NAME` | A name that has been seen or revoked |
//! | `log`, `log#operator#NAME`, `log#subject#ID` | `TIME#ID` | A line of the log, in each of its lists |

mod actor;
mod log;
mod reason;
mod reference;
mod role;
mod roster;

use parlor_platform::{Code, store::Kind};

use crate::area::{Area, PersonalData, Refusal};

pub use actor::Actor;
pub use log::{Act, last_logged};
pub(crate) use log::{LogEntry, LogFilter, read_log};
pub use reason::{Reason, Why};
pub(crate) use reference::checked_reference;
pub(crate) use role::{Need, Permission};
pub use role::{Role, may};
pub(crate) use roster::KnownOperator;
pub use roster::OperatorName;

/// Operators, as a service. The log outlives the players in it, and holds none of their names.
pub const AREA: Area = Area::storing(
    &[Kind::of::<KnownOperator>(), Kind::of::<log::LogLine>()],
    PersonalData::outliving(log::EXPORT),
)
.errors(&[Refusal::with::<actor::Lacking>(Code::PERMISSION_DENIED)]);
