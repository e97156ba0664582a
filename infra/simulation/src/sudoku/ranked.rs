//! Searching for ranked matches.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    time::Duration,
};

use futures::try_join;
use rand::{RngExt, rngs::StdRng};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::side::{play_out, send, solve};
use crate::{
    api::Player,
    report::{Checked, broken, require},
    round::Round,
    search,
    views::{Profile, Seated},
};

const SEARCHES: usize = 3;

async fn search(
    player: &Player,
    difficulty: &str,
    wait: u32,
    bot: bool,
) -> Checked<Option<String>> {
    let hold = search::holds(&player.uid);
    let request =
        json!({"difficulty": difficulty, "waitSeconds": wait, "allowBot": bot, "hold": hold});
    search::to_its_end(request, async |request| player.call("matchmaking", request).await).await
}

async fn cancel_after(player: &Player, millis: u64) -> Checked<Option<String>> {
    sleep(Duration::from_millis(millis)).await;
    Ok(player.delete::<Seated>("/api/sudoku/queue").await?.match_id)
}

/// Searches with the crowd, at times from two devices at once or with a cancel on its heels.
pub(super) async fn compete(round: &Round<'_>, player: &Player, mut rng: StdRng) -> Checked {
    for _ in 0..SEARCHES {
        let takes_a_bot = rng.random();
        let look = || search(player, "easy", 2, takes_a_bot);
        let (one, other) = match rng.random_range(0..4) {
            0 => try_join!(look(), look())?,
            1 => try_join!(look(), cancel_after(player, rng.random_range(0..100)))?,
            _ => (look().await?, None),
        };
        if let (Some(one), Some(other)) = (&one, &other) {
            require_one_at_a_time(round, player, one, other).await?;
        }
        for id in one.into_iter().chain(other).collect::<BTreeSet<_>>() {
            play_out(round, player, &id, &mut rng).await?;
            if rng.random() {
                // This races the stream, and perhaps the opponent.
                player.call("updateElo", json!({"matchId": id})).await?.read::<Value>()?;
            }
        }
    }
    Ok(())
}

/// Both have started, and none starts again. So if both are seen active, they were so together.
async fn require_one_at_a_time(round: &Round<'_>, who: &Player, one: &str, other: &str) -> Checked {
    let is_active = async |id| Ok(round.sudoku.read(who, id).await?.is_active());
    let are_two = one != other && is_active(one).await? && is_active(other).await?;
    require!(Seats, !are_two, "{} is in the ranked matches {one} and {other}", who.uid);
    Ok(())
}

/// Two players meet at a difficulty of their own, and ask for no rating until it is there.
pub(super) async fn leave_rating_to_the_stream(round: &Round<'_>) -> Checked {
    let (winner, loser) = try_join!(round.newcomer(), round.newcomer())?;
    let meet = async |player| {
        for _ in 0..5 {
            if let Some(id) = search(player, "hard", 10, false).await? {
                return Ok(id);
            }
        }
        Err(broken!(Seats, "{} and {} searched together and never met", winner.uid, loser.uid))
    };
    let latest = RefCell::new(String::new());
    let play = async |wins| {
        let (id, other) = try_join!(meet(&winner), meet(&loser))?;
        require!(Seats, id == other, "two lone searchers got the matches {id} and {other}");
        for player in [&winner, &loser] {
            let moves = solve(&round.sudoku.read(player, &id).await?, &mut round.sim.rng())?;
            send(round, player, &id, &moves[..1]).await?;
        }
        round.sudoku.command(&loser, &id, "/resign").await?;
        latest.replace(id);
        Ok(wins)
    };
    let is_rated = async |wins: &u32| {
        let (Profile { online_stats, .. }, id) = (winner.get("/api/me").await?, latest.borrow());
        require!(Progress, online_stats.wins >= *wins, "the stream did not rate match {id}");
        Ok(())
    };
    round.show_stream("ratings seen to come from the stream", play, is_rated).await?;

    let id = latest.take();
    let rated: Value = loser.call("updateElo", json!({"matchId": id})).await?.read()?;
    let changes = round.sudoku.read(&winner, &id).await?.result.and_then(|it| it.elo_changes);
    let agrees = changes.is_some_and(|it| rated["player1EloChange"] == it.player1);
    require!(Ratings, agrees, "match {id} shows {changes:?}, and updateElo {rated}");
    Ok(())
}

/// A player alone at a difficulty gives up one search, and lets the next fall to a bot.
pub(super) async fn cancel_and_meet_a_bot(round: &Round<'_>, mut rng: StdRng) -> Checked {
    let (player, is_searching) = (round.newcomer().await?, Cell::new(true));
    let look = async {
        let found = search(&player, "expert", 10, false).await;
        is_searching.set(false);
        found
    };
    let cancel = async {
        while is_searching.get() {
            cancel_after(&player, 400).await?;
        }
        Ok(())
    };
    let (found, ()) = try_join!(look, cancel)?;
    require!(Seats, found.is_none(), "{} refused bots, was alone, and got {found:?}", player.uid);

    let found = search(&player, "expert", 1, true).await?;
    let id = found.ok_or_else(|| broken!(Seats, "{} got no bot", player.uid))?;
    play_out(round, &player, &id, &mut rng).await
}
