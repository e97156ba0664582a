//! Whether requests and the host mind how much is stored.

use std::time::Duration;

use anyhow::{Context, Result};
use aws_sdk_dynamodb::types::AttributeValue;
use parlor::client::Client;
use parlor_platform::store::Item;
use serde_json::json;
use tokio::time::{Instant, interval};

use crate::{
    duel::Duel,
    figures::{Samples, memory, verdict},
    stage::{Served, Stage},
};

const SIZES: [usize; 2] = [10_000, 100_000];
const ROUNDS: usize = 400;
const REQUESTS: [&str; 5] =
    ["A move", "The match list", "The profile", "The ledger", "Entering a board"];
const MINUTES: u32 = 10;
const MATCH_EVERY: Duration = Duration::from_millis(500);

/// A host with `size` finished matches, players and ledger lines: copies of real ones under keys of their own.
async fn filled(size: usize) -> Result<Stage> {
    let stage = Stage::new().await?;
    Duel::private(&stage.client, "medium", "Ann").await?.finish().await?;
    stage.buyer().await?;
    stage.host.drain().await?;
    for (table, kind) in
        [("SudokuTable", "match"), ("PlayersTable", "profile"), ("WalletsTable", "line")]
    {
        let items =
            stage.host.dynamodb().scan().table_name(table).send().await?.items.unwrap_or_default();
        let is_of_kind = |item: &Item| item["kind"].as_s().is_ok_and(|it| it == kind);
        let model =
            items.into_iter().find(is_of_kind).with_context(|| format!("no {kind} is stored"))?;
        let prefix = model["pk"]
            .as_s()
            .ok()
            .and_then(|pk| pk.split('#').next())
            .unwrap_or_default()
            .to_owned();
        let ctx = stage.host.context();
        let copy = |_| {
            model
                .clone()
                .into_iter()
                .chain([("pk".to_owned(), AttributeValue::S(format!("{prefix}#{}", ctx.new_id())))])
                .collect()
        };
        stage.host.load(table, (0..size).map(copy).collect()).await?;
    }
    Ok(stage)
}

/// One host's side of the comparison.
struct Trial {
    stage: Stage,
    duel: Duel,
    buyer: Client,
    times: [Samples; REQUESTS.len()],
    units: [Samples; REQUESTS.len()],
}

impl Trial {
    async fn new(size: usize) -> Result<Self> {
        let stage = filled(size).await?;
        let (duel, buyer) =
            (Duel::private(&stage.client, "medium", "Ann").await?, stage.buyer().await?);
        Ok(Self { stage, duel, buyer, times: Default::default(), units: Default::default() })
    }

    async fn round(&mut self, round: usize) -> Result<()> {
        let Self { stage, duel, buyer, times, units } = self;
        let (board, index) = (format!("b{}", round / 20), round % 20);
        if index == 0 {
            stage.board(&board).await?;
            *duel = Duel::private(&stage.client, "medium", "Ann").await?;
        }
        for (nth, (times, units)) in times.iter_mut().zip(units).enumerate() {
            stage.host.drain().await?;
            let before = stage.host.usage();
            let request = async {
                match nth {
                    0 => duel.play().await.map(drop),
                    1 => duel.players[0].get("/api/sudoku/matches").await.result().map(drop),
                    2 => buyer.get("/api/me").await.result().map(drop),
                    3 => buyer.get("/api/me/transactions?limit=10").await.result().map(drop),
                    _ => buyer
                        .call(
                            "enterBoard",
                            json!({"boardId": board, "selectedSquareIndexes": [index]}),
                        )
                        .await
                        .result()
                        .map(drop),
                }
            };
            times.time(request).await?;
            let used = stage.host.usage().since(&before);
            units.0.push(used.read_units + used.write_units);
        }
        Ok(())
    }
}

pub async fn ten_times_the_data() -> Result<()> {
    let (mut small, mut large) = (Trial::new(SIZES[0]).await?, Trial::new(SIZES[1]).await?);
    for round in 0..ROUNDS {
        small.round(round).await?;
        large.round(round).await?;
    }
    println!(
        "Medians with {} and with {} matches, players and ledger lines, taken in turn:",
        SIZES[0], SIZES[1]
    );
    for (nth, name) in REQUESTS.iter().enumerate() {
        let ([few, many], [units, units_after]) = (
            [&small, &large].map(|it| it.times[nth].median()),
            [&small, &large].map(|it| it.units[nth].median()),
        );
        let holds = units == units_after && many / few <= 1.3;
        println!(
            "  {name:18} {units} and {units_after} units, {few:.2} and {many:.2} ms, {:.2} times: {}",
            many / few,
            verdict(holds)
        );
    }
    Ok(())
}

pub async fn memory_over_time() -> Result<()> {
    let Stage { host, folder, .. } = filled(SIZES[1]).await?;
    host.stop().await;
    let served = Served::on(folder.path()).await?;
    let (start, mut pace, mut matches) = (Instant::now(), interval(MATCH_EVERY), 0);
    for minute in 1..=MINUTES {
        while start.elapsed() < Duration::from_mins(minute.into()) {
            pace.tick().await;
            let mut duel = Duel::private(&served.client, "medium", "Ann").await?;
            let _sockets = duel.sockets().await?;
            duel.finish().await?;
            matches += 1;
        }
        println!(
            "After {minute} min and {matches} matches with sockets: {:.1} MB",
            memory(served.pid, "VmRSS")?
        );
    }
    Ok(())
}
