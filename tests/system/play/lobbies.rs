use chrono::TimeDelta;
use futures::future::join_all;
use serde_json::json;

use super::{
    probe::{self, MODULE, PROBE},
    table::{FOUR, GOOFSPIEL, Table, create, join, listed, search},
};
use crate::app::TestApp;

#[tokio::test]
async fn an_app_lists_its_own_games_and_serves_their_modules() {
    let app = probe::app().await;
    let visitor = app.anonymous();

    let games = visitor.get("/api/play").await.ok();
    let config = visitor.get("/app/config.json").await.ok();
    let module = reqwest::get(format!("{}/app/games/probe.js", app.host.url())).await.unwrap();

    let clock = json!({"perTurnSeconds": 60});
    assert_eq!(
        games["items"],
        json!([
            {"game": PROBE, "name": "Probe", "minSeats": 2, "maxSeats": 8, "teams": null, "ranked": true, "rankedSeats": [2, 3, 4, 5, 6, 7, 8], "clock": clock},
            {"game": FOUR, "name": "Four in a Row", "minSeats": 2, "maxSeats": 2, "teams": null, "ranked": true, "rankedSeats": [2], "clock": clock},
        ])
    );
    assert_eq!(
        config["play"][0],
        json!({"game": PROBE, "name": "Probe", "module": "/app/games/probe.js"})
    );
    assert_eq!(module.text().await.unwrap(), MODULE);
    create(&app.guest().await, GOOFSPIEL, json!({})).await.refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn of_a_crowd_with_one_link_just_enough_get_a_seat() {
    let app = probe::app().await;
    let (host, crowd) = (app.guest().await, app.guests(10).await);
    let lobby = create(&host, PROBE, json!({"seats": 8})).await.ok();
    let link = json!({"code": lobby["inviteUrl"]});
    assert_eq!((&lobby["status"], &lobby["state"]), (&json!("lobby"), &json!(null)));

    let joins =
        crowd.iter().map(async |guest| guest.retrying().post("/api/play/join", link.clone()).await);
    let replies = join_all(joins).await;

    assert_eq!(replies.iter().filter(|it| it.code() == Some("LOBBY_FULL")).count(), 3);
    for (guest, reply) in crowd.iter().zip(replies).filter(|(_, reply)| reply.status == 200) {
        let again = join(guest, &lobby).await.ok();
        assert_eq!((&again["status"], &again["you"]), (&json!("active"), &reply.body["you"]));
        assert_eq!(listed(guest, PROBE, "").await, [lobby["matchId"].as_str().unwrap()]);
    }
}

#[tokio::test]
async fn the_host_starts_with_those_who_came_and_the_bots() {
    let app = TestApp::start().await;
    let table = Table::of(&app.guests(2).await, GOOFSPIEL, json!({"seats": 4, "bots": 1})).await;
    table.act(0, 0, json!({"card": 1})).await.refused(400, "GAME_NOT_ACTIVE");
    table.post(1, "start").await.refused(403, "NOT_HOST");

    let started = table.post(0, "start").await.ok();

    assert_eq!((&started["seats"], &started["toAct"]), (&json!(3), &json!([0, 1])));
    assert_eq!((&started["players"][2]["isAI"], &started["code"]), (&json!(true), &json!(null)));
    assert_eq!(table.post(0, "start").await.ok(), started);
    let alone = Table::of(&table.players[..1], GOOFSPIEL, json!({})).await;
    alone.post(0, "start").await.refused(400, "NOT_ENOUGH_PLAYERS");
}

#[tokio::test]
async fn a_guest_who_leaves_frees_a_seat_and_a_host_who_leaves_closes_the_lobby() {
    let app = TestApp::start().await;
    let table = Table::of(&app.guests(3).await, GOOFSPIEL, json!({"seats": 4})).await;
    let lobby = table.view(0).await;

    assert_eq!(table.post(1, "resign").await.ok()["you"], json!(null));
    assert_eq!(table.view(2).await["you"], 1);
    assert_eq!(listed(&table.players[1], GOOFSPIEL, "").await, [""; 0]);
    let preview = format!("/api/play/invites/{}", lobby["code"].as_str().unwrap());
    let invite = table.players[1].get(&preview).await.ok();
    assert_eq!((&invite["joined"], &invite["isOpen"]), (&json!(2), &json!(true)));

    assert_eq!(table.post(0, "resign").await.ok()["status"], "abandoned");
    join(&table.players[1], &lobby).await.refused(404, "NOT_FOUND");
    assert_eq!(listed(&table.players[2], GOOFSPIEL, "?unfinished=true").await, [""; 0]);
}

#[tokio::test]
async fn a_lobby_waits_half_an_hour_or_as_long_as_a_turn() {
    let app = TestApp::start().await;
    let (host, guest) = (app.guest().await, app.guest().await);
    let fast = create(&host, FOUR, json!({})).await.ok();
    let slow = create(&host, FOUR, json!({"clock": {"perTurnSeconds": 86_400}})).await.ok();

    app.skip(TimeDelta::minutes(30)).await;

    join(&guest, &fast).await.refused(404, "NOT_FOUND");
    assert_eq!(join(&guest, &slow).await.ok()["status"], "active");
    assert_eq!(Table::at(FOUR, &fast["matchId"], vec![host]).view(0).await["status"], "abandoned");
}

#[tokio::test]
async fn wrong_codes_are_limited() {
    let app = TestApp::start().await;
    let (guesser, wrong) = (app.guest().await, json!({"code": "AAAAAA"}));
    for _ in 0..10 {
        join(&guesser, &wrong).await.refused(404, "NOT_FOUND");
    }
    guesser.get("/api/play/invites/AAAAAA").await.refused(429, "RESOURCE_EXHAUSTED");
}

#[tokio::test]
async fn a_request_id_makes_one_match_however_often_it_is_sent() {
    let app = TestApp::start().await;
    let (ann, bo, request) =
        (app.guest().await, app.guest().await, json!({"bots": 1, "requestId": "a"}));

    let copies =
        join_all([&ann, &ann, &ann, &bo].map(|it| create(it, FOUR, request.clone()))).await;

    let ids: Vec<_> = copies.into_iter().map(|it| it.ok()["matchId"].take()).collect();
    assert!(ids[0] == ids[1] && ids[0] == ids[2] && ids[0] != ids[3]);
    assert_eq!(listed(&ann, FOUR, "").await.len(), 1);
}

#[tokio::test]
async fn a_player_has_at_most_fifty_unfinished_matches_of_a_game() {
    let app = TestApp::start().await;
    let (ann, mut tables) = ([app.guest().await], Vec::new());
    for _ in 0..50 {
        tables.push(Table::of(&ann, FOUR, json!({})).await);
    }
    create(&ann[0], FOUR, json!({})).await.refused(400, "TOO_MANY_MATCHES");
    assert_eq!(
        listed(&ann[0], FOUR, "?unfinished=true&limit=7").await,
        listed(&ann[0], FOUR, "").await
    );

    tables[0].post(0, "resign").await.ok();
    create(&ann[0], FOUR, json!({})).await.ok();
}

#[tokio::test]
async fn a_bad_order_is_refused_by_the_name_of_its_field() {
    let app = probe::app().await;
    let ann = app.guest().await;
    for (request, field) in [
        (json!({"seats": 9}), "`seats` must be from 2 to 8"),
        (json!({"seats": -1}), "`seats`"),
        (json!({"bots": i64::MAX}), "`seats` must be from 2 to 8"),
        (json!({"seats": 2, "bots": 2}), "`bots`"),
        (
            json!({"clock": {"perTurnSeconds": 9}}),
            "`clock.perTurnSeconds` must be from 10 to 604800",
        ),
        (json!({"clock": {"perTurnSeconds": 10, "bankSeconds": 10}}), "`clock`"),
        (json!({"clock": {}}), "`clock`"),
        (json!({"settings": {"days": "many"}}), "`settings.days` must be a whole number"),
    ] {
        let message = create(&ann, PROBE, request).await.refused(400, "INVALID_ARGUMENT");
        assert!(message.starts_with(field), "{message}");
    }
    create(&ann, PROBE, json!({"settings": {"days": 8}})).await.refused(400, "TOO_SLOW");
    search(&ann, PROBE, json!({"settings": {"isFriendly": true}})).await.refused(400, "NOT_RANKED");
    assert_eq!(listed(&ann, PROBE, "").await, [""; 0]);
}

#[tokio::test]
async fn a_game_that_is_switched_off_finishes_its_matches_and_takes_no_new_one() {
    let mut app = TestApp::start().await;
    let mut table = Table::new(&app, FOUR, 2).await;
    let lobby = create(&table.players[0], FOUR, json!({})).await.ok();
    app.options.parameters = vec![("Games".into(), GOOFSPIEL.into())];
    let app = app.restart().await;
    table.players = table.players.iter().map(|player| app.rejoin(player)).collect();
    let bo = &table.players[1];

    assert_eq!(table.let_seat_0_win().await["status"], "completed");

    let refusals = [
        create(bo, FOUR, json!({})).await,
        join(bo, &lobby).await,
        search(bo, FOUR, json!({})).await,
        table.post(1, "rematch").await,
    ];
    refusals.iter().for_each(|reply| drop(reply.refused(400, "GAME_SWITCHED_OFF")));
    assert_eq!(bo.list("/api/play").await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_lobby_that_closed_unplayed_is_gone_after_thirty_days_and_a_played_match_stays() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    let played = Table::of(&[ann.clone(), bo.clone()], FOUR, json!({})).await;
    played.let_seat_0_win().await;
    let closed = Table::of(&[ann.clone(), bo.clone()], GOOFSPIEL, json!({"seats": 3})).await;
    closed.post(0, "resign").await.ok();
    create(&ann, GOOFSPIEL, json!({})).await.ok();
    app.advance(TimeDelta::days(29)).await;
    assert_eq!(listed(&ann, GOOFSPIEL, "").await.len(), 2);

    app.advance(TimeDelta::days(2)).await;

    ann.get(&closed.path).await.refused(404, "NOT_FOUND");
    assert_eq!(listed(&bo, FOUR, "").await, [played.id]);
    let items = app.items(parlor_functions::tables::PLAY).await;
    assert!(!format!("{items:?}").contains(GOOFSPIEL), "{items:?}");
}

#[tokio::test]
async fn an_invite_and_its_match_have_the_names_of_today() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.named("Ann").await, app.named("Bo").await);
    let lobby = create(&ann, GOOFSPIEL, json!({"seats": 3})).await.ok();
    let invite = format!("/api/play/invites/{}", lobby["code"].as_str().unwrap());

    let by_operator = format!("/api/admin/users/{}/name", ann.uid);
    app.operator().put(&by_operator, json!({"displayName": "Polite"})).await.ok();
    assert_eq!(bo.get(&invite).await.ok()["host"], "Polite");
    ann.patch("/api/me", json!({"displayName": "Anna"})).await.ok();
    assert_eq!(bo.get(&invite).await.ok()["host"], "Anna");
    assert_eq!(join(&bo, &lobby).await.ok()["players"][0]["displayName"], "Anna");

    bo.patch("/api/me", json!({"displayName": "Bob"})).await.ok();
    let started = Table::at(GOOFSPIEL, &lobby["matchId"], vec![ann]).post(0, "start").await.ok();
    assert_eq!(started["players"][1]["displayName"], "Bob");
}
