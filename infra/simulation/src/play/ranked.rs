//! Searching for ranked matches. A game has one queue, so those who must be alone in it take turns.

use std::collections::BTreeMap;

use futures::{future::try_join_all, try_join};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::table::{Sending, Table};
use crate::{
    Promise,
    api::Player,
    report::{Checked, require, same_items},
    round::Round,
    search::Queue,
    views::play::SPADES,
};

pub(super) async fn compete(round: &Round<'_>, game: &'static str, mut rng: StdRng) -> Checked {
    let queue = Queue::Play(game);
    search_in_a_crowd(round, game, &mut rng).await?;

    let [one, other, loner] = [0, 1, 2].map(|it| &round.crowd[it]);
    let id = queue.cancel_and_meet_a_bot(loner).await?;
    finish(&open(round, game, &id, &[loner]).await?, loner, &mut rng).await?;

    // These two act once each, and leave the ending and the rating to the schedule.
    let id = queue.meet(one, other).await?;
    open(round, game, &id, &[one, other]).await?.play(2, Sending::Mixed, &mut rng).await?;
    round.play.deserted.borrow_mut().push(id);
    Ok(())
}

/// As many of the crowd as fill tables search for Spades at once, and play a hand. Then one of them
/// gets a table of bots.
pub(super) async fn make_up_fours(round: &Round<'_>, mut rng: StdRng) -> Checked {
    let searchers = round.crowd.as_chunks::<4>().0.as_flattened();
    let searches = searchers.iter().map(|player| Queue::Spades(1).find_people(player));
    let mut seated = BTreeMap::<String, Vec<&Player>>::new();
    for (player, id) in searchers.iter().zip(try_join_all(searches).await?) {
        seated.entry(id).or_default().push(player);
    }
    let plans: Vec<_> = seated.into_iter().map(|it| (it, StdRng::from_rng(&mut rng))).collect();
    let matches = plans.into_iter().map(async |((id, four), mut rng)| {
        let table = open(round, SPADES, &id, &four).await?;
        let view = table.view();
        let told = four.iter().map(|it| it.uid.as_str());
        same_items(Promise::Seats, format!("match {id}"), told, view.people().map(|it| it.1))?;
        require!(Seats, four.len() == 4, "match {id} has {} people who refused bots", four.len());
        round.sim.log.count("tables of four from the queue", 1);

        // Late in the hand, so that the bot has little to think about.
        if rng.random_bool(0.5) {
            table.play(44, Sending::Mixed, &mut rng).await?;
            table.resign(four[0]).await?;
        }
        table.play_out(Sending::Mixed, &mut rng).await
    });
    try_join_all(matches).await?;

    let loner = &round.crowd[0];
    let id = Queue::Spades(1).cancel_and_meet_a_bot(loner).await?;
    let table = open(round, SPADES, &id, &[loner]).await?;
    table.play(1, Sending::Mixed, &mut rng).await?;
    table.resign(loner).await
}

async fn open<'a>(
    round: &'a Round<'_>,
    game: &str,
    id: &str,
    players: &[&Player],
) -> Checked<Table<'a>> {
    let table = Table::open(&round.play, game, id, players).await?;
    let view = table.view();
    let highest = view.people().map(|(seat, _)| view.players[seat].elo).max();
    let counts = view.bot_ceiling().is_none_or(|ceiling| highest < Some(ceiling));
    require!(Ratings, view.is_ranked() == counts, "match {id} is wrongly rated or unrated");
    Ok(table)
}

/// Everyone searches, some from two devices at once or with a cancel on their heels.
async fn search_in_a_crowd(round: &Round<'_>, game: &'static str, rng: &mut StdRng) -> Checked {
    let queue = Queue::Play(game);
    let crowd = &round.crowd;
    let plans: Vec<_> =
        crowd.iter().map(|_| (rng.random_range(0..4), rng.random_range(0..100))).collect();
    let searches = crowd.iter().zip(plans).map(async |(player, (manner, millis))| {
        let look = || queue.search(player, 2, true);
        match manner {
            0 => try_join!(look(), look()),
            1 => try_join!(look(), queue.cancel_after(player, millis)),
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
        finish(&open(round, game, &id, &players).await?, players[0], &mut rng).await
    });
    try_join_all(matches).await.map(drop)
}

/// Plays to the end, or to a resignation that races a turn.
async fn finish(table: &Table<'_>, quitter: &Player, rng: &mut StdRng) -> Checked {
    if rng.random_ratio(1, 3) {
        table.play(rng.random_range(0..6), Sending::Mixed, rng).await?;
        try_join!(table.play(1, Sending::Mixed, rng), table.resign(quitter))?;
    }
    table.play_out(Sending::Mixed, rng).await
}
