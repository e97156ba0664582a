//! What a Sudoku move takes: units, time, and time until the opponent sees it.

use std::time::Duration;

use anyhow::Result;
use aws_sdk_dynamodb::{
    primitives::Blob,
    types::{AttributeValue, KeysAndAttributes},
};
use futures::future::try_join_all;
use tokio::time::{Instant, sleep_until};

use crate::{
    duel::Duel,
    figures::{Samples, verdict},
    stage::{Served, Stage},
};

const MATCHES: usize = 40;
const LIVE_MATCHES: u32 = 200;
const MOVE_EVERY: Duration = Duration::from_secs(2);
const MOVES_EACH: u32 = 15;

pub async fn warm_move() -> Result<()> {
    let stage = Stage::new().await?;
    last_move_of_the_largest_match(&stage).await?;
    let dynamodb = stage.host.dynamodb();
    let ([mut ours, mut bare, mut least], mut revision) = (<[Samples; 3]>::default(), 0);
    for _ in 0..MATCHES {
        let mut duel = Duel::private(&stage.client, "medium", "Ann").await?;
        stage.host.drain().await?;
        while duel.moves_left() > 1 {
            ours.time(duel.play()).await?;
            revision += 1;
            bare.time(read_and_write(&dynamodb, revision)).await?;
            revision += 1;
            least.time(least_move(&stage, &dynamodb, revision)).await?;
        }
    }
    let ratio = ours.median() / bare.median();
    println!("A move over HTTP: median {:.3} ms, p99 {:.3} ms", ours.median(), ours.quantile(0.99));
    println!(
        "A bare SDK read and conditional write of 1 KB, in process: median {:.3} ms",
        bare.median()
    );
    println!("Ratio {ratio:.2}, against 1.5: {}", verdict(ratio <= 1.5));
    println!(
        "The baseline with an empty HTTP request and a read for sockets: median {:.3} ms, ratio {:.2}",
        least.median(),
        least.median() / bare.median()
    );
    Ok(())
}

/// The baseline, and what a move cannot do without: one request over HTTP, and the read for sockets.
async fn least_move(
    stage: &Stage,
    dynamodb: &aws_sdk_dynamodb::Client,
    revision: u32,
) -> Result<()> {
    stage.client.get("/health").await.result()?;
    read_and_write(dynamodb, revision).await?;
    let key = |uid: &str| ["pk", "sk"].map(|name| (name.to_owned(), AttributeValue::S(uid.into())));
    let keys = KeysAndAttributes::builder().keys(key("one").into()).keys(key("two").into());
    let keys = keys.consistent_read(true).build()?;
    dynamodb.batch_get_item().request_items("PlayersTable", keys).send().await?;
    Ok(())
}

async fn last_move_of_the_largest_match(stage: &Stage) -> Result<()> {
    let mut duel = Duel::private(&stage.client, "expert", &"n".repeat(50)).await?;
    duel.blunder().await?;
    while duel.moves_left() > 2 {
        duel.play().await?;
    }
    stage.host.drain().await?;
    let before = stage.host.usage();
    duel.play().await?;
    stage.host.drain().await?;
    let used = stage.host.usage().since(&before);
    let holds =
        (used.invocations, used.reads, used.writes, used.write_units, used.index_write_units)
            == (1, 2, 1, 1.0, 0.0);
    println!(
        "The last move but one of an expert match between 50-byte names: {} reads (match, sockets), {} write, {} write unit, {} on indexes: {}",
        used.reads,
        used.writes,
        used.write_units,
        used.index_write_units,
        verdict(holds)
    );
    Ok(())
}

async fn read_and_write(dynamodb: &aws_sdk_dynamodb::Client, revision: u32) -> Result<()> {
    let (key, number) =
        (AttributeValue::S("bare".into()), |number: u32| AttributeValue::N(number.to_string()));
    dynamodb
        .get_item()
        .table_name("SudokuTable")
        .key("pk", key.clone())
        .key("sk", key.clone())
        .consistent_read(true)
        .send()
        .await?;
    (dynamodb.put_item().table_name("SudokuTable").item("pk", key.clone()).item("sk", key))
        .item("revision", number(revision))
        .item("body", AttributeValue::B(Blob::new([7; 990])))
        .condition_expression("attribute_not_exists(pk) OR revision = :seen")
        .expression_attribute_values(":seen", number(revision - 1))
        .send()
        .await?;
    Ok(())
}

pub async fn push_latency() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let served = Served::on(folder.path()).await?;
    let mut live = Vec::new();
    for _ in 0..LIVE_MATCHES {
        let mut duel = Duel::private(&served.client, "medium", "Ann").await?;
        live.push((duel.sockets().await?, duel));
    }
    let start = Instant::now() + MOVE_EVERY;
    let matches = live.into_iter().zip(0..).map(async |((mut sockets, mut duel), nth)| {
        let mut delays = Vec::new();
        for turn in 0..MOVES_EACH {
            // Timed from when the move was due, so that falling behind counts too.
            let due = start + MOVE_EVERY * turn + MOVE_EVERY * nth / LIVE_MATCHES;
            sleep_until(due).await;
            let pushed = async {
                sockets[1 - turn as usize % 2].wait_for("match").await.map(|_| due.elapsed())
            };
            delays.push(tokio::try_join!(duel.play(), pushed)?.1.as_secs_f64() * 1000.0);
        }
        anyhow::Ok(delays)
    });
    let delays = Samples(try_join_all(matches).await?.concat());
    let p99 = delays.quantile(0.99);
    println!(
        "{LIVE_MATCHES} live matches, {} moves: median {:.1} ms, p99 {p99:.1} ms, against 50: {}",
        delays.0.len(),
        delays.median(),
        verdict(p99 < 50.0)
    );
    Ok(())
}
