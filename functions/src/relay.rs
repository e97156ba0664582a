//! Turns committed changes into events. Because it reads the streams, no event is lost between a
//! write and a publish, and none announces a write that failed.

use parlor_platform::{Context, Function, Handler, Result, store::Change};

use crate::{memory, squares, sudoku};

/// Reads the games' streams and publishes to the bus.
pub const RELAY: Function = Function {
    name: "relay",
    handler: Handler::Stream(|ctx, change| Box::pin(relay(ctx, change))),
};

async fn relay(ctx: Context, change: Change) -> Result<()> {
    let Some(time) = change.time()? else {
        return Ok(());
    };
    let events =
        [sudoku::changed(&change)?, squares::changed(&change)?, memory::changed(&change)?].concat();
    ctx.publish(events.into_iter().map(|event| event.into_entry(time)).collect::<Result<_>>()?)
        .await
}
