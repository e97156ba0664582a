//! Teams, choosing seats, and open tables.

use chrono::TimeDelta;
use futures::future::join_all;
use parlor::client::Reply;
use serde_json::{Value, json};

use super::table::{GOOFSPIEL, SPADES, Table, create, join, join_at, listed, of_players};
use crate::app::{Player, TestApp};

async fn put(player: &Player, lobby: &Value, seat: usize, request: Value) -> Reply {
    let (game, id) = (lobby["game"].as_str().unwrap(), lobby["matchId"].as_str().unwrap());
    player.put(&format!("/api/play/{game}/matches/{id}/seats/{seat}"), request).await
}

fn occupant(who: &str) -> Value {
    json!({"occupant": who})
}

async fn tables(player: &Player) -> Vec<Value> {
    player.list(&format!("/api/play/{SPADES}/tables")).await.unwrap()
}

#[tokio::test]
async fn two_friends_with_two_bots_are_partners() {
    let app = TestApp::start().await;
    let lobby = create(&app.guest().await, SPADES, json!({"bots": 2})).await.ok();

    let started = join(&app.guest().await, &lobby).await.ok();

    assert_eq!(json!([started["status"], started["you"]]), json!(["active", 2]));
    assert_eq!(of_players(&started, "isAI"), json!([false, true, false, true]));
    assert_eq!(of_players(&started, "team"), json!([0, 1, 0, 1]));
}

#[tokio::test]
async fn a_hand_of_spades_ends_with_a_place_and_a_message_for_each_team() {
    let app = TestApp::start().await;
    let table = Table::of(&app.guests(4).await, SPADES, json!({"settings": {"hands": 1}})).await;
    let mut view = table.view(0).await;
    while let Some(seat) = view["toAct"][0].as_u64() {
        let is_sure = seat % 2 == 1 && view["logLength"].as_u64() < Some(4);
        view = match is_sure {
            true => table.act(seat as usize, 0, json!({"bid": 1})).await.ok(),
            false => table.take_turn(seat as usize).await,
        };
    }
    app.drain().await;

    assert_eq!(view["result"]["places"], json!([2, 1, 2, 1]));
    assert_eq!(view["result"]["outcomes"], json!(["loss", "win", "loss", "win"]));
    for (seat, message) in [(2, "You lost at Spades."), (3, "Your team won at Spades.")] {
        assert_eq!(table.players[seat].notified("play_finished").await[0]["message"], message);
    }
}

#[tokio::test]
async fn anyone_moves_and_only_the_host_seats_a_bot_or_starts_from_wherever_they_sit() {
    let app = TestApp::start().await;
    let [host, guest] = [app.guest().await, app.guest().await];
    let lobby = create(&host, SPADES, json!({})).await.ok();
    join(&guest, &lobby).await.ok();

    assert_eq!(put(&host, &lobby, 3, occupant("me")).await.ok()["host"], 3);
    assert_eq!(
        of_players(&put(&guest, &lobby, 0, occupant("me")).await.ok(), "seat"),
        json!([0, 3])
    );
    put(&guest, &lobby, 3, occupant("me")).await.refused(409, "SEAT_TAKEN");
    put(&guest, &lobby, 1, occupant("bot")).await.refused(403, "NOT_HOST");
    put(&guest, &lobby, 3, occupant("empty")).await.refused(403, "NOT_HOST");
    put(&host, &lobby, 4, occupant("bot")).await.refused(400, "INVALID_ARGUMENT");
    put(&app.guest().await, &lobby, 1, occupant("me")).await.refused(404, "NOT_FOUND");
    let with_bot = put(&host, &lobby, 1, occupant("bot")).await.ok();
    assert_eq!(put(&host, &lobby, 1, occupant("bot")).await.ok(), with_bot);

    let table = Table::at(SPADES, &lobby["matchId"], vec![guest, host]);
    table.post(0, "start").await.refused(403, "NOT_HOST");
    table.post(1, "start").await.refused(400, "NOT_ENOUGH_PLAYERS");
    let start = format!("{}/start", table.path);
    let started = table.players[1].post(&start, json!({"fillWithBots": true})).await.ok();
    assert_eq!(of_players(&started, "isAI"), json!([false, true, true, false]));
    put(&table.players[1], &lobby, 0, occupant("empty")).await.refused(400, "GAME_NOT_ACTIVE");
}

#[tokio::test]
async fn starting_with_those_who_came_closes_up_the_empty_seats() {
    let app = TestApp::start().await;
    let players = app.guests(2).await;
    let table = Table::of(&players, GOOFSPIEL, json!({"seats": 4})).await;
    put(&players[0], &table.view(0).await, 3, occupant("me")).await.ok();

    for _ in 0..2 {
        let started = table.post(0, "start").await.ok();
        assert_eq!(json!([started["seats"], started["you"]]), json!([2, 1]));
    }
}

#[tokio::test]
async fn a_guest_whom_the_host_removes_is_shown_so_and_stays_out() {
    let app = TestApp::start().await;
    let [host, pest, friend] = [app.guest().await, app.guest().await, app.guest().await];
    let lobby = create(&host, SPADES, json!({"open": true})).await.ok();
    join(&pest, &lobby).await.ok();
    let mut socket = pest.socket().await;
    let removal = json!({"occupant": "empty", "uid": pest.uid});

    put(&host, &lobby, 2, removal.clone()).await.ok();

    let pushed = socket.next("play").await["match"].take();
    assert_eq!(json!([pushed["you"], pushed["code"]]), json!([null, null]));
    join(&pest, &lobby).await.refused(403, "REMOVED_FROM_LOBBY");
    put(&pest, &lobby, 1, occupant("me")).await.refused(403, "REMOVED_FROM_LOBBY");
    assert!(tables(&pest).await.is_empty() && listed(&pest, SPADES, "").await.is_empty());
    join(&friend, &lobby).await.ok();
    for late in [removal, json!({"occupant": "empty", "isAI": true})] {
        let after = put(&host, &lobby, 2, late).await.ok();
        assert_eq!(of_players(&after, "uid"), json!([host.uid, friend.uid]));
    }
}

