//! The limit on the guests that one address makes.

use std::net::Ipv4Addr;

use chrono::TimeDelta;
use parlor_platform::{Error, Result, store::Tx};

use crate::limit::{self, Limit};

/// For the moment of a deployment in which a function has this code and not yet its setting.
const USUAL_MOST: usize = 500;

/// Counts a new guest against the request's address, or refuses with 429.
pub(super) async fn count_guest(tx: &Tx) -> Result<()> {
    let ctx = tx.ctx();
    let most = ctx.setting("GUESTS_PER_ADDRESS").map_or(Ok(USUAL_MOST), str::parse);
    let most = most.map_err(Error::internal)?;
    // Only a gateway on the caller's own machine sees this address.
    let address = ctx.source_address().filter(|&address| address != Ipv4Addr::LOCALHOST);
    let Some(address) = address.filter(|_| most > 0) else { return Ok(()) };
    let limit = Limit {
        most,
        within: TimeDelta::hours(1),
        refusal: "Too many new guests have come from this address within an hour.",
    };
    let name = limit::from_address(ctx, "guests", address).await?;
    limit.admit(tx, &name).await?.take(tx)
}
