//! Export, deletion, the console and the audit.

use aws_sdk_dynamodb::types::AttributeValue;
use chrono::TimeDelta;
use parlor_functions::tables::PLAY;
use parlor_platform::store::Item;
use parlor_rules::play::engine::{Match, pack, unpack};
use serde_json::{Value, json};

use super::table::{FOUR, GOOFSPIEL, Table, board, create, search};
use crate::app::TestApp;

/// Ann, who has won a ranked match, and Bo in a second one.
async fn rivals(app: &TestApp) -> Table {
    let players = [app.named("Ann").await, app.named("Bo").await];
    let first = Table::ranked(players.clone(), FOUR, json!({})).await;
    first.drop_discs(&[0, 1]).await;
    first.post(usize::from(first.players[0].uid == players[0].uid), "resign").await.ok();
    app.skip(TimeDelta::seconds(1)).await;
    let second = Table::ranked(players.clone(), FOUR, json!({})).await;
    second.drop_discs(&[0, 1]).await;
    Table { players: players.into(), ..second }
}

async fn findings(app: &TestApp) -> Vec<Value> {
    let found = app.operator().list("/api/admin/audit").await.unwrap();
    found.into_iter().map(|mut finding| finding["problem"].take()).collect()
}

#[tokio::test]
async fn an_export_has_every_match_and_rating() {
    let app = TestApp::start().await;
    let ann = &rivals(&app).await.players[..1];
    Table::of(ann, GOOFSPIEL, json!({"bots": 1})).await.act(0, 0, json!({"card": 4})).await.ok();

    let export = ann[0].get("/api/me/export").await.ok()["play"].take();

    let rating =
        json!([{"game": FOUR, "elo": 1016, "gamesPlayed": 1, "wins": 1, "losses": 0, "draws": 0}]);
    assert_eq!((&export["ratings"], export["matches"].as_array().unwrap().len()), (&rating, 3));
    assert_eq!(export["matches"][0]["log"][1]["action"], json!({"card": 4}));
    let overview = app.operator().get(&format!("/api/admin/users/{}", ann[0].uid)).await.ok();
    assert_eq!(overview["playRatings"], rating);
}

#[tokio::test]
async fn a_deleted_player_forfeits_at_once_and_leaves_no_trace() {
    let app = TestApp::start().await;
    let table = rivals(&app).await;
    let (ann, bo) = (&table.players[0], &table.players[1]);
    let hosted = Table::of(&[ann.clone(), bo.clone()], GOOFSPIEL, json!({"seats": 3})).await;
    let joined = Table::of(&[bo.clone(), ann.clone()], GOOFSPIEL, json!({"seats": 3})).await;

    ann.delete("/api/me").await.ok();
    app.drain().await;

    assert_eq!(board(&app, FOUR).await, json!([[1, "Bo", 1001]]), "with nobody having looked");
    let stored = format!("{:?}", app.items(PLAY).await);
    assert!(!stored.contains(&ann.uid) && !stored.contains("\"Ann\""));
    assert_eq!(table.view(1).await["result"]["reason"], "forfeit");
    assert_eq!(hosted.view(1).await["status"], "abandoned");
    assert_eq!(joined.view(0).await["players"].as_array().unwrap().len(), 1);
    table.post(1, "rematch").await.refused(400, "FAILED_PRECONDITION");
    ann.get(&table.path).await.refused(401, "UNAUTHENTICATED");
    assert_eq!(findings(&app).await, [""; 0]);
}

#[tokio::test]
async fn a_suspended_player_forfeits_and_is_off_the_board_until_it_is_lifted_or_served() {
    let app = TestApp::start().await;
    let table = rivals(&app).await;
    let (ann, operator) = (&table.players[0], app.operator());
    let other_game = Table::of(&table.players, GOOFSPIEL, json!({})).await;
    let suspension = format!("/api/admin/users/{}/suspension", ann.uid);
    let (without_her, with_her) =
        (json!([[1, "Bo", 1001]]), json!([[1, "Bo", 1001], [2, "Ann", 999]]));

    operator.put(&suspension, json!({"reason": "Cheating"})).await.ok();
    app.drain().await;

    assert_eq!(board(&app, FOUR).await, without_her);
    assert_eq!(other_game.view(1).await["result"]["places"], json!([2, 1]));
    create(ann, FOUR, json!({})).await.refused(403, "SUSPENDED");
    search(ann, FOUR, json!({})).await.refused(403, "SUSPENDED");
    table.post(1, "rematch").await.refused(400, "FAILED_PRECONDITION");
    operator.delete(&suspension).await.ok();
    assert_eq!(board(&app, FOUR).await, with_her);

    let until = app.now() + TimeDelta::hours(1);
    operator.put(&suspension, json!({"reason": "Again", "until": until})).await.ok();
    assert_eq!(board(&app, FOUR).await, without_her);
    app.advance(TimeDelta::hours(1)).await;
    assert_eq!(board(&app, FOUR).await, with_her);
    assert_eq!(findings(&app).await, [""; 0]);
}

