//! Who gets a table with whom.

use std::collections::BTreeSet;

use futures::future::join_all;

use super::*;
use crate::people::block;

/// Each starts a search, a millisecond after the one before, and none finds a table.
async fn line_up(app: &TestApp, players: &[Player], request: &Value) -> Vec<Value> {
    let mut searches = Vec::new();
    for player in players {
        let started = search(player, RACE, request.clone()).await.ok();
        assert!(started["search"].is_object(), "{started}");
        searches.push(started);
        app.skip(TimeDelta::milliseconds(1)).await;
    }
    searches
}

async fn view(player: &Player, found: &Value) -> Value {
    Table::at(RACE, &found["matchId"], vec![player.clone()]).view(0).await
}

/// Asserts that the match that was `found` is of exactly these people.
async fn assert_seats(found: &Value, people: &[&Player]) {
    let seated = BTreeSet::from_iter(uids(&view(people[0], found).await));
    assert_eq!(seated, people.iter().map(|player| player.uid.clone()).collect());
}

#[tokio::test]
async fn strangers_meet_when_the_last_of_them_arrives_at_any_size_of_table() {
    let app = race::app().await;
    for seats in [3, 4, 8] {
        let players = app.guests(seats).await;
        let request = people_only(seats);
        let searches = line_up(&app, &players[1..], &request).await;

        let found = search(&players[0], RACE, request.clone()).await.ok();

        assert_seats(&found, &Vec::from_iter(&players)).await;
        assert_eq!(view(&players[0], &found).await["rated"], true);
        for (player, earlier) in players[1..].iter().zip(&searches) {
            assert_eq!(ask(player, &request, earlier).await, found);
        }
    }
}

#[tokio::test]
async fn each_size_has_its_own_queue_and_the_smallest_is_the_default() {
    let app = race::app().await;
    let players = app.guests(6).await;
    line_up(&app, &players[..2], &people_only(3)).await;
    line_up(&app, &players[2..4], &people_only(4)).await;
    line_up(&app, &players[4..5], &people_only(2)).await;

    let found = search(&players[5], RACE, json!({"hold": false})).await.ok();

    assert_seats(&found, &[&players[4], &players[5]]).await;
    for request in [people_only(0), people_only(9), in_teams(2, &[0, 1]), in_teams(4, &[0])] {
        search(&players[0], RACE, request).await.refused(400, "NOT_RANKED");
    }
}

#[tokio::test]
async fn everyone_at_a_table_is_within_everyone_elses_window() {
    let app = race::app().await;
    let low = rated(&app, RACE, 850).await;
    let high = rated(&app, RACE, 1150).await;
    let middle = app.guest().await;
    let request = people_only(3);
    let searches = line_up(&app, &[low.clone(), high.clone(), middle.clone()], &request).await;

    app.skip(TimeDelta::seconds(9)).await;
    assert!(ask(&middle, &request, &searches[2]).await["search"].is_object());
    app.skip(TimeDelta::seconds(1)).await;

    assert_seats(&ask(&middle, &request, &searches[2]).await, &[&low, &high, &middle]).await;
}

#[tokio::test]
async fn a_block_between_two_others_keeps_them_apart_and_holds_up_nobody() {
    let app = race::app().await;
    let players = app.guests(5).await;
    for other in &players[1..3] {
        block(&players[0], other).await.ok();
    }
    line_up(&app, &players[..4], &people_only(4)).await;

    let found = search(&players[4], RACE, people_only(4)).await.ok();

    assert_seats(&found, &Vec::from_iter(&players[1..])).await;
}

#[tokio::test]
async fn those_who_allow_bots_share_one_table_and_whoever_refused_them_waits_on() {
    let app = race::app().await;
    let [ann, bo, cy] = [app.guest().await, app.guest().await, app.guest().await];
    let hasty = json!({"seats": 4, "hold": false});
    let hers = search(&ann, RACE, hasty.clone()).await.ok();
    search(&bo, RACE, with(hasty.clone(), json!({"waitSeconds": 25}))).await.ok();
    let refusal = search(&cy, RACE, people_only(4)).await.ok();

    app.skip(TimeDelta::seconds(5)).await;
    let found = ask(&ann, &hasty, &hers).await;

    assert_seats(&found, &[&ann, &bo]).await;
    let table = view(&ann, &found).await;
    assert_eq!(json!([table["seats"], table["rated"]]), json!([4, true]));
    assert!(ask(&cy, &hasty, &refusal).await["search"].is_object());
    app.skip(TimeDelta::seconds(20)).await;
    assert_eq!(ask(&cy, &hasty, &refusal).await, json!({"matchId": null}));
}

