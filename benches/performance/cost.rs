//! What AWS would charge, from metered units and us-east-1 list prices.

use std::time::Duration;

use anyhow::{Result, ensure};
use chrono::TimeDelta;
use futures::future::try_join_all;
use parlor::{
    client::{Client, Socket},
    host::Usage,
};
use serde_json::{Value, json};

use crate::{
    duel::{Duel, lose_to_a_bot},
    play::{FOUR_IN_A_ROW, GOOFSPIEL, Game},
    stage::{Stage, card_move},
};

const MATCHES: u32 = 20;
const SUDOKU_MOVES: usize = 42;
const MATCH_LENGTH: TimeDelta = TimeDelta::minutes(6);
/// Each of a match's two players opens the app once for every five matches.
const VISITS_A_MATCH: f64 = 2.0 / 5.0;
/// At a match a second, four functions check tokens. Each is taken to have five warm instances,
/// which fetch the signing key every five minutes.
const KEY_FETCHES_A_MATCH: f64 = 4.0 * 5.0 / 300.0;
/// What the app asks for when a player returns to it, beside a token and a socket.
const VISIT: [&str; 6] = [
    "/",
    "/app/service-worker.js",
    "/api/me",
    "/api/me/notifications?limit=20",
    "/api/sudoku/matches?limit=20",
    "/api/couples/me?optional=true",
];
const ROUND_TRIP_SECONDS: f64 = 0.005;
/// A warm invocation's CPU time, as the `cold-start` section measures it.
const CPU_SECONDS: f64 = 0.0025;
/// A smaller function is slower by as much as it is cheaper, so CPU time always costs this much memory.
const MEGABYTES_A_CORE: f64 = 1769.0;
/// An invocation that succeeds logs nothing, but a search prints two metrics of 250 bytes.
const LOG_BYTES: f64 = 20.0;
/// The gateway's line for each HTTP request.
const ACCESS_LOG_BYTES: f64 = 200.0;

/// What the meter does not see.
struct Unmetered {
    /// The usual `MemorySize` of the functions that do the work, rounded up.
    megabytes: f64,
    key_fetches: f64,
    socket_minutes: f64,
    pings: f64,
}

impl Unmetered {
    fn at(megabytes: f64) -> Self {
        Self { megabytes, key_fetches: 0.0, socket_minutes: 0.0, pings: 0.0 }
    }
}

/// Prints the bill for `per` of something that was done `done` times, and returns its total.
fn bill(title: &str, used: &Usage, extra: &Unmetered, done: f64, per: f64) -> f64 {
    let invocations = used.invocations as f64;
    let megabyte_seconds = used.round_trips as f64 * ROUND_TRIP_SECONDS * extra.megabytes
        + invocations * CPU_SECONDS * MEGABYTES_A_CORE;
    let log_bytes = invocations * LOG_BYTES + used.requests as f64 * ACCESS_LOG_BYTES;
    // Prices are dollars a million.
    let lines = [
        ("Write units", used.write_units, 0.625),
        ("Read units", used.read_units, 0.125),
        ("Lambda requests", invocations, 0.20),
        ("GB-seconds", megabyte_seconds / 1024.0, 13.33),
        ("HTTP requests", used.requests as f64, 1.00),
        ("WebSocket messages", used.pushes as f64 + extra.pings, 1.00),
        ("Socket minutes", extra.socket_minutes, 0.25),
        ("Bus events", used.events as f64, 1.00),
        ("Secrets Manager", extra.key_fetches, 5.00),
        ("Log kilobytes", log_bytes / 1000.0, 0.50),
    ];
    println!("{title}");
    let mut total = 0.0;
    for (name, count, price) in lines.into_iter().filter(|&(_, count, _)| count > 0.0) {
        let dollars = count / done * per * price / 1e6;
        println!("  {name:20} {:10.2} each  ${dollars:.3}", count / done);
        total += dollars;
    }
    println!("  Total ${total:.3}");
    total
}