#[tokio::test]
async fn a_report_leads_an_operator_to_the_match_and_a_new_name_into_it() {
    let app = TestApp::start().await;
    let (table, operator) = (Table::new(&app, GOOFSPIEL, 3).await, app.operator());
    let (rude, path) = (&table.players[2].uid, format!("{}/report", table.path));
    table.post(0, "report").await.refused(400, "INVALID_ARGUMENT");
    table.players[2].post(&path, json!({"uid": rude})).await.refused(400, "INVALID_ARGUMENT");

    table.players[0].post(&path, json!({"uid": rude, "category": "name"})).await.ok();

    let report = &operator.list("/api/admin/reports").await.unwrap()[0];
    assert_eq!((&report["game"], &report["players"][0]["uid"]), (&json!(GOOFSPIEL), &json!(rude)));
    let matches =
        operator.list(&format!("/api/admin/users/{rude}/play/{GOOFSPIEL}")).await.unwrap();
    assert_eq!(matches[0]["matchId"], report["matchId"]);
    operator
        .put(&format!("/api/admin/users/{rude}/name"), json!({"displayName": "Polite"}))
        .await
        .ok();
    assert_eq!(table.view(0).await["players"][2]["displayName"], "Polite");
}

#[tokio::test]
async fn an_operator_is_shown_no_invite_code() {
    let app = TestApp::start().await;
    let lobby = Table::of(&app.guests(1).await, FOUR, json!({})).await;
    let (code, user) = (lobby.view(0).await["code"].take(), &lobby.players[0].uid);

    for path in [
        format!("play/{}", lobby.id),
        format!("users/{user}/play/{FOUR}"),
        format!("users/{user}/export"),
    ] {
        let shown = app.operator().get(&format!("/api/admin/{path}")).await.ok().to_string();
        assert!(shown.contains(&lobby.id) && !shown.contains(code.as_str().unwrap()), "{path}");
    }
}

#[tokio::test]
async fn a_match_counts_once_in_the_statistics_from_its_start() {
    let app = TestApp::start().await;
    let players = app.guests(3).await;
    Table::of(&players, GOOFSPIEL, json!({"seats": 3})).await;
    Table::of(&players, GOOFSPIEL, json!({"seats": 4})).await.post(0, "start").await.ok();
    Table::of(&players, GOOFSPIEL, json!({"seats": 4})).await;
    Table::of(&players[..1], FOUR, json!({"bots": 1})).await;

    app.advance(TimeDelta::hours(1)).await;

    let stats = app.operator().get("/api/admin/stats?days=1").await.ok();
    assert_eq!(
        [&stats["days"][0]["playMatches"], &stats["days"][0]["gamesPlayed"]],
        [3, 3],
        "{stats}"
    );
}

/// Ann's rating is 999.
fn forge_rating(item: &Item) -> Item {
    let text = json!(serde_dynamo::Item::from(item.clone())).to_string();
    let forged = text.replace(r#""elo":{"N":"999"}"#, r#""elo":{"N":"1500"}"#);
    serde_json::from_str::<serde_dynamo::Item>(&forged).unwrap().into()
}

/// Her first match left her at 1016.
fn forge_match(item: &Item) -> Item {
    type Links = (String, Option<String>, Option<[u8; 12]>, u8, Option<String>);
    type RatingStep = (i32, Option<[u32; 5]>, Option<String>);
    let mut body: (Links, Vec<RatingStep>, Option<u8>, Match) =
        unpack(item["body"].as_b().unwrap().as_ref()).unwrap();
    for [elo, ..] in body.1.iter_mut().filter_map(|step| step.1.as_mut()) {
        *elo = if *elo == 1016 { 1500 } else { *elo };
    }
    let mut forged = item.clone();
    forged.insert("body".to_owned(), AttributeValue::B(pack(&body).unwrap().into()));
    forged
}

#[tokio::test]
async fn the_audit_finds_a_rating_that_its_matches_do_not_give() {
    let app = TestApp::start().await;
    rivals(&app).await.post(0, "resign").await.ok();
    let honest = app.items(PLAY).await;
    assert_eq!(findings(&app).await, [""; 0]);

    for (kind, forge, problem) in [
        (
            "playRating",
            forge_rating as fn(&Item) -> Item,
            "It is 1500 after 2 games (1 won, 1 lost, 0 drawn), which is not what",
        ),
        (
            "playMatch",
            forge_match,
            "left 1500 after 1 games (1 won, 0 lost, 0 drawn), which does not follow",
        ),
    ] {
        let of_kind = honest.iter().filter(|item| item["kind"] == AttributeValue::S(kind.into()));
        app.host.load("PlayTable", of_kind.map(forge).collect()).await.unwrap();

        let found = findings(&app).await;

        assert!(found.iter().any(|it| it.as_str().unwrap().contains(problem)), "{found:?}");
        app.host.load("PlayTable", honest.clone()).await.unwrap();
    }
}
