//! Backfills, on the two real ones: disputed games get their place in the status index, and closed
//! lobbies their expiry.

use aws_sdk_dynamodb::types::AttributeValue;
use chrono::TimeDelta;
use parlor::host::{Fault, Usage};
use parlor_functions::tables;
use parlor_platform::store::{Key, Record, Table};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::worlds::{every_variant::EveryVariant, frozen::Frozen};
use crate::{app::TestApp, squares::pool::*};

const DEPLOYMENT: TimeDelta = TimeDelta::minutes(15);

/// A game as release 0.1.0 saves it: under its own status, disputed or not.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct ReleasedGame(Value);

impl Record for ReleasedGame {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "game";

    fn key(&self) -> Key {
        Key::new(format!("game#{}", self.0["id"].as_str().unwrap()), "game")
    }

    fn status(&self) -> Option<&'static str> {
        ["scheduled", "live", "final"]
            .into_iter()
            .find(|&status| self.0["game"]["status"] == status)
    }

    fn lookup_key(&self) -> Option<Key> {
        let start = crate::sudoku::table::time(&self.0["game"]["start"]).timestamp_millis();
        Some(Key::new("games", format!("{start:015}#{}", self.0["id"].as_str().unwrap())))
    }
}

/// The old code disputes a game.
async fn dispute_as_released(app: &TestApp, id: &str) {
    let ctx = app.context();
    let disputed = ctx.commit(async |tx| {
        let mut game: ReleasedGame =
            tx.load(Key::new(format!("game#{id}"), "game")).await?.unwrap();
        game.0["game"]["disputed"] = true.into();
        tx.rewrite(&game)
    });
    disputed.await.unwrap();
}

async fn listed(app: &TestApp, query: &str) -> Value {
    let games = app.operator().list(&format!("/api/games?{query}")).await.unwrap();
    games.iter().map(|game| game["gameId"].clone()).collect()
}

/// What one run used, whether or not it got to its end.
async fn run(app: &TestApp) -> Usage {
    app.drain().await;
    let before = app.meter();
    let tick = json!({"source": "aws.events", "detail-type": "Scheduled Event", "detail": {}});
    drop(app.host.invoke("backfill", tick).await);
    app.meter().since(&before)
}

async fn finish(app: &TestApp) {
    run(app).await;
    app.skip(DEPLOYMENT).await;
    run(app).await;
}

async fn with_games(count: usize) -> Pool {
    let pool = Pool::start().await;
    for number in 0..count {
        pool.schedule(&format!("g{number:03}")).await;
    }
    pool
}

async fn cost_of_the_disputed_list(app: &TestApp) -> f64 {
    app.drain().await;
    let before = app.meter();
    listed(app, "disputed=true").await;
    app.meter().since(&before).read_units
}

#[tokio::test]
async fn lists_are_right_before_during_and_after_a_backfill_while_old_and_new_code_write() {
    let pool = with_games(120).await;
    dispute_as_released(&pool, "g010").await;
    assert_eq!(listed(&pool, "disputed=true").await, json!(["g010"]));

    run(&pool).await;
    pool.sell_out(&pool.open(json!({})).await, 1).await;
    pool.score("live", &[7], &[0]).await;
    pool.advance(HOLD).await;
    pool.score("live", &[3], &[0]).await;
    // The deployment is still replacing the old code.
    pool.advance(TimeDelta::minutes(10)).await;
    dispute_as_released(&pool, "g119").await;
    let all = json!([GAME, "g010", "g119"]);
    assert_eq!(listed(&pool, "disputed=true").await, all);
    let slow = cost_of_the_disputed_list(&pool).await;

    pool.advance(TimeDelta::minutes(5)).await;

    assert_eq!(listed(&pool, "disputed=true").await, all);
    assert_eq!(listed(&pool, "status=live").await, json!([GAME]));
    assert_eq!(listed(&pool, "status=scheduled&disputed=true").await, json!(["g010", "g119"]));
    assert_eq!(listed(&pool, "status=scheduled").await.as_array().unwrap().len(), 120);
    let quick = cost_of_the_disputed_list(&pool).await;
    assert!(quick <= 2.0 && slow > 5.0, "{slow} read units, and then {quick}");
}

