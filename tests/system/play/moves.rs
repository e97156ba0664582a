use futures::future::join_all;
use serde_json::{Value, json};

use super::{
    probe::{self, PROBE},
    table::{FOUR, GOOFSPIEL, Table, listed},
};
use crate::app::TestApp;

#[tokio::test]
async fn a_match_is_played_to_its_end_and_then_replayed() {
    let app = TestApp::start().await;
    let table = Table::new(&app, FOUR, 2).await;
    let (bo, replay) = (&table.players[1], format!("{}/replay", table.path));
    let start = table.view(1).await;
    assert_eq!(table.view(0).await["legalActions"].as_array().unwrap().len(), 7);
    assert_eq!(start["legalActions"], json!([]));
    assert_eq!(bo.get(&replay).await.ok()["items"], json!([]));

    let end = table.let_seat_0_win().await;

    assert_eq!(
        end["result"],
        json!({"outcomes": ["win", "loss"], "places": [1, 2], "reason": "completion", "eloChanges": null})
    );
    assert_eq!((&end["toAct"], &end["refreshAt"]), (&json!([]), &json!(null)));
    let steps = bo.list(&format!("{replay}?limit=3")).await.unwrap();
    let columns: Vec<_> = steps.iter().map(|step| &step["action"]["column"]).collect();
    assert_eq!(json!(columns), json!([0, 1, 0, 1, 0, 1, 0]));
    assert_eq!((&steps[1]["state"]["last"], &steps[6]["state"]), (&json!([1, 0]), &end["state"]));
    assert_eq!(bo.get(&replay).await.ok()["start"], start["state"]);
}

#[tokio::test]
async fn a_repeat_gets_the_match_and_any_other_action_out_of_turn_a_refusal() {
    let app = TestApp::start().await;
    let table = Table::new(&app, FOUR, 2).await;
    let disc = |column: u8| json!({"column": column});
    table.act(1, 0, disc(0)).await.refused(403, "NOT_YOUR_TURN");
    table.act(0, 1, disc(0)).await.refused(409, "STALE_TURN");
    table.act(0, 0, disc(7)).await.refused(400, "NO_SUCH_COLUMN");

    let end = table.let_seat_0_win().await;

    assert_eq!(table.act(0, 3, disc(0)).await.ok(), end);
    assert_eq!(table.act(0, 0, json!({"column": "0", "colour": "red"})).await.ok(), end);
    table.act(0, 3, disc(1)).await.refused(400, "GAME_NOT_ACTIVE");
    assert_eq!(table.post(0, "resign").await.ok(), end);
}

