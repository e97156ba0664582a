//! One queue of what players have reported and what games have flagged, for operators to work through.
//!
//! It knows no game. A game describes a [`Case`], and files it with [`flag`] or [`report`] in a commit
//! of its own.
//!
//! | Partition | Sort key | Item |
//! | --- | --- | --- |
//! | `report#ID` | `report` | A report or a flag. The lookup index lists the open ones and the closed |
//! | `reports#UID` | `about#TIME#ID`, `against#TIME#ID`, `by#TIME#ID` | A line in a player's three lists |
//! | `reports#UID` | `allowance` | When the player made their reports of the last day |

mod filing;
mod lists;
mod personal_data;
mod queue;
mod stored;
mod view;

use parlor_platform::{Code, Context, store::Kind};

use crate::area::{Area, Refusal};

pub use filing::{ReportOfOne, ReportRequest, flag, report};
pub use stored::{Case, RatingChange};
pub use view::Receipt;

/// Reports and flags, as a service.
pub const AREA: Area = Area::storing(
    &[Kind::of::<stored::Report>(), Kind::of::<lists::Listed>(), Kind::of::<stored::Allowance>()],
    personal_data::PERSONAL_DATA,
)
.errors(&[Refusal::with::<queue::Closed>(Code::ALREADY_EXISTS)])
.operator_routes(queue::routes)
.backfills(&[lists::RELIST_REPORTS]);

/// Whether the `FairPlay` parameter says that a flagged match is to be left unrated.
pub fn is_enforced(ctx: &Context) -> bool {
    ctx.setting("FAIR_PLAY") == Some("enforce")
}
