//! How many times in a row a request waits for AWS.

use anyhow::Result;
use parlor::{client::Reply, host::Fault};
use serde_json::{Value, json};

use crate::{
    figures::verdict,
    stage::{Stage, card_move},
};

pub async fn run() -> Result<()> {
    let stage = Stage::new().await?;
    // The meter counts every function, and what a write sets off is no part of its request.
    stage.host.faults().arrange(Fault::DroppedRecord, "relay", 0, u32::MAX);
    let partners = stage.couple().await?;
    let state = partners[0].post("/api/sync/memory-flip", json!({})).await.result()?;
    let path =
        format!("/api/sync/memory-flip/{}", state["puzzle"]["id"].as_str().unwrap_or_default());
    let mut puzzle =
        count(&stage, "Memory Flip, load", 0, partners[0].get(&path)).await?["puzzle"].take();
    for turn in 1..=6 {
        let request =
            partners[(turn + 1) % 2].post("/api/sync/memory-flip/move", card_move(&puzzle));
        puzzle =
            count(&stage, &format!("Memory Flip, move {turn} of 6"), 1, request).await?["puzzle"]
                .take();
    }

    stage.board("board").await?;
    let buyer = stage.buyer().await?;
    let entry = |index: u8| {
        buyer.call("enterBoard", json!({"boardId": "board", "selectedSquareIndexes": [index]}))
    };
    // The first call of a function also fetches the signing key.
    entry(0).await.result()?;
    count(&stage, "Entering a board", 0, entry(1)).await?;
    Ok(())
}

/// `for_pushes` is how many of the trips only look for sockets.
async fn count(
    stage: &Stage,
    what: &str,
    for_pushes: u64,
    request: impl Future<Output = Reply>,
) -> Result<Value> {
    stage.host.drain().await?;
    let before = stage.host.usage();
    let answer = request.await.result()?;
    let trips = stage.host.usage().since(&before).round_trips - for_pushes;
    println!("{what}: {trips} round trips without pushes, against 3: {}", verdict(trips <= 3));
    Ok(answer)
}
