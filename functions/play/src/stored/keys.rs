//! Keys that several items share.

use parlor_platform::{
    Context, Result,
    store::{Key, Record},
};
use parlor_rules::PlayerId;

/// The partition that holds everything of one player's but the matches themselves.
pub(super) fn partition_of(uid: &PlayerId) -> String {
    format!("player#{uid}")
}

/// A record of which a player has one in each game at most.
pub(crate) trait PerGame: Record {
    /// What its sort keys start with.
    const PREFIX: &str;

    fn key_of(uid: &PlayerId, game: &str) -> Key {
        Key::new(partition_of(uid), format!("{}{game}", Self::PREFIX))
    }

    /// A player's, in every game.
    fn all_of(ctx: &Context, uid: &PlayerId) -> impl Future<Output = Result<Vec<Self>>> + Send {
        ctx.query(partition_of(uid)).prefix(Self::PREFIX).all()
    }
}
