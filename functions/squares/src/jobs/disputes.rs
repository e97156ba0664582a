//! Keeping the alarm up for as long as a game is disputed.

use parlor_platform::{Context, Unit};

use crate::stored::StoredGame;

/// The alarm needs only one, and every one that is counted is read.
const MOST_COUNTED: usize = 20;

/// Counts what is stored, so a count that is lost or fails is made again a minute later.
pub(super) async fn count_disputes(ctx: &Context) {
    match ctx.lookup_by_status::<StoredGame>(StoredGame::DISPUTED).first(MOST_COUNTED).await {
        Ok(games) if games.is_empty() => {}
        Ok(games) => ctx.metric("DisputedGames", games.len() as f64, Unit::Count),
        // DynamoDB refuses to read a new index until it has filled it.
        Err(error) => tracing::warn!(%error, "the disputed games could not be counted"),
    }
}
