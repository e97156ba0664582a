//! Playing one match for all the people in it, so that nobody has to poll for their turn.

use futures::future::try_join_all;
use parlor_tools::client::Method;
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{rules::options, spades};
use crate::{
    api::Player,
    record::play::{Record, Side},
    report::{Checked, broken, require},
    views::play::{Match, SPADES, path},
};

/// What an action may be told if another took its turn, or a clock did, or the match has ended.
const TOO_LATE: [&str; 4] = ["STALE_TURN", "NOT_YOUR_TURN", "SEAT_AWAY", "GAME_NOT_ACTIVE"];
/// More than any match here has, with room for turns that a clock takes.
const ALL_TURNS: usize = 200;

/// How a player sends an action.
#[derive(Clone, Copy)]
pub(super) enum Sending {
    Twice,
    /// Mostly once. At times twice, or together with another action for the same turn.
    Mixed,
}

pub(super) struct Table<'a> {
    record: &'a Record,
    pub id: String,
}

impl<'a> Table<'a> {
    /// The table of a match that `player` has just been shown.
    pub(super) fn showing(record: &'a Record, player: &Player, view: Match) -> Checked<Self> {
        Ok(Self { record, id: record.saw(player, view)?.match_id })
    }

    /// Has each of `players` read a match.
    pub(super) async fn open(
        record: &'a Record,
        game: &str,
        id: &str,
        players: &[&Player],
    ) -> Checked<Self> {
        let read =
            async |player: &&Player| record.saw(player, player.get(&path(game, id, "")).await?);
        try_join_all(players.iter().map(read)).await?;
        Ok(Self { record, id: id.to_owned() })
    }

    /// The newest that anyone has seen.
    pub(super) fn view(&self) -> Match {
        self.record.with(&self.id, |known| known.latest.clone())
    }

    /// Whoever sits there.
    pub(super) fn side(&self, seat: usize) -> Checked<Side> {
        let side = self.record.with(&self.id, |known| known.side(seat).cloned());
        side.ok_or_else(|| broken!(Progress, "seat {seat} of {} is a bot or a stranger", self.id))
    }

    pub(super) async fn read(&self, player: &Player) -> Checked<Match> {
        self.record.saw(player, player.get(&self.view().path("")).await?)
    }

    /// Sends a command that answers with the match.
    pub(super) async fn command(&self, player: &Player, command: &str) -> Checked<Match> {
        self.record.saw(player, player.post(&self.view().path(command), json!({})).await?)
    }

    pub(super) async fn resign(&self, player: &Player) -> Checked {
        let (id, uid) = (&self.id, &player.uid);
        self.record.with(id, |known| known.resigned.insert(uid.clone()));
        let asked = player.send(Method::GET, &self.view().path("/resign"), Value::Null).await?;
        let promised = asked.unless::<Value>(&["GAME_NOT_ACTIVE"])?;
        let view = self.command(player, "/resign").await?;
        let was_to_end = promised.is_some_and(|it| it["endsMatch"] == true);
        require!(Moves, !was_to_end || !view.is_active(), "match {id} was to end, and goes on");
        let listed: Value = player.get("/api/play/unfinished").await?;
        let mut items = listed["items"].as_array().into_iter().flatten();
        require!(Moves, items.all(|it| it["matchId"] != *id), "{uid} still has {id} unfinished");
        let is_out = !view.is_active() || view.you.is_some_and(|you| view.players[you].has_left);
        require!(Moves, is_out, "{uid} resigned, and is still in match {id}");
        Ok(())
    }

    pub(super) async fn play_out(&self, sending: Sending, rng: &mut StdRng) -> Checked {
        self.play(ALL_TURNS, sending, rng).await?;
        require!(Progress, !self.view().is_active(), "match {} does not end", self.id);
        Ok(())
    }

    /// Up to `turns` times, everyone who is to act does so at once.
    pub(super) async fn play(&self, turns: usize, sending: Sending, rng: &mut StdRng) -> Checked {
        for _ in 0..turns {
            let view = self.view();
            if !view.is_active() {
                break;
            }
            require!(Progress, !view.to_act.is_empty(), "match {} waits for nobody", self.id);
            let mut plans = Vec::new();
            for &seat in &view.to_act {
                plans.push((seat, self.plan(seat, sending, rng).await?));
            }
            try_join_all(plans.iter().map(|(seat, actions)| self.act(*seat, actions))).await?;
        }
        Ok(())
    }

    /// The requests for one turn of a seat.
    pub(super) async fn plan(
        &self,
        seat: usize,
        sending: Sending,
        rng: &mut StdRng,
    ) -> Checked<Vec<Value>> {
        let options = options(&self.view().game, &self.state_for(seat).await?, seat);
        let mut actions: Vec<_> = options.sample(rng, 2).cloned().collect();
        match (sending, rng.random_range(0..8)) {
            (Sending::Mixed, 0) => {}
            (Sending::Twice, _) | (Sending::Mixed, 1) => {
                actions.truncate(1);
                actions.extend_from_within(..);
            }
            (Sending::Mixed, _) => actions.truncate(1),
        }
        Ok(actions)
    }

    /// A state that a seat can choose from. A player of Spades reads their cards once in a hand.
    async fn state_for(&self, seat: usize) -> Checked<Value> {
        let Match { game, state, .. } = self.view();
        if game != SPADES {
            return Ok(state);
        }
        let known = self.record.with(&self.id, |known| {
            let own = known.shown.iter().rfind(|view| view.you == Some(seat))?;
            spades::own_view(&state, &own.state)
        });
        match known {
            Some(state) => Ok(state),
            None => Ok(self.read(&self.side(seat)?.player).await?.state),
        }
    }

    /// Sends `actions` at once, for one turn. One of them must land, with all its copies.
    pub(super) async fn act(&self, seat: usize, actions: &[Value]) -> Checked {
        let (id, route) = (&self.id, self.view().path("/actions"));
        let Side { player, n, .. } = self.side(seat)?;
        let send = async |action: &Value| -> Checked<Option<Value>> {
            let answer =
                player.send(Method::POST, &route, json!({"n": n, "action": action})).await?;
            let Some(view) = answer.unless(&TOO_LATE)? else { return Ok(None) };
            self.record.saw(&player, view).map(|_| Some(action.clone()))
        };
        let landed: Vec<_> =
            try_join_all(actions.iter().map(send)).await?.into_iter().flatten().collect();

        let turn = format!("turn {n} of {} in match {id}", player.uid);
        let Some(action) = landed.first() else {
            let view = self.read(&player).await?;
            let has_passed = view.n > n || !view.to_act.contains(&seat);
            require!(Moves, has_passed, "{turn} refused {actions:?}, and is still open");
            return Ok(());
        };
        let copies = actions.iter().filter(|&it| it == action);
        require!(Moves, copies.eq(&landed), "{turn} took {landed:?} of {actions:?}");
        self.record.with(id, |known| {
            known.sides.get_mut(&player.uid).map(|side| side.actions.insert(n, action.clone()))
        });
        Ok(())
    }
}
