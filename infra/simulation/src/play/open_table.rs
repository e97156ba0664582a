//! Strangers fill an open table of Spades, and play for long enough to turn several pages of its log.

use futures::{future::try_join_all, try_join};
use parlor_tools::client::Method;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::{
    lobby::Lobby,
    spectator::Spectator,
    table::{Sending, Table},
};
use crate::{
    api::Player,
    push::Listener,
    report::{Checked, broken, require},
    round::{Round, eventually},
    views::play::{Match, SPADES},
};

/// That is 168 entries, and so three pages and a tail.
const HANDS: usize = 3;
const TURNS_BETWEEN_LOOKS: usize = 7;

pub(super) async fn fill_and_play(round: &Round<'_>, mut rng: StdRng) -> Checked {
    let details: Value = round.sim.anonymous.get(&format!("/api/play/{SPADES}")).await?;
    require!(Answers, details["teams"] == json!([0, 1, 0, 1]), "Spades has {}", details["teams"]);

    let (host, guests) =
        try_join!(round.newcomer(), try_join_all((0..3).map(|_| round.newcomer())))?;
    let terms = json!({"open": true, "settings": {"hands": HANDS}});
    let lobby = Lobby::open(round, &host, SPADES, terms).await?;
    let table = &lobby.table;
    require_listed(&lobby, &guests[0], true).await?;
    remove_a_guest(round, &lobby, &host, &round.crowd[0]).await?;
    let loser = race_for_a_seat(round, &lobby, &guests[0], &guests[1]).await?;

    set_seat(round, table, &host, 1, json!({"occupant": "bot"})).await?;
    set_seat(round, table, &host, 1, json!({"occupant": "empty", "isAI": true})).await?;
    set_seat(round, table, loser, 1, json!({"occupant": "me"})).await?;
    let moved = set_seat(round, table, &host, 3, json!({"occupant": "me"})).await?.you;
    require!(Seats, moved == Some(3), "the host of {} moved to {moved:?}, not 3", table.id);
    lobby.join(&guests[2]).await?;
    require_listed(&lobby, &round.crowd[1], false).await?;

    play_before_a_spectator(round, table, &host, &mut rng).await
}

async fn set_seat(
    round: &Round<'_>,
    table: &Table<'_>,
    player: &Player,
    seat: usize,
    change: Value,
) -> Checked<Match> {
    round.play.saw(player, player.put(&seat_path(table, seat), change).await?)
}

fn seat_path(table: &Table<'_>, seat: usize) -> String {
    table.view().path(&format!("/seats/{seat}"))
}

async fn require_listed(lobby: &Lobby<'_>, viewer: &Player, is_due: bool) -> Checked {
    eventually(async || {
        let invites = viewer.list::<Value>(&format!("/api/play/{SPADES}/tables")).await?;
        let times =
            invites.iter().filter(|it| it["code"].as_str() == lobby.code.as_deref()).count();
        let (id, uid) = (&lobby.table.id, &viewer.uid);
        require!(
            Seats,
            times == usize::from(is_due),
            "table {id} is listed {times} times to {uid}"
        );
        Ok(())
    })
    .await
}

/// The host removes them twice at once. They then try both ways back in.
async fn remove_a_guest(
    round: &Round<'_>,
    lobby: &Lobby<'_>,
    host: &Player,
    guest: &Player,
) -> Checked {
    let table = &lobby.table;
    set_seat(round, table, guest, 2, json!({"occupant": "me"})).await?;
    let remove = || set_seat(round, table, host, 2, json!({"occupant": "empty", "uid": guest.uid}));
    try_join!(remove(), remove())?;

    let seat = seat_path(table, 2);
    let answers = try_join!(
        guest.send(Method::POST, "/api/play/join", json!({"code": lobby.code})),
        guest.send(Method::PUT, &seat, json!({"occupant": "me"}))
    )?;
    for answer in [answers.0, answers.1] {
        let is_in = answer.unless::<Value>(&["REMOVED_FROM_LOBBY"])?.is_some();
        require!(Seats, !is_in, "{} was removed from {}, and got back in", guest.uid, table.id);
    }
    require_listed(lobby, guest, false).await?;
    round.sim.log.count("removed guests who stayed out", 1);
    Ok(())
}

/// One asks for seat 2 by the table's code, and the other by its id. Returns whoever lost.
async fn race_for_a_seat<'a>(
    round: &Round<'_>,
    lobby: &Lobby<'_>,
    one: &'a Player,
    other: &'a Player,
) -> Checked<&'a Player> {
    let (table, seat) = (&lobby.table, seat_path(&lobby.table, 2));
    let (ones, others) = try_join!(
        one.send(Method::POST, "/api/play/join", json!({"code": lobby.code, "seat": 2})),
        other.send(Method::PUT, &seat, json!({"occupant": "me"}))
    )?;
    let (winner, view, loser) =
        match (ones.unless(&["SEAT_TAKEN"])?, others.unless(&["SEAT_TAKEN"])?) {
            (Some(view), None) => (one, view, other),
            (None, Some(view)) => (other, view, one),
            _ => return Err(broken!(Seats, "one seat of {} went to both or to neither", table.id)),
        };
    let taken = round.play.saw(winner, view)?.you;
    require!(Seats, taken == Some(2), "{} asked for seat 2, and got {taken:?}", winner.uid);
    round.sim.log.count("races for one seat", 1);
    Ok(loser)
}

/// The spectator reads while the players write, and so at times while a page is turned. One player
/// listens on a socket from before the first page to after it.
async fn play_before_a_spectator(
    round: &Round<'_>,
    table: &Table<'_>,
    listener: &Player,
    rng: &mut StdRng,
) -> Checked {
    let mut spectator = Spectator::admit(round, table).await?;
    let mut play = async |looks: usize| {
        for _ in 0..looks {
            try_join!(table.play(TURNS_BETWEEN_LOOKS, Sending::Mixed, rng), spectator.look())?;
        }
        Checked::Ok(())
    };
    play(6).await?;
    let socket = Listener::open(listener).await?;
    play(2).await?;
    for mut push in socket.all("play").await {
        let view = serde_json::from_value(push["match"].take()).map_err(|error| {
            broken!(Pushes, "a push of {} has another shape: {error}", table.id)
        })?;
        round.play.saw(listener, view)?;
        round.sim.log.count("cards seen pushed", 1);
    }
    play(HANDS * 56 / TURNS_BETWEEN_LOOKS - 8).await?;
    table.play_out(Sending::Mixed, rng).await?;
    spectator.look().await?;
    spectator.dismiss().await
}
