//! The scheduled run of the timeouts.

use parlor_platform::{Context, Error, Result};

use crate::commits::sweep;

/// It fails if any puzzle did, so that the failure is counted.
pub(crate) async fn on_schedule(ctx: Context) -> Result<()> {
    match sweep(&ctx).await?.failed {
        0 => Ok(()),
        failed => Err(Error::unavailable(format!("{failed} due items are left for the next run"))),
    }
}