#[tokio::test]
async fn a_backfill_that_is_cut_off_goes_on_where_it_stopped() {
    let pool = with_games(250).await;
    let ids: Vec<_> = (0..250).step_by(50).map(|number| format!("g{number:03}")).collect();
    for id in &ids {
        dispute_as_released(&pool, id).await;
    }
    run(&pool).await;
    pool.skip(DEPLOYMENT).await;

    // Each run dies at its first write. Five rewrites, three pages of games, one of lobbies and one
    // of pools make ten, and the log of these games fills eight pages of the Players table.
    pool.faults().arrange(Fault::CutOff, "backfill", 0, 10 + 8);
    for _ in 0..10 + 8 {
        assert_eq!(listed(&pool, "disputed=true").await, json!(ids));
        run(&pool).await;
    }
    pool.faults().clear();

    assert!(cost_of_the_disputed_list(&pool).await <= 2.0);
    assert_eq!(listed(&pool, "disputed=true").await, json!(ids));
}

#[tokio::test]
async fn a_backfill_that_is_done_reads_nothing_more() {
    let pool = with_games(3).await;
    finish(&pool).await;

    let warm = run(&pool).await;
    let restarted = pool.app.restart().await;
    let (cold, warm_again) = (run(&restarted).await, run(&restarted).await);

    assert_eq!([warm.reads, warm.writes, warm_again.reads, cold.writes], [0; 4]);
    assert!(cold.read_units <= 3.0, "{cold:?}");
}

#[tokio::test]
async fn a_damaged_item_holds_up_no_backfill() {
    let pool = with_games(3).await;
    dispute_as_released(&pool, "g002").await;
    let text = |text: &str| AttributeValue::S(text.into());
    let read = pool.host.dynamodb().get_item().table_name("SquaresTable").key("sk", text("game"));
    let mut broken = read.key("pk", text("game#g001")).send().await.unwrap().item.unwrap();
    broken.insert("body".into(), text("broken"));
    pool.host.load("SquaresTable", vec![broken]).await.unwrap();

    finish(&pool).await;

    assert_eq!(listed(&pool, "disputed=true").await, json!(["g002"]));
}

#[tokio::test]
async fn a_mark_of_another_installation_or_of_an_unknown_backfill_is_struck_out() {
    let pool = with_games(1).await;
    finish(&pool).await;
    let marks = async |app: &TestApp| {
        let marks = app
            .items(tables::PLAYERS)
            .await
            .into_iter()
            .filter(|item| item["kind"].as_s().unwrap() == "backfill");
        marks.map(|item| json!(serde_dynamo::Item::from(item))).collect::<Vec<_>>()
    };
    // A rollback to the release and back, in which the old code wrote; and one from a later release.
    let mut changed = marks(&pool).await;
    let mut unknown = changed[0].clone();
    (unknown["sk"]["S"], unknown["body"]["M"]["name"]["S"]) = ("later".into(), "later".into());
    changed.iter_mut().for_each(|mark| mark["body"]["M"]["installation"]["S"] = "earlier".into());
    let items = changed.iter().chain([&unknown]).map(super::worlds::frozen::to_item);
    pool.host.load("PlayersTable", items.collect()).await.unwrap();
    dispute_as_released(&pool, "g000").await;
    let app = pool.app.restart().await;

    run(&app).await;
    assert_eq!(listed(&app, "disputed=true").await, json!(["g000"]));
    finish(&app).await;

    assert_eq!(listed(&app, "disputed=true").await, json!(["g000"]));
    assert_eq!(marks(&app).await.len(), changed.len());
}

#[tokio::test]
async fn the_lobbies_that_the_release_closed_expire_too() {
    let app = Frozen::all()["0002"].open::<EveryVariant>().await;
    let lobbies = async || {
        let (ctx, mut count) = (app.context(), 0);
        for row in ctx.scan(tables::SUDOKU, None, 1000).await.unwrap().items {
            let stored = row.open::<parlor_sudoku::StoredMatch>().unwrap();
            count += usize::from(stored.is_some_and(|it| it.duel.game().is_none()));
        }
        count
    };
    assert!(lobbies().await > 0);

    for time in [TimeDelta::zero(), TimeDelta::hours(1), TimeDelta::days(30)] {
        app.advance(time).await;
    }

    assert_eq!(lobbies().await, 0);
}
