//! The items of the Pools table. All of them expire.
//!
//! | Partition | Sort key | Item |
//! | --- | --- | --- |
//! | `pool#ID` | `pool` | [`StoredPool`] |
//! | `player#UID` | `pool#TIME#ID` | [`Membership`] |
//! | `player#UID` | `hosting` | [`Hosting`] |
//! | `game#ID` | `followed` | [`FollowedGame`] |
//! | `game#ID` | `pool#ID` | [`Follower`] |

mod allowance;
mod following;
mod lists;
mod pool;

use parlor_platform::store::Kind;

pub(super) use allowance::{HOST_CHANGES, OPENINGS, PLAYER_RELEASES};
pub(crate) use following::{FollowedGame, Follower, followed_among};
pub(super) use lists::{Hosting, Membership};
pub(super) use pool::{Host, ID_LENGTH, POOL_LIFE, PoolGame, StoredPool, new_secret};

pub(super) const KINDS: &[Kind] = &[
    Kind::of::<StoredPool>(),
    Kind::of::<Membership>(),
    Kind::of::<Hosting>(),
    Kind::of::<FollowedGame>(),
    Kind::of::<Follower>(),
];