pub async fn run() -> Result<()> {
    let visits = visit().await?;
    let with_visits = |total: f64| println!("  With their visits ${:.3}", total + visits);
    with_visits(sudoku_matches().await?);
    with_visits(play_matches(&FOUR_IN_A_ROW).await?);
    with_visits(play_matches(&GOOFSPIEL).await?);
    board().await?;
    puzzle().await?;
    idle_month().await
}

/// The first visit of a day, by a player whose lists fill their pages.
async fn visit() -> Result<f64> {
    let stage = Stage::new().await?;
    let session = stage.client.post("/api/auth/guest", json!({})).await.result()?;
    let player = stage.client.with_token(session["token"].as_str().unwrap_or_default());
    for _ in 0..20 {
        lose_to_a_bot(&player).await?;
    }
    stage.host.advance(TimeDelta::days(1)).await?;
    let before = stage.host.usage();

    let refresh = json!({"refreshToken": session["refreshToken"]});
    let session = stage.client.post("/api/auth/refresh", refresh).await.result()?;
    let player = stage.client.with_token(session["token"].as_str().unwrap_or_default());
    for path in VISIT {
        player.get(path).await.result()?;
    }
    close(&stage, [player.open_socket().await?]).await?;
    let (title, used) =
        ("The visits that go with 10,000 matches", stage.host.usage().since(&before));
    Ok(bill(title, &used, &Unmetered::at(256.0), 1.0, 10_000.0 * VISITS_A_MATCH))
}

async fn sudoku_matches() -> Result<f64> {
    let search = async |player: &Client, mut terms: Value| {
        terms["difficulty"] = "medium".into();
        player.call("matchmaking", terms).await.result()
    };
    let open = async |id: &Value, players| {
        let mut duel = Duel::open(id, players).await?;
        duel.shorten();
        ensure!(duel.moves_left() == SUDOKU_MOVES);
        Ok(duel)
    };
    matches("10,000 ranked medium matches between humans", search, open).await
}

async fn play_matches(game: &Game) -> Result<f64> {
    let queue = format!("/api/play/{}/queue", game.id);
    let search = async |player: &Client, terms| player.post(&queue, terms).await.result();
    let title = format!("10,000 ranked matches of {} between humans", game.name);
    matches(&title, search, async |id, players| game.open(id, players).await).await
}

/// Players who have played before, so that their leaderboard entries exist and must be moved.
async fn matches(
    title: &str,
    search: impl AsyncFn(&Client, Value) -> Result<Value>,
    open: impl AsyncFn(&Value, [Client; 2]) -> Result<Duel>,
) -> Result<f64> {
    let stage = Stage::new().await?;
    let mut pairs = Vec::new();
    for _ in 0..MATCHES {
        pairs.push([stage.client.guest(None).await?.1, stage.client.guest(None).await?.1]);
    }
    let mut used = Usage::default();
    for _ in 0..2 {
        let before = stage.host.usage();
        for [first, second] in &pairs {
            // As the JavaScript client does, for a wait of two seconds: it asks after one, and on the push.
            let started = search(first, json!({"hold": false})).await?;
            let ask = json!({"searchId": started["search"]["id"]});
            stage.host.skip(TimeDelta::seconds(1)).await?;
            search(first, ask.clone()).await?;
            stage.host.skip(TimeDelta::seconds(1)).await?;
            search(second, json!({"hold": false})).await?;
            let found = search(first, ask).await?;
            let duel = open(&found["matchId"], [first.clone(), second.clone()]).await?;
            play_ranked(&stage, duel).await?;
        }
        used = stage.host.usage().since(&before);
    }
    let count = f64::from(MATCHES);
    let extra = Unmetered {
        megabytes: 256.0,
        key_fetches: count * KEY_FETCHES_A_MATCH,
        socket_minutes: count * 2.0 * MATCH_LENGTH.num_minutes() as f64,
        pings: count * 2.0,
    };
    Ok(bill(title, &used, &extra, count, 10_000.0))
}

