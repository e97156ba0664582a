//! Tables of Spades whose first bidder is late, so that the bot takes the seat.

use std::time::Duration;

use chrono::TimeDelta;
use futures::{future::try_join_all, try_join};
use parlor_tools::client::Method;
use rand::{RngExt, rngs::StdRng};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{
    lobby::Lobby,
    table::{Sending, Table},
};
use crate::{
    api::Player,
    report::{Checked, require},
    round::Round,
    views::play::SPADES,
};

/// It lets a turn's time pass, so no other match may be under way.
pub(crate) async fn go_away_and_return(round: &Round<'_>) -> Checked {
    let sim = round.sim;
    if !sim.has_play_games {
        return Ok(());
    }
    let seconds = if sim.clock.is_movable() { 60 } else { 30 };
    let four = try_join_all((0..4).map(|_| round.newcomer())).await?;
    let open = || seat_four(round, &four, seconds);
    let (one, other, without_return, deserted) = try_join!(open(), open(), open(), open())?;
    round.play.deserted.borrow_mut().push(deserted.id);
    sim.clock.pass(TimeDelta::seconds(seconds + 1)).await?;

    try_join!(
        race_the_bot(round, &one, sim.rng()),
        race_the_bot(round, &other, sim.rng()),
        stay_away(&without_return, sim.rng())
    )?;
    Ok(())
}

async fn seat_four<'a>(round: &'a Round<'_>, four: &[Player], seconds: i64) -> Checked<Table<'a>> {
    let terms = json!({"settings": {"hands": 1}, "clock": {"perTurnSeconds": seconds}});
    let lobby = Lobby::open(round, &four[0], SPADES, terms).await?;
    try_join_all(four[1..].iter().map(|guest| lobby.join(guest))).await?;
    Ok(lobby.table)
}

/// Seat 0 leads after the last bid, which is sent as its player returns. Either they or the bot
/// play that card, and the replay holds the log to what the return was told.
async fn race_the_bot(round: &Round<'_>, table: &Table<'_>, mut rng: StdRng) -> Checked {
    let late = find_away(table).await?;
    table.play(2, Sending::Mixed, &mut rng).await?;

    let [bid_after, return_after] = [rng.random_range(0..20), rng.random_range(0..20)];
    let come_back = async || {
        sleep(Duration::from_millis(return_after)).await;
        let view = table.command(&late, "/return").await?;
        require!(Moves, !view.players[0].is_away, "{} is still away from {}", late.uid, table.id);
        round.play.with(&table.id, |known| {
            known.sides.get_mut(&late.uid).map(|side| side.returns.insert(view.log_length))
        });
        Ok(view.n)
    };
    let bid = async {
        sleep(Duration::from_millis(bid_after)).await;
        table.play(1, Sending::Mixed, &mut rng).await
    };
    let (n, _, ()) = try_join!(come_back(), come_back(), bid)?;
    round.sim.log.count("returns that raced the bot", 1);
    round.sim.log.count("of those, returns that came too late for the card", usize::from(n > 1));

    table.play(5, Sending::Mixed, &mut rng).await?;
    have_the_others_resign(table).await
}

/// The late player's team wins, and they do not.
async fn stay_away(table: &Table<'_>, mut rng: StdRng) -> Checked {
    find_away(table).await?;
    table.play(4, Sending::Mixed, &mut rng).await?;
    have_the_others_resign(table).await
}

/// The player in seat 0, who may not act until they return.
async fn find_away(table: &Table<'_>) -> Checked<Player> {
    let late = table.side(0)?.player;
    let view = table.read(&late).await?;
    require!(Moves, view.players[0].is_away, "{} is late in {}, and not away", late.uid, table.id);
    let action = json!({"n": view.n, "action": {"bid": 1}});
    let answer = late.send(Method::POST, &view.path("/actions"), action).await?;
    let has_acted = answer.unless::<Value>(&["SEAT_AWAY"])?.is_some();
    require!(Moves, !has_acted, "{} acted in {} while away", late.uid, table.id);
    Ok(late)
}

async fn have_the_others_resign(table: &Table<'_>) -> Checked {
    table.resign(&table.side(1)?.player).await?;
    table.resign(&table.side(3)?.player).await
}
