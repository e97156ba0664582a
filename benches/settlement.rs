//! Settles one game's boards, of which one is broken: `cargo bench --bench settlement -- [BOARDS]`.
//!
//! Each board has a hundred different owners and pays four periods. The time is that of the
//! settle-boards function alone, under the template's timeout; no notifications are sent.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use chrono::TimeDelta;
use parlor::{
    client::Client,
    host::{ClockMode, Fault, Host, Options},
};
use parlor_core::wallet::{Account, Cause, Line};
use parlor_platform::store::{Record, encode};
use parlor_rules::PlayerId;
use parlor_squares::{
    StoredBoard, StoredGame,
    rules::{Buyer, Game, HOLD, Selection},
};
use rand::{SeedableRng, rngs::StdRng, seq::index::sample};
use serde_json::json;

const GAME: &str = "final";
const PLAYERS: usize = 1000;
const PRICE: usize = 100;
const UNTIL_KICK_OFF: TimeDelta = TimeDelta::hours(1);

#[tokio::main]
async fn main() -> Result<()> {
    let size = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let boards = size.map_or(Ok(1000), |size| size.parse()).context("BOARDS must be a number")?;
    ensure!(boards >= 2, "BOARDS must be at least 2");
    let folder = tempfile::tempdir()?;
    let clock = ClockMode::Frozen("2040-02-05T22:30:00Z".parse()?);
    let host = Host::start_app(
        &parlor::host::built_in_app(),
        Options { clock, seed: Some(1), ..Options::new(folder.path()) },
    )
    .await?;
    let admin = host.operator()?;
    host.faults().arrange(Fault::DroppedRecord, "relay", 0, u32::MAX);
    set_up(&host, &admin, boards).await?;

    let broken = StoredBoard::key_of(&(boards / 2).to_string());
    let stored: StoredBoard = host.context().get(broken).await?.context("a board is missing")?;
    let whole = encode(&stored, host.now())?;
    let mut nonsense = whole.clone();
    nonsense.insert("body".to_owned(), whole["kind"].clone());
    host.load("SquaresTable", vec![nonsense]).await?;

    host.skip(UNTIL_KICK_OFF).await?;
    let live = json!({"status": "live", "periodsCompleted": 0, "home": [], "away": []});
    admin.put(&format!("/api/admin/games/{GAME}/score"), live).await.result()?;
    println!("{boards} full boards, one of them broken");
    measure(&host, "kick-off", boards).await?;

    let (home, away) = ([7, 10, 0, 7], [3, 0, 7, 7]);
    for (played, name) in (1..=4).zip(["q1", "q2", "q3", "final"]) {
        let status = if played == 4 { "final" } else { "live" };
        let score = json!({"status": status, "periodsCompleted": played, "home": home[..played], "away": away[..played]});
        admin.put(&format!("/api/admin/games/{GAME}/score"), score).await.result()?;
        host.skip(HOLD).await?;
        measure(&host, name, boards).await?;
    }

    ensure!(closed(&admin).await? == boards - 1, "some sound boards did not close");
    host.load("SquaresTable", vec![whole]).await?;
    host.advance(TimeDelta::minutes(1)).await?;
    ensure!(closed(&admin).await? == boards, "the mended board did not close");
    let began = Instant::now();
    let findings = admin.list("/api/admin/audit").await?;
    ensure!(findings.is_empty(), "the audit found {findings:?}");
    println!("All closed once that one was mended. A clean audit took {:.1?}.", began.elapsed());
    Ok(())
}

/// Runs the function as its schedule would, until the game is owed nothing.
async fn measure(host: &Host, name: &str, boards: usize) -> Result<()> {
    host.drain().await?;
    let tick = json!({"source": "aws.events", "detail-type": "Scheduled Event", "detail": {}});
    let (before, mut runs) = (host.usage(), Vec::<Duration>::new());
    loop {
        let began = Instant::now();
        host.invoke("settle-boards", tick.clone()).await?;
        runs.push(began.elapsed());
        let game = host.context().get::<StoredGame>(StoredGame::key_of(GAME)).await?;
        if game.and_then(|game| game.next_deadline()).is_none_or(|due| due > host.now()) {
            break;
        }
        ensure!(runs.len() <= boards, "settlement makes no progress");
    }
    let (used, boards) = (host.usage().since(&before), boards as f64);
    println!(
        "{name:>8}: {:>7.2?} in {} run(s), the longest {:>7.2?}; {:.1} read and {:.1} write units a board",
        runs.iter().sum::<Duration>(),
        runs.len(),
        runs.iter().max().copied().unwrap_or_default(),
        used.read_units / boards,
        used.write_units / boards,
    );
    Ok(())
}

async fn closed(admin: &Client) -> Result<usize> {
    let boards = admin.list(&format!("/api/games/{GAME}/boards")).await?;
    Ok(boards.iter().filter(|board| board["status"] == "closed").count())
}

/// Opens the boards through the API. Their hundred entries each would take minutes that way, so
/// those are played through the rules and loaded, with their ledger lines, straight into the tables.
async fn set_up(host: &Host, admin: &Client, boards: usize) -> Result<()> {
    let (now, ctx, mut rng) = (host.now(), host.context(), StdRng::seed_from_u64(1));
    let start = now + UNTIL_KICK_OFF;
    let fixture =
        json!({"gameId": GAME, "homeTeam": "Home", "awayTeam": "Away", "startTime": start});
    admin.post("/api/admin/games", fixture).await.result()?;
    let game = Game::new(start, now);

    let (mut accounts, mut lines, mut full) = (Vec::new(), Vec::new(), Vec::new());
    let mut post = |account: &mut Account, amount_cents, cause| {
        account.wallet.post(amount_cents)?;
        let (uid, number) = (account.uid.clone(), account.wallet.lines);
        let balance_cents = account.wallet.balance.signed();
        lines
            .push(encode(&Line { uid, number, amount_cents, balance_cents, at: now, cause }, now)?);
        anyhow::Ok(number)
    };
    for _ in 0..PLAYERS {
        let uid = PlayerId::new(ctx.new_id());
        let mut account = Account { uid, wallet: Default::default(), entries: 0 };
        let deposit = Cause::Adjustment { reference: "deposit".to_owned() };
        post(&mut account, (PRICE * boards) as i64, deposit)?;
        accounts.push(account);
    }

    for id in (0..boards).map(|number| number.to_string()) {
        let terms = json!({"gameId": GAME, "boardId": id, "priceCents": PRICE, "rakeBps": 500});
        admin.post("/api/admin/boards", terms).await.result()?;
        let stored = ctx.get::<StoredBoard>(StoredBoard::key_of(&id)).await?;
        let mut stored = stored.context("a board is missing")?;
        let owners = sample(&mut rng, PLAYERS, 100).into_vec();
        for (index, &owner) in (0..).zip(&owners) {
            let Account { uid, wallet, .. } = &accounts[owner];
            let buyer = Buyer { id: uid.clone(), is_guest: true, balance: wallet.balance };
            stored.board.enter(&buyer, &Selection::new([index])?, &game, now)?;
        }
        stored.board.settle(&game, now)?;
        for ((movement, fee), owner) in stored.board.movements().iter().enumerate().zip(owners) {
            let cause = Cause::Board { board_id: id.clone(), movement, kind: fee.kind };
            stored.lines.push(post(&mut accounts[owner], fee.change, cause)?);
        }
        full.push(encode(&stored, now)?);
    }
    for account in &accounts {
        lines.push(encode(account, now)?);
    }
    host.load("WalletsTable", lines).await?;
    host.load("SquaresTable", full).await
}
