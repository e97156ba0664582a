//! Memory Flip: couples, their daily puzzles, and the timeouts that nobody is there to see.
//!
//! | Partition | Sort key | Record |
//! | --- | --- | --- |
//! | `member#UID` | `member` | The player's couple, or their open invite |
//! | `invite#CODE` | `invite` | Whose code it is |
//! | `couple#ID` | `couple` | The two players and their Love Points |
//! | `couple#ID` | `puzzle_YYYY-MM-DD` | A puzzle |

mod codes;
mod couples;
mod events;
mod personal_data;
mod puzzles;
mod timeouts;

pub use couples::Couple;
pub use events::{changed, events};
use parlor_platform::{Function, Handler, http::Routes};
pub use personal_data::{MemoryExport, export, forget};
pub use puzzles::StoredPuzzle;
use utoipa_axum::routes;

/// Puzzles, moves and couples.
pub const MEMORY_FLIP: Function = Function { name: "memory-flip", handler: Handler::Http(routes) };

/// Saves the timeouts, resumptions and expiries that have fallen due.
pub const TIMEOUT_CHECK: Function = Function {
    name: "timeout-check",
    handler: Handler::Event(|ctx, _| Box::pin(timeouts::on_schedule(ctx))),
};

/// The functions of this area.
pub const FUNCTIONS: &[Function] = &[MEMORY_FLIP, TIMEOUT_CHECK];

fn routes() -> Routes {
    couples::routes().merge(puzzles::routes()).routes(routes!(timeouts::check_timeouts))
}
