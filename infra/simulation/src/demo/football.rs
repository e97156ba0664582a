//! Made-up football: one game is always on sale, and the one before it is being played.

use anyhow::Result;
use chrono::TimeDelta;
use futures::{StreamExt, stream};
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};
use serde_json::json;

use super::{
    accounts::StandIn,
    context::{DemoContext, log_failure},
};
use crate::views::{Board, Game};

const PREFIX: &str = "demo-";
const TEAMS: [&str; 6] =
    ["Harbor Gulls", "Mesa Coyotes", "Summit Elk", "Delta Herons", "Prairie Bison", "Cove Otters"];
const BUYERS: [&str; 5] = ["Ada", "Bram", "Cleo", "Dev", "Elif"];
const PRICE_CENTS: i64 = 100;
/// Seconds that a board is on sale, and so from one kick-off to the next.
const SALE: f64 = 180.0;
/// The stand-ins buy in this many goes, and leave this many squares for the last.
const GOES: usize = 14;
const KEPT_BACK: usize = 30;
/// With three of them to a quarter, a game lasts as long as a sale.
const DRIVE: f64 = SALE / 12.0;
const DRIVE_POINTS: [u32; 6] = [0, 0, 3, 3, 7, 7];

pub(super) async fn hold_games(demo: &DemoContext<'_>) {
    log_failure(call_off_leftovers(demo).await);
    // The first game kicks off at once, and the second goes on sale beside it.
    let sales = stream::repeat(()).then(async |()| demo.pause(SALE).await).map(|()| SALE);
    let hold = async |sale| log_failure(hold_game(demo, sale).await).unwrap_or_default();
    stream::iter([0.0, SALE]).chain(sales).for_each_concurrent(None, hold).await;
}

/// Refunds the games that the last demo did not finish.
async fn call_off_leftovers(demo: &DemoContext<'_>) -> Result<()> {
    let viewer = buyer(demo, BUYERS[0]).await?.client;
    for status in ["scheduled", "live"] {
        for game in viewer.list(&format!("/api/games?status={status}")).await? {
            let Game { game_id, .. } = serde_json::from_value(game)?;
            if game_id.starts_with(PREFIX) {
                let path = format!("/api/admin/games/{game_id}/score");
                demo.operator.put(&path, json!({"status": "cancelled"})).await.result()?;
            }
        }
    }
    Ok(())
}

async fn buyer(demo: &DemoContext<'_>, name: &str) -> Result<StandIn> {
    // The role is saved in data folders under this name.
    demo.accounts.for_role(&format!("punter {name}"), name).await
}

async fn hold_game(demo: &DemoContext<'_>, sale: f64) -> Result<()> {
    let (id, mut teams) = (format!("{PREFIX}{:016x}", rand::random::<u64>()), TEAMS);
    teams.shuffle(&mut rand::rng());
    // A little later than planned, so that the clock never beats the last buyer.
    let start = demo.host.now() + TimeDelta::seconds(sale as i64 + 30);
    let [home, away] = [teams[0], teams[1]].map(|team| format!("{team} (demo)"));
    let game = json!({"gameId": id, "homeTeam": home, "awayTeam": away, "startTime": start});
    demo.operator.post("/api/admin/games", game).await.result()?;
    let board =
        json!({"gameId": id, "boardId": id, "priceCents": PRICE_CENTS, "payReversed": true});
    demo.operator.post("/api/admin/boards", board).await.result()?;

    let goes = if sale > 0.0 { GOES } else { BUYERS.len() };
    for (go, name) in BUYERS.iter().cycle().take(goes).enumerate() {
        buy(demo, name, &id, 100 - (100 - KEPT_BACK) * (go + 1) / goes).await?;
        demo.pause(sale / goes as f64).await;
    }
    while !buy(demo, BUYERS[rand::random_range(0..BUYERS.len())], &id, 0).await? {}
    play(demo, &id).await
}

/// Buys until `leave` squares are free. False means that a visitor got to one of them first.
async fn buy(demo: &DemoContext<'_>, name: &str, board: &str, leave: usize) -> Result<bool> {
    let StandIn { uid, client } = buyer(demo, name).await?;
    let Board { sold, .. } = client.get(&format!("/api/boards/{board}")).await.read()?;
    let mut wanted: Vec<u8> = (0..100).filter(|index| !sold.contains(index)).collect();
    wanted.shuffle(&mut rand::rng());
    wanted.truncate(wanted.len().saturating_sub(leave));
    if wanted.is_empty() {
        return Ok(true);
    }
    let (cost, reference) = (PRICE_CENTS * wanted.len() as i64, rand::random::<u64>());
    demo.adjust(&uid, json!({"amountCents": cost, "reference": format!("demo-{reference}")}))
        .await?;
    let entry = json!({"boardId": board, "selectedSquareIndexes": wanted});
    let reply = client.call("enterBoard", entry).await;
    if matches!(reply.code(), Some("SQUARES_TAKEN" | "BOARD_FULL")) {
        return Ok(false);
    }
    reply.result().map(|_| true)
}

async fn play(demo: &DemoContext<'_>, id: &str) -> Result<()> {
    let (path, mut rng) = (format!("/api/admin/games/{id}/score"), rand::rng());
    let report = async |status: &str, completed: usize, [home, away]: &[Vec<u32>; 2]| {
        let score =
            json!({"status": status, "periodsCompleted": completed, "home": home, "away": away});
        demo.operator.put(&path, score).await.result()
    };
    let mut points = [Vec::new(), Vec::new()];
    let is_tied =
        |[home, away]: &[Vec<u32>; 2]| home.iter().sum::<u32>() == away.iter().sum::<u32>();
    let mut period = 0;
    while period < 4 || is_tied(&points) {
        points.iter_mut().for_each(|team| team.push(0));
        for _ in 0..if period < 4 { 3 } else { 1 } {
            report("live", period, &points).await?;
            demo.pause(DRIVE).await;
            // Overtime goes to the first field goal.
            let scored = DRIVE_POINTS.choose(&mut rng).filter(|_| period < 4).unwrap_or(&3);
            points[rng.random_range(0..2)][period] += scored;
        }
        period += 1;
    }
    report("final", period, &points).await.map(drop)
}
