//! The requests that cover a whole history, for a player who has ten times the usual one.

use anyhow::{Context, Result, ensure};
use chrono::TimeDelta;
use parlor::{
    client::{Client, Reply},
    template::{Stack, TEMPLATE},
};
use serde_json::{Value, json};

use crate::{
    duel::lose_to_a_bot,
    figures::verdict,
    lambda::{Lambda, bootstrap, http},
    stage::Stage,
};

const MATCHES: usize = 2000;
const BOARDS: usize = 1000;
/// With the board's refund, five ledger lines.
const ENTRIES_A_BOARD: usize = 4;
const DOCUMENTS: usize = 100;
const PAST_GAMES: usize = 2000;
const MOST_ADDED_MEGABYTES: f64 = 25.0;
const MOST_UNITS_A_LIST: f64 = 20.0;

pub async fn run() -> Result<()> {
    let stage = Stage::new().await?;
    let (veteran, operator) = (stage.buyer().await?, stage.host.operator()?);
    give_history(&stage, &veteran).await?;
    export(&stage, &veteran).await?;

    let (live, units) = metered(&stage, operator.get("/api/games?status=live")).await?;
    ensure!(live["items"][0]["gameId"] == "live", "the live game is not first: {live}");
    println!(
        "Live games among {PAST_GAMES} past ones: {units} read units  {}",
        verdict(units < MOST_UNITS_A_LIST)
    );

    let steps = pages(&stage, &operator, "/api/admin/audit?limit=100").await?;
    ensure!(steps.iter().all(|step| step.body["items"] == json!([])), "the audit found a fault");
    println!("The audit: {} steps, of at most {} read units", steps.len(), dearest(&steps));

    let uid = veteran.get("/api/me").await.result()?["uid"].take();
    let adjustments = format!("/api/admin/users/{}/adjustments", uid.as_str().context("no uid")?);
    operator
        .post(&adjustments, json!({"amountCents": -100_000, "reference": "out"}))
        .await
        .result()?;
    let (_, units) = metered(&stage, veteran.retrying().delete("/api/me")).await?;
    println!("Deletion, to its answer: {units} read units");
    Ok(())
}

async fn give_history(stage: &Stage, player: &Client) -> Result<()> {
    let operator = stage.host.operator()?;
    for number in 0..DOCUMENTS {
        player.put(&format!("/api/me/data/{number}"), json!("x".repeat(65_000))).await.result()?;
    }
    for _ in 0..MATCHES {
        lose_to_a_bot(player).await?;
        stage.host.skip(TimeDelta::seconds(1)).await?;
    }
    for number in 0..PAST_GAMES {
        let id = format!("past-{number}");
        if number < BOARDS {
            stage.board(&id).await?;
            for square in 0..ENTRIES_A_BOARD {
                let entry = json!({"boardId": id, "selectedSquareIndexes": [square]});
                player.call("enterBoard", entry).await.result()?;
            }
        } else {
            stage.game(&id).await?;
        }
        operator
            .put(&format!("/api/admin/games/{id}/score"), json!({"status": "cancelled"}))
            .await
            .result()?;
    }
    stage.game("live").await?;
    let kick_off = json!({"status": "live", "periodsCompleted": 0, "home": [], "away": []});
    operator.put("/api/admin/games/live/score", kick_off).await.result()?;
    stage.host.advance(TimeDelta::minutes(5)).await
}

/// Takes each part from the host for its units, and from a real bootstrap for its memory.
async fn export(stage: &Stage, veteran: &Client) -> Result<()> {
    let functions = Stack::parse(TEMPLATE, &[])?.functions;
    let account = functions.iter().find(|it| it.binary == "account").context("no such function")?;
    let peak = async |player: &Client, target: &str| {
        let event = http(player, "GET", target, &Value::Null);
        let mut lambda = Lambda::start(bootstrap(account), stage.aws_url()?).await?;
        lambda.invoke(event).await.map(|taken| taken.peak)
    };
    let usual = peak(&stage.buyer().await?, "/api/me/export").await?;
    let parts = pages(stage, veteran, "/api/me/export").await?;
    // A player may ask for the same parts again only a few times, and an operator always.
    let operator = stage.host.operator()?;
    let uid = parts[0].body["profile"]["uid"].as_str().context("no uid")?;
    let mut added = 0.0_f64;
    for part in &parts {
        let target = part.target.replace("/api/me", &format!("/api/admin/users/{uid}"));
        added = added.max(peak(&operator, &target).await? - usual);
    }

    let count = |list| -> usize {
        parts.iter().filter_map(|part| part.body.pointer(list)?.as_array()).map(Vec::len).sum()
    };
    let counts = ["/documents", "/sudoku/matches", "/wallet/transactions"].map(count);
    ensure!(
        counts == [DOCUMENTS, MATCHES, 1 + BOARDS * (ENTRIES_A_BOARD + 1)],
        "the export has {counts:?}"
    );
    let units: Vec<_> = parts.iter().map(|part| part.read_units).collect();
    println!(
        "The export: parts of {units:?} read units, adding at most {added:.1} MB to {usual:.1}  {}",
        verdict(added < MOST_ADDED_MEGABYTES)
    );
    Ok(())
}

struct Page {
    target: String,
    body: Value,
    read_units: f64,
}

async fn pages(stage: &Stage, client: &Client, first: &str) -> Result<Vec<Page>> {
    let separator = if first.contains('?') { '&' } else { '?' };
    let (mut pages, mut next) = (Vec::new(), Some(first.to_owned()));
    while let Some(target) = next {
        let (body, read_units) = metered(stage, client.get(&target)).await?;
        next = body["cursor"].as_str().map(|cursor| format!("{first}{separator}cursor={cursor}"));
        pages.push(Page { target, body, read_units });
    }
    Ok(pages)
}

fn dearest(pages: &[Page]) -> f64 {
    pages.iter().map(|page| page.read_units).fold(0.0, f64::max)
}

/// The answer, and the read units that it took.
async fn metered(stage: &Stage, request: impl Future<Output = Reply>) -> Result<(Value, f64)> {
    stage.host.drain().await?;
    let before = stage.host.usage();
    Ok((request.await.result()?, stage.host.usage().since(&before).read_units))
}
