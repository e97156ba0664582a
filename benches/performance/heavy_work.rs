//! The CPU time of the invocations that do the most, from which their `MemorySize` is chosen.

use anyhow::{Context, Result, ensure};
use chrono::TimeDelta;
use futures::future::try_join_all;
use parlor::template::{Stack, TEMPLATE};
use parlor_platform::{Clock, SystemClock};
use serde_json::{Value, json};

use crate::{
    lambda::{Lambda, bootstrap, http, tick},
    stage::Stage,
    tls::Tls,
};

const BOARDS: usize = 100;
const OWNERS: usize = 100;

pub async fn run() -> Result<()> {
    // The bootstraps keep real time, so by their clocks the scores below have stood long enough.
    let stage = Stage::at(SystemClock.now() - TimeDelta::hours(2)).await?;
    let (tls, operator) = (Tls::in_front_of(&stage).await?, stage.host.operator()?);
    let guests = try_join_all((0..OWNERS).map(|_| stage.client.guest(None))).await?;
    let owners: Vec<_> = guests.into_iter().map(|(uid, _)| uid).collect();
    stage.game("g").await?;
    for board in 0..BOARDS {
        let id = format!("b{board}");
        let terms = json!({"gameId": "g", "boardId": id, "priceCents": 100});
        operator.post("/api/admin/boards", terms).await.result()?;
        let all = json!({"boardId": id, "selectedSquareIndexes": Vec::from_iter(0..100)});
        stage.buyer().await?.call("enterBoard", all).await.result()?;
    }
    stage.host.advance(TimeDelta::hours(1)).await?;
    let score = json!({"status": "live", "periodsCompleted": 1, "home": [7], "away": [3]});
    operator.put("/api/admin/games/g/score", score).await.result()?;
    stage.host.drain().await?;
    // From here on the work is the bootstraps' alone.
    stage.host.limit_concurrency(0);

    let drawn = json!({"id": "e", "time": stage.host.now(), "type": "board.drawn", "boardId": "b0", "gameId": "g", "owners": owners});
    let drawn = json!({"source": "parlor", "detail-type": "board.drawn", "detail": drawn});
    let player =
        |n| json!({"uid": format!("p{n}"), "onlineStats": {"elo": 1200}, "balanceCents": 500});
    let players = json!({"players": Vec::from_iter((0..250).map(player))});
    let jobs = [
        ("settle-boards", "paying a period of 100 boards", tick(), BOARDS),
        ("notify", "telling 100 owners of a draw", drawn, OWNERS),
        (
            "import",
            "importing 250 players",
            http(&operator, "POST", "/api/admin/import/players", &players),
            250,
        ),
        (
            "audit",
            "a page of 100",
            http(&operator, "GET", "/api/admin/audit?limit=100", &Value::Null),
            0,
        ),
    ];
    let functions = Stack::parse(TEMPLATE, &[])?.functions;
    for (name, what, event, least_units) in jobs {
        let function = functions.iter().find(|it| it.binary == name).context("no such function")?;
        let before = stage.host.usage();
        let mut lambda = Lambda::start(tls.trusted_by(bootstrap(function)), &tls.url).await?;
        let cpu = lambda.invoke(event).await?.cpu;
        let units = stage.host.usage().since(&before).write_units;
        ensure!(units >= least_units as f64, "{name} wrote only {units} units");
        println!("  {name:14} {what:32} {cpu:5.0} ms of CPU, its start included");
    }
    Ok(())
}