async fn play_ranked(stage: &Stage, mut duel: Duel) -> Result<()> {
    let mut sockets = duel.sockets().await?;
    let pace = MATCH_LENGTH / i32::try_from(duel.moves_left())?;
    while duel.moves_left() > 0 {
        stage.host.skip(pace).await?;
        duel.play().await?;
        if duel.moves_left() == 10 {
            try_join_all(sockets.iter_mut().map(ping)).await?;
        }
    }
    stage.host.drain().await?;
    // The rating reaches the players by push.
    while sockets[0].wait_for(duel.push_type()).await?["match"]["result"]["eloChanges"].is_null() {}
    close(stage, sockets).await
}

async fn ping(socket: &mut Socket) -> Result<()> {
    socket.send(r#"{"action":"ping"}"#).await?;
    socket.wait_for("pong").await.map(drop)
}

async fn close(stage: &Stage, sockets: impl IntoIterator<Item = Socket>) -> Result<()> {
    for socket in sockets {
        socket.close().await;
    }
    // The disconnects are handled after the sockets have closed.
    tokio::time::sleep(Duration::from_millis(50)).await;
    stage.host.drain().await
}

/// Lets a new stack do what it does only once, such as its backfills.
async fn settle_in(stage: &Stage) -> Result<()> {
    for _ in 0..3 {
        stage.host.advance(TimeDelta::minutes(20)).await?;
    }
    Ok(())
}

async fn board() -> Result<()> {
    let stage = Stage::new().await?;
    let buyers = try_join_all((0..100).map(|_| stage.buyer())).await?;
    settle_in(&stage).await?;
    let (operator, before) = (stage.host.operator()?, stage.host.usage());
    stage.board("b").await?;
    for (index, buyer) in buyers.iter().enumerate() {
        buyer.get("/api/boards/b").await.result()?;
        buyer
            .call("enterBoard", json!({"boardId": "b", "selectedSquareIndexes": [index]}))
            .await
            .result()?;
        stage.host.drain().await?;
    }
    stage.host.skip(TimeDelta::hours(1)).await?;
    for periods in 1..=4 {
        let (status, home, away) =
            (if periods == 4 { "final" } else { "live" }, vec![7; periods], vec![3; periods]);
        let score =
            json!({"status": status, "periodsCompleted": periods, "home": home, "away": away});
        operator.put("/api/admin/games/b/score", score).await.result()?;
        stage.host.advance(TimeDelta::minutes(3)).await?;
    }
    ensure!(operator.get("/api/boards/b").await.result()?["status"] == "closed");
    let title =
        "1,000 boards, each looked at and bought by 100 players, drawn, and paid four times";
    bill(title, &stage.host.usage().since(&before), &Unmetered::at(1024.0), 1.0, 1000.0);
    Ok(())
}

async fn puzzle() -> Result<()> {
    let stage = Stage::new().await?;
    let partners = stage.couple().await?;
    stage.host.drain().await?;
    let before = stage.host.usage();
    for turn in 0..6 {
        let state = partners[turn % 2].post("/api/sync/memory-flip", json!({})).await.result()?;
        partners[turn % 2]
            .post("/api/sync/memory-flip/move", card_move(&state["puzzle"]))
            .await
            .result()?;
        stage.host.drain().await?;
        stage.host.skip(TimeDelta::minutes(30)).await?;
    }
    let title = "10,000 Memory Flip puzzles of six moves, loaded before each";
    bill(title, &stage.host.usage().since(&before), &Unmetered::at(256.0), 1.0, 10_000.0);
    Ok(())
}

async fn idle_month() -> Result<()> {
    let stage = Stage::new().await?;
    settle_in(&stage).await?;
    let before = stage.host.usage();
    stage.host.advance(TimeDelta::minutes(1)).await?;
    let title = "An idle month, with every schedule taken to run each minute, before the secret, alarms and dashboard";
    bill(title, &stage.host.usage().since(&before), &Unmetered::at(512.0), 1.0, 30.0 * 24.0 * 60.0);
    Ok(())
}
