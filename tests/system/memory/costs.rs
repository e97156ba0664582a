//! Work follows what is played or due, and not what is stored.

use parlor::host::{Fault, Usage};
use parlor_functions::tables;
use parlor_platform::store::encode;
use serde_json::{Value, json};

use super::game::*;
use crate::app::TestApp;

/// Stores puzzles of made-up couples, dealt `age` hours ago, as a request would have then.
async fn store_puzzles(app: &TestApp, count: usize, age: i64) {
    let then = app.now() - hours(age);
    let item = |index| {
        let couple = format!("{age}-{index}");
        let uids = [format!("a-{couple}"), format!("b-{couple}")];
        encode(&stored(&couple, [&uids[0], &uids[1]], SIDE_BY_SIDE, END, then), then).unwrap()
    };
    app.host.load("MemoryTable", (0..count).map(item).collect()).await.unwrap();
}

/// Makes players of the partners in [`store_puzzles`], so that they have inboxes.
async fn import_partners(app: &TestApp, count: usize, age: i64) {
    for uid in (0..count).flat_map(|index| ["a", "b"].map(|who| format!("{who}-{age}-{index}"))) {
        app.operator().put(&format!("/api/admin/users/{uid}"), json!({})).await.ok();
    }
}

async fn still_due(app: &TestApp) -> usize {
    app.context().sweep(tables::MEMORY, async |_, _| Ok(())).await.unwrap().done.len()
}

/// What `work` uses, and what it sets off.
async fn cost_of<T>(app: &TestApp, work: impl Future<Output = T>) -> Usage {
    app.drain().await;
    let before = app.meter();
    work.await;
    app.drain().await;
    app.meter().since(&before)
}

/// Here relay and notify share the meter and the processor with the function under test.
fn silence_relay(app: &TestApp) {
    app.faults().arrange(Fault::DroppedRecord, "relay", 0, u32::MAX);
}

fn schedule_event() -> Value {
    json!({"source": "aws.events", "detail-type": "Scheduled Event", "detail": {}})
}

async fn run_timeout_check(app: &TestApp) {
    app.invoke("timeout-check", schedule_event()).await;
}

#[tokio::test]
async fn timeout_check_reads_only_the_ten_due_among_ten_thousand() {
    let (few, many) = (TestApp::start().await, TestApp::start().await);
    store_puzzles(&many, 9_990, 1).await;
    let mut costs = Vec::new();

    for app in [&few, &many] {
        store_puzzles(app, 10, 5).await;
        import_partners(app, 10, 5).await;
        assert_eq!(still_due(app).await, 10);
        costs.push(cost_of(app, run_timeout_check(app)).await);
        assert_eq!(still_due(app).await, 0);
    }

    // Each puzzle, and a notification for each partner: of the lapse, and of the turn.
    assert_eq!((costs[1].writes, costs[1].events), (10 + 20, 20));
    assert_eq!((costs[1].reads, costs[1].read_units), (costs[0].reads, costs[0].read_units));
    // One query a shard. Then for each puzzle: itself, its sockets, and four reads a notification.
    assert!(costs[1].reads <= 8 + 10 * (2 + 2 * 4), "{:?}", costs[1]);
}

#[tokio::test]
async fn timeout_check_gets_through_two_thousand_due_puzzles() {
    let app = TestApp::start().await;
    store_puzzles(&app, 2_000, 5).await;
    silence_relay(&app);
    assert_eq!(still_due(&app).await, 2_000);

    // One run, with more time than Lambda gives, so that a slow machine cannot fail the test.
    crate::app::function("timeout-check")
        .start()
        .handle(app.context(), schedule_event())
        .await
        .unwrap();

    assert_eq!(still_due(&app).await, 0);
    assert_eq!(app.meter().writes, 2_000);
}

#[tokio::test]
async fn a_load_or_a_move_takes_three_round_trips_and_one_to_find_sockets() {
    let app = TestApp::start().await;
    let game = Game::couple(&app).await;
    silence_relay(&app);
    let start = async || game.first.post(ROOT, json!({})).await.ok();

    assert_eq!(cost_of(&app, start()).await.round_trips, 3 + 1);
    assert_eq!(cost_of(&app, start()).await.round_trips, 2);
    assert_eq!(cost_of(&app, state(&game.first)).await.round_trips, 2);
    app.skip(hours(5)).await;
    assert_eq!(cost_of(&app, state(&game.first)).await.round_trips, 3 + 1);

    let game = Game::start(&app, END).await;
    for pair in 0..6 {
        let mover = if pair % 2 == 0 { &game.first } else { &game.second };
        let cost =
            cost_of(&app, async { play(mover, [2 * pair, 2 * pair + 1], None).await.ok() }).await;
        assert_eq!((cost.round_trips, cost.writes), (3 + 1, 1));
        if pair < 5 {
            assert_eq!((cost.write_units, cost.index_write_units), (1.0, 0.0));
        }
    }
    assert_eq!(game.love_points().await, 60);
}

#[tokio::test]
async fn a_puzzle_that_nobody_plays_is_written_three_more_times() {
    let app = TestApp::start().await;
    store_puzzles(&app, 1, 0).await;
    silence_relay(&app);

    for _ in 0..40 {
        app.skip(hours(5)).await;
        run_timeout_check(&app).await;
    }

    assert_eq!(app.meter().writes, 3);
}
