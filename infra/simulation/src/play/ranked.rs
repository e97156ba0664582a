//! Searching for ranked matches. A game has one queue, so those who must be alone in it take turns.

use std::{cell::Cell, collections::BTreeMap, time::Duration};

use futures::{future::try_join_all, try_join};
use parlor_tools::client::Method;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;
use tokio::time::sleep;

use super::table::{Sending, Table};
use crate::{
    api::Player,
    report::{Checked, broken, require},
    round::Round,
    search,
    views::Seated,
};

struct Queue<'a> {
    round: &'a Round<'a>,
    game: &'static str,
}

pub(super) async fn compete(round: &Round<'_>, game: &'static str, mut rng: StdRng) -> Checked {
    let queue = Queue { round, game };
    queue.search_in_a_crowd(&mut rng).await?;
    queue.cancel_and_meet_a_bot(&round.crowd[2], &mut rng).await?;
    queue.meet_and_walk_away(&round.crowd[0], &round.crowd[1], &mut rng).await
}

impl Queue<'_> {
    fn path(&self) -> String {
        format!("/api/play/{}/queue", self.game)
    }

    async fn search(&self, player: &Player, wait: u32, bot: bool) -> Checked<Option<String>> {
        let request =
            json!({"waitSeconds": wait, "allowBot": bot, "hold": search::holds(&player.uid)});
        let send = async |request| player.send(Method::POST, &self.path(), request).await;
        search::to_its_end(request, send).await
    }

    async fn cancel_after(&self, player: &Player, millis: u64) -> Checked<Option<String>> {
        sleep(Duration::from_millis(millis)).await;
        Ok(player.delete::<Seated>(&self.path()).await?.match_id)
    }

    async fn open(&self, id: &str, players: &[&Player]) -> Checked<Table<'_>> {
        let table = Table::open(&self.round.play, self.game, id, players).await?;
        let view = table.view();
        let highest = view.people().map(|(seat, _)| view.players[seat].elo).max();
        let counts = view.bot_ceiling().is_none_or(|ceiling| highest < Some(ceiling));
        require!(Ratings, view.is_ranked() == counts, "match {id} is wrongly rated or unrated");
        Ok(table)
    }

    /// Everyone searches, some from two devices at once or with a cancel on their heels.
    async fn search_in_a_crowd(&self, rng: &mut StdRng) -> Checked {
        let crowd = &self.round.crowd;
        let plans: Vec<_> =
            crowd.iter().map(|_| (rng.random_range(0..4), rng.random_range(0..100))).collect();
        let searches = crowd.iter().zip(plans).map(async |(player, (manner, millis))| {
            let look = || self.search(player, 2, true);
            match manner {
                0 => try_join!(look(), look()),
                1 => try_join!(look(), self.cancel_after(player, millis)),
                _ => Ok((look().await?, None)),
            }
        });
        let mut seated = BTreeMap::<String, Vec<&Player>>::new();
        for (player, (one, other)) in crowd.iter().zip(try_join_all(searches).await?) {
            for id in one.into_iter().chain(other) {
                seated.entry(id).or_default().push(player);
            }
        }
        let plans: Vec<_> = seated.into_iter().map(|it| (it, StdRng::from_rng(rng))).collect();
        let matches = plans.into_iter().map(async |((id, players), mut rng)| {
            finish(&self.open(&id, &players).await?, players[0], &mut rng).await
        });
        try_join_all(matches).await.map(drop)
    }

    /// A player who is alone gives up one search, and lets the next fall to a bot.
    async fn cancel_and_meet_a_bot(&self, player: &Player, rng: &mut StdRng) -> Checked {
        let (uid, is_searching) = (&player.uid, Cell::new(true));
        let look = async {
            let found = self.search(player, 10, false).await;
            is_searching.set(false);
            found
        };
        let cancel = async {
            while is_searching.get() {
                self.cancel_after(player, 400).await?;
            }
            Ok(())
        };
        let (found, ()) = try_join!(look, cancel)?;
        require!(Seats, found.is_none(), "{uid} refused bots, was alone, and got {found:?}");

        let found = self.search(player, 1, true).await?;
        let id = found.ok_or_else(|| broken!(Seats, "{uid} got no bot at {}", self.game))?;
        finish(&self.open(&id, &[player]).await?, player, rng).await
    }

    /// Two players meet, act once each, and leave the ending and the rating to the schedule.
    async fn meet_and_walk_away(&self, one: &Player, other: &Player, rng: &mut StdRng) -> Checked {
        let meet = async |player| {
            for _ in 0..5 {
                if let Some(id) = self.search(player, 10, false).await? {
                    return Ok(id);
                }
            }
            Err(broken!(Seats, "{} and {} searched together and never met", one.uid, other.uid))
        };
        let (id, twin) = try_join!(meet(one), meet(other))?;
        require!(Seats, id == twin, "two lone searchers got the matches {id} and {twin}");
        self.open(&id, &[one, other]).await?.play(2, Sending::Mixed, rng).await?;
        self.round.play.deserted.borrow_mut().push(id);
        Ok(())
    }
}

/// Plays to the end, or to a resignation that races a turn.
async fn finish(table: &Table<'_>, quitter: &Player, rng: &mut StdRng) -> Checked {
    if rng.random_ratio(1, 3) {
        table.play(rng.random_range(0..6), Sending::Mixed, rng).await?;
        try_join!(table.play(1, Sending::Mixed, rng), table.resign(quitter))?;
    }
    table.play_out(Sending::Mixed, rng).await
}
