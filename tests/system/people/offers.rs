//! Rematches and other news, across a block.

use super::*;
use crate::{
    memory::game,
    play::table::listed,
    push::{ANN_WINS, drawn_pool, results},
};

#[tokio::test]
async fn a_blocked_players_sudoku_offer_stands_and_lapses_like_one_that_is_ignored() {
    let app = TestApp::start().await;
    let [ann, bo, cy] = cast(&app, ["Ann", "Bo", "Cy"]).await;
    let [hers, his] = play_sudoku(&ann, &bo).await;
    let [_, ignored] = play_sudoku(&ann, &cy).await;
    app.drain().await;
    block(&ann, &bo).await.ok();
    let offer_in = async |chair: &Chair| {
        let view = chair.view().await;
        json!([view["rematch"], view["canRematch"], view["refreshAt"], view["version"]])
    };
    let mut socket = ann.socket().await;

    assert_eq!(his.send("rematch").await.ok(), ignored.send("rematch").await.ok());

    assert_eq!(socket.next("match").await["match"]["matchId"], ignored.id);
    assert_eq!(hers.view().await["rematch"], json!(null));
    hers.send("rematch").await.refused(400, "BLOCKED");
    assert_eq!(his.view().await["rematch"]["requestedBy"], 2);
    assert_eq!(offer_in(&his).await, offer_in(&ignored).await);
    let [only]: [Value; 1] = told(&app, &ann, "rematch_offered").await.try_into().unwrap();
    assert_eq!(only["matchId"], ignored.id);
    app.advance(TimeDelta::minutes(5)).await;
    assert_eq!(offer_in(&his).await, offer_in(&ignored).await);
}

#[tokio::test]
async fn a_blocked_players_offer_on_the_trait_is_in_no_view_list_or_inbox() {
    let app = TestApp::start().await;
    let [ann, bo] = cast(&app, ["Ann", "Bo"]).await;
    let table = play_goofspiel(&[&ann, &bo]).await;
    block(&ann, &bo).await.ok();

    assert_eq!(table.post(1, "rematch").await.ok(), json!({"matchId": null}));

    let offer = json!({"askedBy": [1], "waitingFor": [0], "matchId": null});
    assert_eq!(table.view(1).await["rematch"], offer);
    let hers = [
        table.view(0).await,
        ann.list("/api/play/goofspiel/matches").await.unwrap().remove(0),
        ann.get("/api/me/export").await.ok()["play"]["matches"][0].take(),
    ];
    for view in hers {
        assert_eq!(json!([view["matchId"], view["rematch"]]), json!([table.id, null]));
    }
    assert_eq!(told(&app, &ann, "play_rematch_offered").await.len(), 0);
    table.post(0, "rematch").await.refused(400, "BLOCKED");
}

#[tokio::test]
async fn a_blocked_player_who_offers_and_withdraws_pushes_the_blocker_nothing() {
    let app = TestApp::start().await;
    let [ann, bo] = cast(&app, ["Ann", "Bo"]).await;
    let [_, his] = play_sudoku(&ann, &bo).await;
    let table = play_goofspiel(&[&ann, &bo]).await;
    block(&ann, &bo).await.ok();
    app.drain().await;
    let (mut hers, mut own) = (ann.socket().await, bo.socket().await);

    for (path, kind) in [(his.path(), "match"), (table.path, "play")] {
        let path = format!("{path}/rematch");
        bo.post(&path, json!({})).await.ok();
        assert!(own.next(kind).await["match"]["rematch"].is_object());
        bo.delete(&path).await.ok();
    }

    app.drain().await;
    hers.0.send(r#"{"action": "ping"}"#).await.unwrap();
    assert_eq!(hers.0.receive().await.unwrap()["type"], "pong");
}

#[tokio::test]
async fn an_offer_from_before_the_block_can_be_accepted_by_neither() {
    let app = TestApp::start().await;
    let [ann, bo] = cast(&app, ["Ann", "Bo"]).await;
    let [hers, his] = play_sudoku(&ann, &bo).await;
    let table = play_goofspiel(&[&ann, &bo]).await;
    hers.send("rematch").await.ok();
    table.post(0, "rematch").await.ok();

    let seen = async || json!([his.view().await, table.view(1).await]);
    let before = seen().await;

    block(&ann, &bo).await.ok();

    assert_eq!(seen().await, before);
    assert_eq!(his.send("rematch").await.ok(), json!({"matchId": null}));
    assert_eq!(table.post(1, "rematch").await.ok(), json!({"matchId": null}));

    unblock(&ann, &bo).await.ok();
    assert!(hers.send("rematch").await.ok()["matchId"].is_string());
    assert!(table.post(0, "rematch").await.ok()["matchId"].is_string());
}

#[tokio::test]
async fn a_third_players_yes_cannot_seat_a_blocked_pair() {
    let app = TestApp::start().await;
    let [ann, bo, cy] = cast(&app, ["Ann", "Bo", "Cy"]).await;
    let table =
        Table::of(&[ann.clone(), bo.clone(), cy.clone()], GOOFSPIEL, json!({"seats": 3})).await;
    for bid in 0..3 * 13 {
        table.take_turn(bid % 3).await;
    }
    table.post(0, "rematch").await.ok();
    table.post(1, "rematch").await.ok();
    block(&ann, &bo).await.ok();

    assert_eq!(table.post(2, "rematch").await.ok(), json!({"matchId": null}));

    assert_eq!(table.view(1).await["rematch"]["waitingFor"], json!([0]));
    assert_eq!(table.view(0).await["rematch"]["askedBy"], json!([2]));
    assert_eq!(listed(&cy, GOOFSPIEL, "").await.len(), 1);
}

#[tokio::test]
async fn a_match_under_way_goes_on_with_its_turns_and_its_result() {
    let app = TestApp::start().await;
    let players = cast(&app, ["Ann", "Bo"]).await;
    let table = Table::of(&players, FOUR, json!({"clock": {"perTurnSeconds": 600}})).await;
    block(&players[1], &players[0]).await.ok();

    table.let_seat_0_win().await;

    assert_eq!(told(&app, &players[1], "play_turn").await.len(), 3);
    assert_eq!(told(&app, &players[1], "play_finished").await.len(), 1);
}

#[tokio::test]
async fn a_blocked_partners_deal_calls_nobody() {
    let app = TestApp::start().await;
    for (blocks, calls) in [(false, 1), (true, 0)] {
        let couple = game::Game::couple(&app).await;
        if blocks {
            block(&couple.first, &couple.second).await.ok();
        }

        let dealt = couple.second.post(game::ROOT, json!({})).await.ok();

        assert_eq!(dealt["puzzle"]["currentPlayerId"], couple.first.uid);
        assert_eq!(told(&app, &couple.first, "your_turn").await.len(), calls);
    }
}

#[tokio::test]
async fn blocking_a_host_mutes_their_pools_and_a_hosts_block_keeps_no_result_from_a_member() {
    let app = TestApp::start().await;
    let (office, ann) = drawn_pool(&app).await;

    block(&office.host, &ann).await.ok();
    office.end_on(&[ANN_WINS]).await;
    assert_eq!(results(&app, &ann).await, [2500]);

    block(&ann, &office.host).await.ok();
    office.end_on(&[ANN_WINS, ANN_WINS]).await;
    assert_eq!(results(&app, &ann).await, [2500]);
}
