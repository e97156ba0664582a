//! Opening a match, and getting into it.

use futures::try_join;
use parlor_tools::client::Method;
use rand::RngExt;
use serde_json::{Value, json};

use super::table::Table;
use crate::{
    api::Player,
    report::{Checked, require},
    round::Round,
    views::play::Match,
};

pub(super) struct Lobby<'a> {
    pub table: Table<'a>,
    round: &'a Round<'a>,
    pub code: Option<String>,
}

impl<'a> Lobby<'a> {
    /// Sends the request twice at once. If bots fill the other seats, the match has begun.
    pub(super) async fn open(
        round: &'a Round<'_>,
        host: &Player,
        game: &str,
        mut terms: Value,
    ) -> Checked<Self> {
        terms["requestId"] = format!("{:016x}", round.sim.rng().random::<u64>()).into();
        let route = format!("/api/play/{game}/matches");
        let create = || host.post::<Match>(&route, terms.clone());
        let (view, duplicate) = try_join!(create(), create())?;
        let (id, other) = (&view.match_id, &duplicate.match_id);
        require!(Seats, id == other, "one request made the matches {id} and {other}");
        require!(Ratings, !view.rated, "match {id} was made by its host, and is rated");
        let code = view.code.clone();
        Ok(Self { table: Table::showing(&round.play, host, view)?, round, code })
    }

    pub(super) async fn preview(&self, guest: &Player) -> Checked {
        let code = self.code.as_deref().unwrap_or_default();
        self.round.sim.anonymous.get::<Value>(&format!("/play/join/{code}")).await?;
        let invite: Value = guest.get(&format!("/api/play/invites/{code}")).await?;
        let is_right = invite["isOpen"] == true && invite["game"] == self.table.view().game;
        require!(Seats, is_right, "lobby {} is shown as {invite}", self.table.id);
        Ok(())
    }

    /// Whether there was a seat left.
    pub(super) async fn try_to_join(&self, guest: &Player) -> Checked<bool> {
        let answer = guest.send(Method::POST, "/api/play/join", json!({"code": self.code})).await?;
        let Some(view) = answer.unless(&["LOBBY_FULL"])? else { return Ok(false) };
        Ok(self.round.play.saw(guest, view)?.you.is_some())
    }

    pub(super) async fn join(&self, guest: &Player) -> Checked {
        let has_joined = self.try_to_join(guest).await?;
        require!(Seats, has_joined, "lobby {} refused {}", self.table.id, guest.uid);
        Ok(())
    }

    /// Whoever has left cannot see the lobby, so a repeat after a lost answer gets 404.
    pub(super) async fn leave(&self, guest: &Player) -> Checked {
        let answer =
            guest.send(Method::POST, &self.table.view().path("/leave-lobby"), json!({})).await?;
        if answer.status() != 404 {
            let you = self.round.play.saw(guest, answer.read()?)?.you;
            require!(Seats, you.is_none(), "{} is still in lobby {}", guest.uid, self.table.id);
        }
        Ok(())
    }
}
