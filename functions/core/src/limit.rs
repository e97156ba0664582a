//! How often a player or an address may do something.

use std::{fmt, net::IpAddr};

use chrono::TimeDelta;
use parlor_platform::{
    Code, Context, Error, Result,
    store::{Key, Kind, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::{
    area::{Area, PersonalData},
    fingerprint::fingerprint,
    tables,
};

/// A large limit is counted in parts of about this many, so that a crowd does not race for one item.
const PER_PART: usize = 16;
const MOST_PARTS: usize = 32;

/// A write up to this size costs no more than a search does, and is not counted.
const ORDINARY_WRITE: usize = 8 * 1024;
const LARGE_WRITES: Limit = Limit {
    most: 200,
    within: TimeDelta::hours(1),
    refusal: "A player may save more than 8 KB at once only 200 times an hour.",
};

/// Limits, as a service. A count expires within an hour of its last use.
pub const AREA: Area = Area::storing(&[Kind::of::<Count>()], PersonalData::NONE);

/// At most `most` times in any stretch of `within`.
pub(crate) struct Limit {
    pub most: usize,
    pub within: TimeDelta,
    /// The message of the 429.
    pub refusal: &'static str,
}

/// Room for one more time. The commit that found it lands only if nobody has taken it meanwhile,
/// so requests that are sent at once are counted one by one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Room(Count);

impl Limit {
    /// Finds room in the count called `name`, or refuses with 429 and the time until there is some.
    pub(crate) async fn admit(&self, tx: &Tx, name: &str) -> Result<Room> {
        let mut parts: Vec<_> = (0..self.parts()).collect();
        parts.shuffle(&mut tx.ctx().rng());
        let mut listed = Vec::new();
        let mut soonest = tx.now() + self.within;
        for (tried, &part) in parts.iter().enumerate() {
            // The first part usually has room. If not, one cheap query rules out those that are full.
            if tried == 1 {
                let all = tx.ctx().query::<Count>(Count::partition(name));
                listed = all.eventually_consistent().all().await?;
            }
            let seen = listed.iter().find(|count| count.part == part);
            let room_at = match seen.and_then(|count| self.full_until(count, tx.now())) {
                Some(room_at) => room_at,
                None => {
                    let count = self.load(tx, name, part).await?;
                    let Some(room_at) = self.full_until(&count, tx.now()) else {
                        return Ok(Room(count));
                    };
                    tx.release::<Count>(count.key());
                    room_at
                }
            };
            soonest = soonest.min(room_at);
        }
        Err(too_soon(self.refusal, soonest - tx.now()))
    }

    fn parts(&self) -> usize {
        (self.most / PER_PART).clamp(1, MOST_PARTS)
    }

    async fn load(&self, tx: &Tx, name: &str, part: usize) -> Result<Count> {
        let seconds = self.within.num_seconds();
        let empty = Count { name: name.to_owned(), part, times: Vec::new(), seconds };
        Ok(tx.load(empty.key()).await?.unwrap_or(empty))
    }

    /// When a part that has used up its share of the limit has room again.
    fn full_until(&self, count: &Count, now: Time) -> Option<Time> {
        let share = (self.most + count.part) / self.parts();
        let oldest = count.times.get(count.times.len().checked_sub(share)?)?;
        Some(*oldest + self.within).filter(|&room_at| now < room_at)
    }
}

/// The 429 of a limit that has room again after `wait`.
pub fn too_soon(message: impl fmt::Display, wait: TimeDelta) -> Error {
    let seconds = wait.as_seconds_f64().ceil().max(1.0) as u32;
    Code::RESOURCE_EXHAUSTED.because(message).retry_after(seconds)
}

impl Room {
    /// Counts one time, if the commit lands.
    pub(crate) fn take(mut self, tx: &Tx) -> Result<()> {
        self.0.times.push(tx.now());
        tx.put(&self.0)
    }
}

/// Counts a write whose size the player chooses, if it is large.
pub(crate) async fn count_write(tx: &Tx, uid: &PlayerId, bytes: usize) -> Result<()> {
    if bytes <= ORDINARY_WRITE {
        return Ok(());
    }
    let name = format!("writes {}", fingerprint(uid.as_str()));
    LARGE_WRITES.admit(tx, &name).await?.take(tx)
}

/// The name of the count of `what` from an address. No uid has a space in it. There are few enough
/// addresses to try them all against a plain hash, so this one has a key.
pub async fn from_address(ctx: &Context, what: &str, address: IpAddr) -> Result<String> {
    Ok(format!("{what} {}", ctx.keyed_hash(&network(address)).await?))
}

fn network(address: IpAddr) -> Vec<u8> {
    match address.to_canonical() {
        IpAddr::V4(address) => address.octets().to_vec(),
        // One subscriber has all the addresses that share their first 64 bits.
        IpAddr::V6(address) => address.octets()[..8].to_vec(),
    }
}

/// The recent times in one part of a count. It is stored in the words and with the defaults of its
/// first use, a minute's wrong invite codes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Count {
    #[serde(rename = "uid")]
    name: String,
    #[serde(default)]
    part: usize,
    /// Oldest first.
    #[serde(rename = "wrong")]
    times: Vec<Time>,
    /// How long a time counts.
    #[serde(default = "a_minute")]
    seconds: i64,
}

fn a_minute() -> i64 {
    60
}

impl Count {
    fn partition(name: &str) -> String {
        format!("guesses#{name}")
    }
}

impl Record for Count {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "guesses";

    fn key(&self) -> Key {
        let place = match self.part {
            0 => "guesses".to_owned(),
            part => format!("guesses#{part}"),
        };
        Key::new(Self::partition(&self.name), place)
    }

    fn advance(&mut self, now: Time) {
        self.times.retain(|&time| now - time < TimeDelta::seconds(self.seconds));
    }

    fn discard_at(&self) -> Option<Time> {
        self.times.last().map(|&time| time + TimeDelta::seconds(self.seconds))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_addresses_of_one_subscriber_count_as_one() {
        let network = |address: &str| super::network(address.parse().unwrap());
        assert_eq!(network("2001:db8:0:1::1"), network("2001:db8:0:1:ffff::2"));
        assert_ne!(network("2001:db8:0:1::1"), network("2001:db8:0:2::1"));
        assert_eq!(network("::ffff:192.0.2.1"), network("192.0.2.1"));
        assert_ne!(network("::ffff:192.0.2.1"), network("::ffff:192.0.2.2"));
    }
}
