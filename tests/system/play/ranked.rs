use chrono::TimeDelta;
use serde_json::json;

use super::{
    probe::{self, PROBE},
    table::{FOUR, GOOFSPIEL, Table, board, lose_to_a_bot, search},
};
use crate::app::TestApp;

#[tokio::test]
async fn a_ranked_match_moves_the_ratings_of_its_own_game_once() {
    let app = TestApp::start().await;
    let table =
        Table::ranked([app.named("Ann").await, app.named("Bo").await], FOUR, json!(null)).await;
    let (winner, loser) = (&table.players[0], &table.players[1]);
    assert_eq!(search(winner, FOUR, json!({})).await.ok()["matchId"], table.id);
    assert_eq!(winner.delete(&format!("/api/play/{FOUR}/queue")).await.ok()["matchId"], table.id);

    let end = table.let_seat_0_win().await;
    table.act(0, 3, json!({"column": 0})).await.ok();
    winner.patch("/api/me", json!({"displayName": "Champion"})).await.ok();
    app.advance(TimeDelta::minutes(5)).await;

    assert_eq!((&end["rated"], &end["result"]["eloChanges"]), (&json!(true), &json!([16, -16])));
    let second = &end["players"][1]["displayName"];
    assert_eq!(board(&app, FOUR).await, json!([[1, "Champion", 1016], [2, second, 984]]));
    let rank = loser.get(&format!("/api/play/{FOUR}/rank")).await.ok();
    assert_eq!(
        (&rank["rank"], &rank["total"], &rank["around"][0]["wins"]),
        (&json!(2), &json!(2), &json!(1))
    );
    assert_eq!(board(&app, GOOFSPIEL).await, json!([]));
    assert_eq!(winner.get("/api/me/rank").await.ok()["total"], 0);
    assert_eq!(loser.get(&format!("/api/play/{GOOFSPIEL}/rank")).await.ok()["rank"], json!(null));
}

#[tokio::test]
async fn a_lone_searcher_gets_a_bot_of_their_strength_in_either_seat() {
    let app = TestApp::start().await;
    let (ann, mut seats, mut elo) = (app.guest().await, Vec::new(), 1000);
    let unmatched = search(&ann, FOUR, json!({"waitSeconds": 0, "allowBot": false})).await.ok();
    assert_eq!(unmatched, json!({"matchId": null}));

    for _ in 0..8 {
        let end = lose_to_a_bot(&ann).await;
        let you = end["you"].as_u64().unwrap() as usize;
        let (own, bot) = (&end["players"][you], &end["players"][1 - you]);
        assert_eq!((&own["elo"], &bot["isAI"]), (&json!(elo), &json!(true)));
        assert!(bot["elo"].as_i64().unwrap().abs_diff(elo) <= 50);
        elo += end["result"]["eloChanges"][you].as_i64().unwrap();
        seats.push(you);
    }

    assert!(elo < 900 && seats.contains(&0) && seats.contains(&1), "{elo} {seats:?}");
}

#[tokio::test]
async fn only_the_same_game_with_the_same_settings_is_paired() {
    let app = probe::app().await;
    let (players, slow) = (app.guests(3).await, json!({"days": 1}));
    let wait = |seat: usize, game, settings| {
        search(
            &players[seat],
            game,
            json!({"settings": settings, "waitSeconds": 25, "allowBot": false}),
        )
    };
    let cancel = async |seat: usize, game| {
        players[seat].delete(&format!("/api/play/{game}/queue")).await.ok()
    };

    // One player waits in two games, and is paired in one of them.
    let others = async { tokio::join!(wait(0, FOUR, json!(null)), wait(1, PROBE, json!({}))) };
    let pair = async {
        let pair = tokio::join!(wait(0, PROBE, slow.clone()), wait(2, PROBE, json!({"days": "1"})));
        assert_eq!(
            [cancel(0, FOUR).await, cancel(1, PROBE).await],
            [0; 2].map(|_| json!({"matchId": null}))
        );
        app.skip(TimeDelta::seconds(25)).await;
        pair
    };
    let (others, pair) = tokio::join!(others, pair);

    assert!(pair.0.body["matchId"].is_string() && pair.0.body == pair.1.body);
    assert!(others.0.ok()["matchId"].is_null() && others.1.ok()["matchId"].is_null());
}

#[tokio::test]
async fn a_search_that_holds_no_call_is_picked_and_asked_after() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    let hers = search(&ann, FOUR, json!({"hold": false})).await.ok();
    let again = json!({"searchId": hers["search"]["id"]});
    assert_eq!(search(&ann, FOUR, again.clone()).await.ok(), hers);

    let his = search(&bo, FOUR, json!({"hold": false})).await.ok();

    assert!(hers["matchId"].is_null() && his["matchId"].is_string());
    assert_eq!(search(&ann, FOUR, again).await.ok(), his);
}
