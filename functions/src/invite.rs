//! Invite codes, and the limit on guessing them.

use std::fmt;

use chrono::TimeDelta;
use parlor_platform::{
    Code, Error, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::tables;

/// Without 0, O, 1, I and L.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const LENGTH: usize = 6;
const WRONG_GUESSES: usize = 10;
const GUESS_WINDOW: TimeDelta = TimeDelta::minutes(1);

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

/// A player's wrong codes of the last minute. It is loaded in the commit that tries a code, so
/// guesses that are sent at once are counted one by one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guesses {
    uid: PlayerId,
    wrong: Vec<Time>,
}

impl Guesses {
    /// Refuses with 429 if the player has used up their wrong guesses.
    pub async fn admit(tx: &Tx, uid: &PlayerId) -> Result<Self> {
        let none = Self { uid: uid.clone(), wrong: Vec::new() };
        let guesses = tx.load::<Self>(none.key()).await?.unwrap_or(none);
        match guesses.wrong.first() {
            Some(&oldest) if guesses.wrong.len() >= WRONG_GUESSES => {
                let seconds = (oldest + GUESS_WINDOW - tx.now()).as_seconds_f64().ceil() as u32;
                Err(Code::RESOURCE_EXHAUSTED
                    .because("Too many wrong codes. Try again in a minute.")
                    .retry_after(seconds))
            }
            _ => Ok(guesses),
        }
    }

    /// Counts a wrong guess. The commit's body must then return `Ok`, since a refusal saves nothing.
    pub fn count_wrong(mut self, tx: &Tx) -> Result<()> {
        self.wrong.push(tx.now());
        tx.put(&self)
    }
}

impl Record for Guesses {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "guesses";

    fn key(&self) -> Key {
        Key::new(format!("guesses#{}", self.uid), "guesses")
    }

    fn advance(&mut self, now: Time) {
        self.wrong.retain(|&time| now - time < GUESS_WINDOW);
    }

    fn discard_at(&self) -> Option<Time> {
        self.wrong.last().map(|&time| time + GUESS_WINDOW)
    }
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