#[tokio::test]
async fn a_match_is_only_its_players_and_only_under_its_game() {
    let app = TestApp::start().await;
    let table = Table::new(&app, FOUR, 2).await;

    app.guest().await.get(&table.path).await.refused(404, "NOT_FOUND");
    table.players[0].get(&table.path.replace(FOUR, GOOFSPIEL)).await.refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn four_players_who_bid_at_once_and_each_twice_land_once_each_under_faults() {
    let app = TestApp::configured(|options| options.faults = Some(7)).await;
    let mut players = app.guests(4).await;
    players.iter_mut().for_each(|player| player.client = player.retrying());
    let table = Table::of(&players, GOOFSPIEL, json!({"seats": 4, "requestId": "a"})).await;
    let card = |seat: usize, round: usize| (seat + 1) * round % 13 + 1;

    for round in 0..13 {
        let seats = [0, 1, 2, 3, 0, 1, 2, 3];
        let bids = seats.map(|seat| table.act(seat, round, json!({"card": card(seat, round)})));
        for answer in join_all(bids).await {
            assert_eq!(answer.ok()["n"], round + 1);
        }
    }

    let end = table.view(0).await;
    assert_eq!(end["status"], "completed");
    for (nth, round) in end["state"]["rounds"].as_array().unwrap().iter().enumerate() {
        assert_eq!(round["bids"], json!([0, 1, 2, 3].map(|seat| card(seat, nth))));
    }
    assert_eq!(players[0].list(&format!("{}/replay", table.path)).await.unwrap().len(), 52);
}

#[tokio::test]
async fn an_ordinary_action_is_one_read_and_one_write_and_a_read_for_sockets() {
    let app = TestApp::start().await;
    let against_a_bot = Table::of(&app.guests(1).await, FOUR, json!({"bots": 1})).await;
    for table in [Table::new(&app, FOUR, 2).await, against_a_bot] {
        app.drain().await;
        let before = app.meter();

        table.act(0, 0, json!({"column": 3})).await.ok();
        app.drain().await;

        let used = app.meter().since(&before);
        assert_eq!(
            (used.reads, used.writes, used.index_write_units, used.invocations),
            (2, 1, 0.0, 1)
        );
    }
}

#[tokio::test]
async fn a_bot_replies_in_the_answer() {
    let app = TestApp::start().await;
    let table = Table::of(&app.guests(1).await, FOUR, json!({"bots": 1})).await;

    let answer = table.act(0, 0, json!({"column": 3})).await.ok();

    assert_eq!((&answer["toAct"], &answer["log"][1]["seat"]), (&json!([0]), &json!(1)));
    assert_eq!(table.act(0, 0, json!({"column": 3})).await.ok(), answer);
}

#[tokio::test]
async fn an_action_that_carries_data_is_forgiven_or_refused_by_its_field() {
    let app = probe::app().await;
    let table = Table::new(&app, PROBE, 2).await;
    for (action, message) in [
        (json!(null), "`action` is required."),
        (json!({"raise": {}}), "`action.raise.by` is required."),
        (json!({"raise": {"by": 1.5}}), "`action.raise.by` must be a whole number, not 1.5."),
    ] {
        assert_eq!(table.act(0, 0, action).await.refused(400, "INVALID_ARGUMENT"), message);
    }
    let message =
        table.act(0, 0, json!({"say": "a".repeat(33_000)})).await.refused(400, "MATCH_TOO_LARGE");
    assert!(message.contains("32768 bytes"), "{message}");

    let answer = table.act(0, 0, json!({"Raise": {"by": "3"}})).await.ok();

    assert_eq!(answer["state"]["last"], json!({"raise": {"by": 3}}));
}

#[tokio::test]
async fn the_matches_that_wait_for_a_player_are_found_without_their_history() {
    let app = TestApp::start().await;
    let players = app.guests(2).await;
    let (waiting, answered) =
        (Table::of(&players, FOUR, json!({})).await, Table::of(&players, FOUR, json!({})).await);
    answered.drop_discs(&[0]).await;
    let cost = async || {
        app.drain().await;
        let before = app.meter();
        assert_eq!(listed(&players[0], FOUR, "?myTurn=true").await, [waiting.id.as_str()]);
        app.meter().since(&before).read_units
    };
    let at_first = cost().await;

    for _ in 0..10 {
        Table::of(&players, FOUR, json!({})).await.post(0, "resign").await.ok();
    }

    assert_eq!(cost().await, at_first);
    assert_eq!(listed(&players[1], FOUR, "?myTurn=true").await, [answered.id]);
    assert_eq!(listed(&players[1], FOUR, "?limit=5").await.len(), 12);
}

#[tokio::test]
async fn an_answer_and_a_push_that_hold_several_actions_have_the_view_after_each() {
    let app = TestApp::start().await;
    let table = Table::of(&app.guests(2).await, GOOFSPIEL, json!({"seats": 3, "bots": 1})).await;
    let mut socket = table.players[0].socket().await;
    assert_eq!(table.act(0, 0, json!({"card": 1})).await.ok()["steps"], json!([]));
    socket.next("play").await;

    let answer = table.act(1, 0, json!({"card": 2})).await.ok();

    let pushed = socket.next("play").await["match"].take();
    for (seat, shown) in [pushed, answer].into_iter().enumerate() {
        let replay = table.players[seat].get(&format!("{}/replay?after=2", table.path)).await.ok();
        assert_eq!(shown["steps"], replay["items"]);
        assert_eq!(json!([shown["steps"][0]["seat"], shown["steps"][1]["seat"]]), json!([1, 2]));
        assert_eq!(shown["steps"][1]["state"], shown["state"]);
        let polled = table.players[seat].get(&format!("{}?after=2", table.path)).await.ok();
        assert_eq!(polled["steps"], shown["steps"]);
    }
}

#[tokio::test]
async fn a_seat_acts_out_of_turn_only_as_its_game_allows() {
    let app = probe::app().await;
    let settings = json!({"settings": {"takesGuesses": true}});
    let table = Table::of(&app.guests(2).await, PROBE, settings).await;
    let offered = |view: Value| json!([view["legalActions"], view["interruptions"]]);
    assert_eq!(offered(table.view(0).await), json!([["pass", "object"], ["object"]]));
    assert_eq!(offered(table.view(1).await), json!([["object"], ["object"]]));
    let deadline = table.view(0).await["deadline"].take();
    app.skip(chrono::TimeDelta::seconds(30)).await;

    table.act(1, 0, json!("win")).await.refused(403, "NOT_YOUR_TURN");
    for n in [0, 0, 1, 2, 3] {
        table.act(1, n, json!({"guess": "a word"})).await.ok();
    }
    let fifth = table.act(1, 4, json!("object")).await.ok();

    assert_eq!(
        json!([fifth["logLength"], fifth["toAct"], fifth["deadline"]]),
        json!([5, [0], deadline])
    );
    table.act(1, 5, json!("object")).await.refused(400, "TOO_MANY_INTERRUPTIONS");
}