#[tokio::test]
async fn a_guest_cannot_dodge_removal_by_moving_or_stepping_out() {
    let app = TestApp::start().await;
    let [host, mover, leaver] = [app.guest().await, app.guest().await, app.guest().await];
    let lobby = create(&host, SPADES, json!({})).await.ok();
    for (pest, seat, dodge) in [(&mover, 3, "me"), (&leaver, 2, "empty")] {
        join(pest, &lobby).await.ok();
        put(pest, &lobby, seat, occupant(dodge)).await.ok();

        let after = put(&host, &lobby, 2, json!({"occupant": "empty", "uid": pest.uid})).await.ok();

        assert_eq!(of_players(&after, "uid"), json!([host.uid]));
        join(pest, &lobby).await.refused(403, "REMOVED_FROM_LOBBY");
    }
}

#[tokio::test]
async fn of_a_crowd_after_one_seat_one_gets_it_under_faults() {
    for seed in 0..4 {
        let app = TestApp::configured(|options| options.faults = Some(seed)).await;
        app.faults().enable(false);
        let crowd = app.guests(6).await;
        let lobby = create(&app.guest().await, SPADES, json!({"open": true})).await.ok();
        join_at(&crowd[0], &lobby, 3).await.ok();
        app.faults().enable(true);
        let take = async |(nth, player)| match nth % 2 {
            0 => put(player, &lobby, 1, occupant("me")).await,
            _ => join_at(player, &lobby, 1).await,
        };

        let replies = join_all(crowd.iter().enumerate().map(take)).await;

        app.faults().enable(false);
        let winners: Vec<_> = (0..6).filter(|&nth| replies[nth].status == 200).collect();
        assert_eq!(winners.len(), 1, "seed {seed}");
        for (nth, reply) in replies.into_iter().enumerate() {
            let has_seat = nth == 0 || winners == [nth];
            assert_eq!(listed(&crowd[nth], SPADES, "").await.len(), usize::from(has_seat));
            if winners == [nth] {
                assert_eq!(reply.ok()["you"], 1);
            } else {
                reply.refused(409, "SEAT_TAKEN");
            }
        }
    }
}

#[tokio::test]
async fn two_friends_find_two_strangers_at_an_open_table_which_is_then_off_the_list() {
    let app = TestApp::start().await;
    let players = app.guests(4).await;
    create(&players[0], SPADES, json!({})).await.ok();
    let lobby =
        create(&players[0], SPADES, json!({"open": true, "settings": {"hands": 2}})).await.ok();
    join(&players[1], &lobby).await.ok();

    let [found] = &tables(&players[2]).await[..] else { panic!("one table is open") };
    assert_eq!(json!([found["settings"]["hands"], found["matchId"]]), json!([2, null]));
    assert_eq!(of_players(found, "team"), json!([0, 0]));
    join(&players[2], found).await.ok();
    let started = join(&players[3], found).await.ok();

    assert_eq!(json!([started["status"], started["rated"]]), json!(["active", false]));
    assert!(tables(&players[2]).await.is_empty());
}

#[tokio::test]
async fn a_block_hides_an_open_table_and_closes_its_seats() {
    let app = TestApp::start().await;
    let [host, guest, blocked] = [app.guest().await, app.guest().await, app.guest().await];
    let lobby = create(&host, SPADES, json!({"open": true})).await.ok();
    join(&guest, &lobby).await.ok();

    guest.put(&format!("/api/me/blocks/{}", blocked.uid), json!({})).await.ok();

    assert!(tables(&blocked).await.is_empty());
    join(&blocked, &lobby).await.refused(404, "NOT_FOUND");
    put(&blocked, &lobby, 1, occupant("me")).await.refused(404, "NOT_FOUND");
    assert_eq!(tables(&app.guest().await).await.len(), 1);
}

#[tokio::test]
async fn a_player_hosts_three_open_tables_and_an_expired_one_is_not_listed() {
    let app = TestApp::start().await;
    let host = app.guest().await;
    let open = async || create(&host, SPADES, json!({"open": true})).await;

    let replies = join_all((0..5).map(|_| open())).await;

    assert_eq!(replies.iter().filter(|reply| reply.status == 200).count(), 3);
    open().await.refused(400, "TOO_MANY_MATCHES");
    app.skip(TimeDelta::minutes(30)).await;
    assert!(tables(&host).await.is_empty());
    open().await.ok();
}

#[tokio::test]
async fn a_game_tells_anyone_its_teams_its_default_settings_and_their_shape() {
    let app = TestApp::start().await;

    let game = app.anonymous().get(&format!("/api/play/{SPADES}")).await.ok();

    assert_eq!(json!([game["teams"], game["rankedSeats"]]), json!([[0, 1, 0, 1], [4]]));
    assert_eq!(game["settings"]["target"], 500);
    assert_eq!(game["schemas"]["settings"]["properties"]["hands"]["maximum"], 100);
}
