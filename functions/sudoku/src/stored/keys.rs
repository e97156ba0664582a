//! Keys that several items share.

use parlor_rules::PlayerId;

/// The partition that holds everything of one player's but the matches themselves.
pub fn partition_of(uid: &PlayerId) -> String {
    format!("player#{uid}")
}
