//! Full tables, early starts, rematches, reports, and a push.

use futures::{future::try_join_all, try_join};
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::{
    lobby::Lobby,
    table::{Sending, Table},
};
use crate::{
    Promise,
    api::Player,
    push::{self, Listener},
    report::{Checked, broken, require, same_items},
    round::Round,
    views::{
        Seated,
        play::{FOUR_IN_A_ROW, GOOFSPIEL, SPADES},
    },
};

/// Four guests go for three seats. Then all four players bid at once, each twice, to the end.
pub(super) async fn fill_a_table(
    round: &Round<'_>,
    four: &[Player; 4],
    mut rng: StdRng,
) -> Checked {
    let ([host, guests @ ..], stranger) = (four, round.newcomer().await?);
    let lobby = Lobby::open(round, host, GOOFSPIEL, json!({"seats": 4})).await?;
    lobby.preview(&stranger).await?;
    let guests: Vec<_> = guests.iter().chain([&stranger]).collect();
    let joined = try_join_all(guests.iter().map(|guest| lobby.try_to_join(guest))).await?;
    let admitted: Vec<_> =
        guests.iter().zip(joined).filter_map(|(it, is_in)| is_in.then_some(it)).collect();

    let (table, view) = (&lobby.table, lobby.table.view());
    require!(Seats, admitted.len() == 3, "lobby {} let {} guests in", table.id, admitted.len());
    let told = admitted.iter().map(|it| it.uid.as_str()).chain([host.uid.as_str()]);
    same_items(Promise::Seats, format!("match {}", table.id), told, view.people().map(|it| it.1))?;
    table.play_out(Sending::Twice, &mut rng).await?;
    report(round, table, host, admitted[0]).await
}

/// A report that is sent twice at once is filed once.
async fn report(round: &Round<'_>, table: &Table<'_>, by: &Player, about: &Player) -> Checked {
    let (route, uid) = (table.view().path("/report"), &about.uid);
    let send = || by.post::<Value>(&route, json!({"uid": uid, "category": "name"}));
    let (one, other) = try_join!(send(), send())?;
    let filed = round.sim.operator.list::<Value>(&format!("/api/admin/reports?uid={uid}")).await?;
    let filed: Vec<_> = filed.iter().filter(|it| it["matchId"] == table.id).collect();
    let is_once = matches!(filed[..], [it] if it["game"] == GOOFSPIEL
        && it["reportId"] == one["reportId"]
        && it["reportId"] == other["reportId"]);
    require!(Accounts, is_once, "one report about {uid} was filed as {filed:?}");
    Ok(())
}

/// One guest comes and goes, and the host starts with a second and a bot. That guest resigns, and
/// the match goes on.
pub(super) async fn start_early(round: &Round<'_>, mut rng: StdRng) -> Checked {
    let [host, visitor, quitter] = [1, 2, 3].map(|it| &round.crowd[it]);
    let lobby = Lobby::open(round, host, GOOFSPIEL, json!({"seats": 4, "bots": 1})).await?;
    lobby.join(visitor).await?;
    lobby.leave(visitor).await?;
    lobby.join(quitter).await?;
    let table = &lobby.table;
    try_join!(table.command(host, "/start"), table.command(host, "/start"))?;
    // It comes too late, and forfeits nothing.
    table.command(quitter, "/leave-lobby").await?;
    let seats = table.view().players.len();
    require!(Seats, seats == 3, "match {} started with {seats} seats, not 3", table.id);
    table.play(2, Sending::Mixed, &mut rng).await?;
    table.resign(quitter).await?;
    table.play_out(Sending::Mixed, &mut rng).await
}

/// A friend joins the host's team, and bots fill the other. The two resign one after the other.
pub(super) async fn partner_against_bots(round: &Round<'_>, mut rng: StdRng) -> Checked {
    let (host, friend) = (&round.crowd[0], &round.crowd[1]);
    let lobby = Lobby::open(round, host, SPADES, json!({"settings": {"hands": 1}})).await?;
    lobby.join(friend).await?;
    let table = &lobby.table;
    let seat = table.view().seat_of(&friend.uid);
    require!(Seats, seat == Some(2), "the host's friend has seat {seat:?} in {}", table.id);
    let start = async || {
        let started =
            host.post(&table.view().path("/start"), json!({"fillWithBots": true})).await?;
        round.play.saw(host, started)
    };
    try_join!(start(), start())?;
    table.play(3, Sending::Mixed, &mut rng).await?;
    table.resign(friend).await?;
    table.play(1, Sending::Mixed, &mut rng).await?;
    table.resign(host).await
}

/// Two friends play, and ask for a rematch at the same moment. It ends in a resignation.
pub(super) async fn play_twice(round: &Round<'_>, mut rng: StdRng) -> Checked {
    let (host, guest) = try_join!(round.newcomer(), round.newcomer())?;
    let lobby = Lobby::open(round, &host, FOUR_IN_A_ROW, json!({})).await?;
    lobby.join(&guest).await?;
    lobby.table.play_out(Sending::Mixed, &mut rng).await?;

    let (id, route) = (&lobby.table.id, lobby.table.view().path("/rematch"));
    let ask = async |player: &Player, opponent: &Player| {
        round.inbox.allow(&opponent.uid, "play_rematch_offered", id);
        Checked::Ok(player.post::<Seated>(&route, json!({})).await?.match_id)
    };
    ask(&host, &guest).await?;
    let kept = host.delete::<Seated>(&route).await?.match_id;
    require!(Seats, kept.is_none(), "match {id} has a rematch that only its host asked for");
    let again = match try_join!(ask(&host, &guest), ask(&guest, &host))? {
        (Some(one), Some(other)) if one != other => {
            return Err(broken!(Seats, "match {id} has the rematches {one} and {other}"));
        }
        (one, other) => one.or(other).ok_or_else(|| broken!(Seats, "match {id} has no rematch"))?,
    };
    let table = Table::open(&round.play, FOUR_IN_A_ROW, &again, &[&host, &guest]).await?;
    require!(Seats, table.view().seat_of(&host.uid) == Some(1), "rematch {again} kept its seats");
    table.play(2, Sending::Mixed, &mut rng).await?;
    table.resign(&guest).await
}

/// One player bids, and the other hears of it on a socket. What was pushed joins the record, where
/// it is checked for the bid like any answer.
pub(super) async fn watch_a_bid(round: &Round<'_>, mut rng: StdRng) -> Checked {
    let (bidder, watcher) = (&round.crowd[3], &round.newcomer().await?);
    let terms = json!({"clock": {"bankSeconds": 3600, "incrementSeconds": 5}});
    let lobby = Lobby::open(round, bidder, GOOFSPIEL, terms).await?;
    lobby.join(watcher).await?;
    let (table, mut outcome) = (&lobby.table, Ok(()));
    for _ in 0..push::TRIES {
        let listener = Listener::open(watcher).await?;
        table.act(0, &table.plan(0, Sending::Mixed, &mut rng).await?).await?;
        let version = table.view().version;
        let is_news = |it: &Value| it["matchId"] == table.id && it["version"] == version;
        outcome = match listener.hear("play", is_news).await {
            Ok(view) => round.play.saw(watcher, view).map(drop),
            Err(error) => Err(broken!(Pushes, "no bid in {} was pushed: {error:#}", table.id)),
        };
        if outcome.is_ok() {
            round.sim.log.count("sealed bids seen pushed", 1);
            break;
        }
        table.play(1, Sending::Mixed, &mut rng).await?;
    }
    table.resign(watcher).await?;
    outcome
}
