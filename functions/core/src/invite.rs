//! Invite codes, the lobbies that they lead to, and the limit on guessing them.

use std::{fmt, marker::PhantomData};

use chrono::TimeDelta;
use futures::try_join;
use parlor_platform::{
    Context, Error, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{
    limit::{self, Limit, Room},
    people::Blocks,
    players::{self, Caller, Profile},
};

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
    /// A new code. Put its item unread: if it is taken the commit fails, and runs again with another.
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

/// A stored match that waits for its guests under a code.
pub trait Lobby: Record {
    /// The kind of its codes' items.
    const CODE_KIND: &'static str;
    /// How long a code is kept once it has expired, so that a guest's retry still gets their match.
    const CODE_KEPT_FOR: TimeDelta;

    /// Where the match with this id is stored.
    fn match_key(id: &str) -> Key;

    /// The people who have a seat.
    fn people(&self) -> Vec<PlayerId>;
}

/// An invite code that is taken, in the table of its match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LobbyCode<M> {
    code: InviteCode,
    match_id: String,
    expires_at: Time,
    #[serde(skip)]
    lobby: PhantomData<M>,
}

impl<M: Lobby> LobbyCode<M> {
    /// Takes a free code for a new lobby.
    pub fn claim(tx: &Tx, rng: &mut impl Rng, id: &str, expires_at: Time) -> Result<InviteCode> {
        let code = InviteCode::random(rng);
        let match_id = id.to_owned();
        tx.put(&Self { code: code.clone(), match_id, expires_at, lobby: PhantomData })?;
        Ok(code)
    }

    /// The match that a code leads to, as it was last saved.
    pub async fn read(ctx: &Context, code: &InviteCode) -> Result<Option<M>> {
        let Some(taken) = ctx.get::<Self>(Self::key_of(code)).await? else { return Ok(None) };
        ctx.get(M::match_key(&taken.match_id)).await
    }

    /// The caller, and what `open` makes of the code's match and of the time when the code expires.
    /// A code that leads nowhere, or for which `open` gives `None`, counts as a wrong guess. So does
    /// one that leads to someone who has blocked the caller.
    pub async fn resolve<T>(
        tx: &Tx,
        caller: &Caller,
        code: &InviteCode,
        open: impl FnOnce(M, Time) -> Result<Option<T>>,
    ) -> Result<(Profile, T)> {
        let find = async {
            let Some(taken) = tx.load::<Self>(Self::key_of(code)).await? else { return Ok(None) };
            let found = tx.load::<M>(M::match_key(&taken.match_id)).await?;
            let Some(stored) = found else { return Ok(None) };
            let seated = stored.people();
            let Some(opened) = open(stored, taken.expires_at)? else { return Ok(None) };
            Ok(Blocks::admit(tx, &caller.uid, &seated).await?.then_some(opened))
        };
        let (profile, guess, found) =
            try_join!(players::require(tx, caller), Guess::admit(tx, &caller.uid), find)?;
        match found {
            Some(found) => Ok((profile, found)),
            None => Err(guess.refuse(tx, Error::not_found("No open lobby has this code."))),
        }
    }

    fn key_of(code: &InviteCode) -> Key {
        Key::new(format!("code#{code}"), "code")
    }
}

impl<M: Lobby> Record for LobbyCode<M> {
    const TABLE: Table = M::TABLE;
    const KIND: &'static str = M::CODE_KIND;

    fn key(&self) -> Key {
        Self::key_of(&self.code)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.expires_at + M::CODE_KEPT_FOR)
    }
}

/// One try of a code, which counts against its player and the address that it came from.
pub struct Guess {
    player: Room,
    address: Option<Room>,
}

impl Guess {
    /// Refuses with 429 if either has used up its wrong guesses.
    pub async fn admit(tx: &Tx, uid: &PlayerId) -> Result<Self> {
        let (player, address) =
            try_join!(WRONG_GUESSES.admit(tx, uid.as_str()), admit_address(tx))?;
        Ok(Self { player, address })
    }

    /// Counts it as wrong, and returns `refusal` for the commit's body to return.
    pub fn refuse(self, tx: &Tx, refusal: Error) -> Error {
        let mut rooms = self.address.into_iter().chain([self.player]);
        match rooms.try_for_each(|room| room.take(tx)) {
            Ok(()) => tx.save_and_refuse(refusal),
            Err(error) => error,
        }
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
