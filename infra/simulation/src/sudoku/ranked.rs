//! Searching for ranked matches.

use std::{cell::RefCell, collections::BTreeSet};

use futures::try_join;
use rand::{RngExt, rngs::StdRng};
use serde_json::{Value, json};

use super::side::{play_out, send, solve};
use crate::{
    api::Player,
    report::{Checked, require},
    round::Round,
    search::Queue,
    views::Profile,
};

const SEARCHES: usize = 3;

/// Searches with the crowd, at times from two devices at once or with a cancel on its heels.
pub(super) async fn compete(round: &Round<'_>, player: &Player, mut rng: StdRng) -> Checked {
    let queue = Queue::Sudoku("easy");
    for _ in 0..SEARCHES {
        let takes_a_bot = rng.random();
        let look = || queue.search(player, 2, takes_a_bot);
        let (one, other) = match rng.random_range(0..4) {
            0 => try_join!(look(), look())?,
            1 => try_join!(look(), queue.cancel_after(player, rng.random_range(0..100)))?,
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
    let latest = RefCell::new(String::new());
    let play = async |wins| {
        let id = Queue::Sudoku("hard").meet(&winner, &loser).await?;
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

/// Nobody else searches at this difficulty.
pub(super) async fn cancel_and_meet_a_bot(round: &Round<'_>, mut rng: StdRng) -> Checked {
    let player = round.newcomer().await?;
    let id = Queue::Sudoku("expert").cancel_and_meet_a_bot(&player).await?;
    play_out(round, &player, &id, &mut rng).await
}
