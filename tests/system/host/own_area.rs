//! The guide's area of one's own, in an app with none of Parlor's games, on a generated template.

use chrono::TimeDelta;
use parlor::template::{Stack, TEMPLATE};
use parlor_functions::{
    App,
    areas::Kit,
    deployment::Packaging,
    leaderboard::{Bands, Board, Position},
};
use parlor_platform::store::Table;
use serde_json::{Value, json};

use crate::app::{Player, TestApp};

#[path = "../../../docs/examples/high_roll.rs"]
mod high_roll;

type MyAreas = Kit<(), high_roll::HighRoll>;

const PATH: &str = "/api/high-roll";

fn template() -> String {
    let app = App::new::<MyAreas>("");
    app.write_template(TEMPLATE, &["high-roll"], Packaging::OneBinary).unwrap()
}

async fn start() -> TestApp {
    TestApp::of(App::new::<MyAreas>(&template()), |_| ()).await
}

async fn until_queued(app: &TestApp) {
    let is_listed = |item: &parlor_platform::store::Item| item.contains_key("dueAt");
    while !app.items(Table("HIGH_ROLL_TABLE")).await.iter().any(is_listed) {
        tokio::task::yield_now().await;
    }
}

/// The dice of `first` and `second`, who have both been told the same.
async fn duel(app: &TestApp, first: &Player, second: &Player) -> [u64; 2] {
    let arriving = async {
        until_queued(app).await;
        app.skip(TimeDelta::seconds(1)).await;
        second.post(PATH, json!({})).await
    };
    let (one, two) = tokio::join!(first.post(PATH, json!({})), arriving);
    let duel = one.ok();
    assert_eq!(two.ok(), duel);
    assert_eq!(first.post(PATH, json!({})).await.ok(), duel, "a retry rolled again");
    app.skip(TimeDelta::seconds(10)).await;
    serde_json::from_value(duel["dice"].clone()).unwrap()
}

async fn board(app: &TestApp) -> Value {
    app.anonymous().get(PATH).await.ok()["items"].take()
}

#[tokio::test]
async fn its_players_are_paired_ranked_exported_and_forgotten() {
    let app = start().await;
    let players = [app.named("Ann").await, app.named("Bo").await];
    let mut wins = [0, 0];
    while wins[0] == wins[1] || wins.contains(&0) {
        let dice = duel(&app, &players[0], &players[1]).await;
        wins[0] += u32::from(dice[0] > dice[1]);
        wins[1] += u32::from(dice[1] > dice[0]);
    }
    let (best, other) = if wins[0] > wins[1] { (0, 1) } else { (1, 0) };
    let line = |rank, seat: usize| {
        let name = ["Ann", "Bo"][seat];
        json!({"rank": rank, "name": name, "wins": wins[seat]})
    };

    assert_eq!(board(&app).await, json!([line(1, best), line(2, other)]));
    assert_eq!(players[best].get("/api/me/export").await.ok()["highRollWins"], wins[best]);
    players[best].delete("/api/me").await.ok();
    assert_eq!(board(&app).await, json!([line(1, other)]));
    let left = format!("{:?}", app.items(Table("HIGH_ROLL_TABLE")).await);
    assert!(left.contains(&players[other].uid) && !left.contains(&players[best].uid));
}

#[tokio::test]
async fn its_routes_table_and_schedule_are_declared_in_its_code_alone() {
    let app = start().await;

    let document = app.anonymous().get("/openapi.json").await.ok();
    let stack = Stack::parse(&template(), &[]).unwrap();

    assert_eq!(document["paths"][PATH]["post"]["operationId"], "roll");
    assert!(document["paths"]["/matchmaking"].is_null());
    let tables = Vec::from_iter(stack.tables.iter().map(|table| &*table.name));
    assert_eq!(tables, ["HighRollTable", "PlayTable", "PlayersTable", "WalletsTable"]);
    assert!(template().contains("\n  HighRollSweepFunction: # generated\n"));
}

#[test]
fn its_board_is_apart_from_any_of_that_name() {
    let position: Position =
        serde_json::from_value(json!({"score": 1, "tie_break": 0, "uid": "ann"})).unwrap();

    let place = Board::new("high-roll", "easy", Bands::Doubling).place(&position);

    assert_eq!(place.pk, "leaderboard#high-roll:easy#1");
}
