//! A player takes their data and deletes their account, in the middle of a match.

use futures::try_join;
use serde_json::{Value, json};

use crate::{
    report::{Checked, require},
    round::{Round, eventually},
    views::play::{GOOFSPIEL, Match},
};

/// Neither player is of the round, so the match stays out of its record.
pub(super) async fn leave_for_good(round: &Round<'_>) -> Checked {
    let anonymous = &round.sim.anonymous;
    let (leaver, opponent) =
        try_join!(anonymous.guest("Simulated leaver"), anonymous.guest("Simulated opponent"))?;
    let terms = json!({"requestId": "first", "clock": {"perTurnSeconds": 3600}});
    let lobby: Match = leaver.post(&format!("/api/play/{GOOFSPIEL}/matches"), terms).await?;
    let (id, uid) = (&lobby.match_id, &leaver.uid);
    opponent.post::<Value>("/api/play/join", json!({"code": lobby.code})).await?;
    opponent.post::<Value>(&lobby.path("/actions"), json!({"n": 0, "action": {"card": 7}})).await?;

    let exported = leaver.get::<Value>("/api/me/export").await?["play"]["matches"][0].take();
    let bid = &exported["log"][0];
    require!(Accounts, exported["matchId"] == *id, "{uid}'s export lacks match {id}");
    require!(Moves, bid["seat"] == 1 && bid["action"].is_null(), "{uid}'s export has {bid}");

    leaver.delete::<Value>("/api/me").await?;
    let is_forgotten = async || {
        let view: Match = opponent.get(&lobby.path("")).await?;
        let is_won = view.result.as_ref().is_some_and(|result| result.places == [2, 1]);
        require!(Accounts, is_won && view.seat_of(uid).is_none(), "{uid} is still in match {id}");
        Ok(())
    };
    eventually(is_forgotten).await
}