#[tokio::test]
async fn waits_that_end_together_end_at_one_table() {
    let app = race::app().await;
    let players = app.guests(3).await;
    let request = json!({"seats": 4, "hold": false});
    let searches = line_up(&app, &players, &request).await;

    // The sweep runs too, and must leave their tickets in the queue.
    app.advance(TimeDelta::seconds(7)).await;
    let asks = players.iter().zip(&searches).map(|(player, it)| ask(player, &request, it));
    let found = join_all(asks).await;

    assert_eq!(found, vec![found[0].clone(); 3]);
    assert_seats(&found[0], &Vec::from_iter(&players)).await;
}

#[tokio::test]
async fn bots_fill_the_seats_of_those_who_cancelled_are_blocked_or_have_changed_their_minds() {
    let app = race::app().await;
    let players = app.guests(5).await;
    let request = json!({"seats": 8, "hold": false});
    line_up(&app, &players[1..], &request).await;
    players[1].delete(&format!("/api/play/{RACE}/queue")).await.ok();
    block(&players[2], &players[0]).await.ok();
    search(&players[3], RACE, people_only(8)).await.ok();

    let found = search(&players[0], RACE, json!({"seats": 8, "waitSeconds": 0})).await.ok();

    assert_seats(&found, &[&players[0], &players[4]]).await;
}

#[tokio::test]
async fn friends_who_search_together_are_partners_only_by_chance() {
    let app = race::app().await;
    let players = app.guests(4).await;
    let mut partners = BTreeSet::new();
    for _ in 0..16 {
        let table = sit_down(&players, &in_teams(4, &[0, 1])).await;
        let seat = table.players.iter().position(|it| it.uid == players[0].uid).unwrap();
        partners.insert(table.players[(seat + 2) % 4].uid.clone());
        finish(&table, 0, &[0; 4]).await;
    }

    assert_eq!(partners.len(), 3);
}

#[tokio::test]
async fn whoever_resigned_can_search_again_and_whoever_is_away_gets_their_match_back() {
    let app = race::app().await;
    let table = sit_down(&app.guests(4).await, &people_only(4)).await;
    let [away, resigned, ..] = &table.players[..] else { unreachable!() };
    let cancel = async |player: &Player| {
        player.delete(&format!("/api/play/{RACE}/queue")).await.ok()["matchId"].take()
    };
    go_round(&table).await;
    table.post(1, "resign").await.ok();
    app.skip(TimeDelta::seconds(60)).await;

    assert_eq!(json!([cancel(away).await, cancel(resigned).await]), json!([table.id, null]));
    assert_eq!(search(away, RACE, people_only(4)).await.ok()["matchId"], table.id);
    assert!(search(resigned, RACE, people_only(4)).await.ok()["search"].is_object());
    let view = table.view(0).await;
    assert_eq!(json!([view["status"], view["players"][0]["isAway"]]), json!(["active", true]));
}

#[tokio::test]
async fn someone_who_keeps_leaving_tables_unplayed_waits_though_those_matches_go_on() {
    let app = race::app().await;
    let dodger = app.guest().await;
    for _ in 0..3 {
        let players = [app.guests(2).await, vec![dodger.clone()]].concat();
        let table = sit_down(&players, &people_only(3)).await;
        let path = format!("{}/resign", table.path);
        let told = dodger.get(&path).await.ok();
        let told = json!([told["endsMatch"], told["isNoShow"], told["eloChange"]]);
        assert_eq!(told, json!([false, true, null]));
        dodger.post(&path, json!({})).await.ok();
    }

    search(&dodger, RACE, people_only(3)).await.refused(429, "NO_SHOW_WAIT");
    // The last of those matches has ended by then, and is not counted again.
    app.skip(TimeDelta::seconds(120)).await;
    search(&dodger, RACE, people_only(3)).await.ok();
    let export = dodger.get("/api/me/export").await.ok();
    assert_eq!(export["noShows"].as_array().unwrap().len(), 3);
}
