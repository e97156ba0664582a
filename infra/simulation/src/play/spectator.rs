//! Someone who follows a match by its link, with no token. All that they get joins the record.

use futures::try_join;
use parlor_tools::client::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use super::table::Table;
use crate::{
    report::{Checked, require},
    round::Round,
    views::{
        Page,
        play::{Match, Step},
    },
};

/// Few enough to stay under the limit on the size of an answer's steps.
const MOST_STEPS_OWED: usize = 32;

pub(super) struct Spectator<'a> {
    round: &'a Round<'a>,
    table: &'a Table<'a>,
    path: String,
    /// The number of the last entry that they have seen.
    seen: usize,
}

#[derive(Deserialize)]
struct Link {
    code: String,
}

impl<'a> Spectator<'a> {
    /// Two players ask for the link at once.
    pub(super) async fn admit(round: &'a Round<'_>, table: &'a Table<'_>) -> Checked<Self> {
        let route = table.view().path("/spectators");
        let ask = async |seat| table.side(seat)?.player.post::<Link>(&route, json!({})).await;
        let (one, other) = try_join!(ask(0), ask(1))?;
        require!(Answers, one.code == other.code, "match {} has two links", table.id);
        Ok(Self { round, table, path: format!("/api/play/watch/{}", one.code), seen: 0 })
    }

    /// Catches up in both ways: by the match's steps, and by its replay.
    pub(super) async fn look(&mut self) -> Checked {
        let Self { round, table, path, seen } = self;
        let (id, anonymous) = (&table.id, &round.sim.anonymous);
        let view: Match = anonymous.get(&format!("{path}?after={seen}")).await?;
        let replay: Page<Step> = anonymous.get(&format!("{path}/replay?after={seen}")).await?;
        require!(Moves, view.you.is_none(), "a spectator has seat {:?} in match {id}", view.you);
        require!(Moves, view.log_length >= *seen, "match {id} went back from {seen} entries");

        let (missed, steps) = (view.log_length - *seen, view.steps.len());
        let is_paced = steps == missed || !(2..=MOST_STEPS_OWED).contains(&missed);
        require!(Moves, is_paced, "match {id} gave {steps} steps for {missed} missed entries");
        let numbers: Vec<_> = replay.items.iter().map(|step| step.entry.number).collect();
        let is_next = numbers.iter().zip(*seen + 1..).all(|(&number, due)| number == due);
        let is_whole = replay.cursor.is_some() || numbers.len() >= missed;
        require!(Moves, is_next && is_whole, "after {seen}, match {id} replays {numbers:?}");

        *seen = view.log_length;
        round.play.with(id, |known| {
            known.shown.push(view);
            known.replayed.extend(replay.items.into_iter().map(|step| (None, step)));
        });
        round.sim.log.count("looks by a spectator", 1);
        Ok(())
    }

    /// A player revokes the link.
    pub(super) async fn dismiss(self) -> Checked {
        let Self { round, table, path, .. } = self;
        let player = table.side(2)?.player;
        round.play.saw(&player, player.delete(&table.view().path("/spectators")).await?)?;
        for path in [format!("{path}/replay"), path] {
            let answer = round.sim.anonymous.send(Method::GET, &path, Value::Null).await?;
            require!(Moves, answer.status() == 404, "once revoked, {}", answer.describe());
        }
        Ok(())
    }
}
