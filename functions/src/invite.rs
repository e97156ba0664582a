//! Invite codes, and the limit on guessing them.

use std::fmt;

use chrono::TimeDelta;
use parlor_platform::{Error, Result, store::Tx};
use parlor_rules::PlayerId;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// Invite codes, as a service. All that they store is counts of wrong guesses.
use crate::limit::{self, Limit, Room};

/// Without 0, O, 1, I and L.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const LENGTH: usize = 6;
const WRONG_GUESSES: Limit = Limit {
    most: 10,
    within: TimeDelta::minutes(1),
    refusal: "Too many wrong codes. Try again in a minute.",
};
/// Guests are free, so an address has a limit too. It is higher, since a household shares one.
const WRONG_GUESSES_AN_ADDRESS: Limit = Limit { most: 30, ..WRONG_GUESSES };

/// Six characters that can be read out over the phone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct InviteCode(String);

impl InviteCode {
    /// A new code. The caller checks that it is free.
    pub fn random(rng: &mut impl Rng) -> Self {
        Self(
            (0..LENGTH)
                .map(|_| char::from(ALPHABET[rng.random_range(0..ALPHABET.len())]))
                .collect(),
        )
    }

    /// Reads a code in any case, with spaces or dashes, or as its whole link. One with a
    /// look-alike character is well formed, and is simply never found.
    pub fn parse(field: &str, typed: &str) -> Result<Self> {
        let path = typed.split(['?', '#']).next().unwrap_or_default().trim().trim_end_matches('/');
        let last = path.rsplit('/').next().unwrap_or_default();
        let is_separator =
            |c: char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}');
        let code: String =
            last.chars().filter(|&c| !is_separator(c)).map(|c| c.to_ascii_uppercase()).collect();
        if code.len() == LENGTH && code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            Ok(Self(code))
        } else {
            Err(Error::invalid(format!(
                "`{field}` must be a code of {LENGTH} letters and digits, or its link."
            )))
        }
    }

    /// The code as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for InviteCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One try of a code, which counts against its player and the address that it came from.
pub(crate) struct Guess {
    player: Room,
    address: Option<Room>,
}

impl Guess {
    /// Refuses with 429 if either has used up its wrong guesses.
    pub async fn admit(tx: &Tx, uid: &PlayerId) -> Result<Self> {
        let (player, address) =
            futures::try_join!(WRONG_GUESSES.admit(tx, uid.as_str()), admit_address(tx))?;
        Ok(Self { player, address })
    }

    /// Counts it as wrong, and returns `refusal` for the commit's body to return.
    pub fn refuse(self, tx: &Tx, refusal: Error) -> Error {
        self.count_wrong(tx).map_or_else(|error| error, |()| tx.save_and_refuse(refusal))
    }

    fn count_wrong(self, tx: &Tx) -> Result<()> {
        if let Some(address) = self.address {
            address.take(tx)?;
        }
        self.player.take(tx)
    }
}

async fn admit_address(tx: &Tx) -> Result<Option<Room>> {
    let Some(address) = tx.ctx().source_address() else { return Ok(None) };
    let name = limit::from_address(tx.ctx(), "codes", address).await?;
    WRONG_GUESSES_AN_ADDRESS.admit(tx, &name).await.map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_however_it_is_typed() {
        for typed in [
            "abc234",
            " ABC 234 ",
            "abc-234",
            "ABC\u{2013}234",
            "https://a.example/join/abc234/?from=x",
            "sudokuduo://join/ABC234",
        ] {
            assert_eq!(InviteCode::parse("code", typed).unwrap().as_str(), "ABC234", "{typed}");
        }
        for typed in ["", "ABC23", "ABC2345", "ÄBC23", "https://a.example/join/"] {
            assert!(
                InviteCode::parse("code", typed).unwrap_err().message().contains("`code`"),
                "{typed}"
            );
        }
    }
}
