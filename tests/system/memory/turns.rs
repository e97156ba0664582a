//! Turns, pairs and flips.

use serde_json::{Value, json};

use super::game::*;
use crate::app::TestApp;

fn flips(state: &Value) -> [&Value; 2] {
    [&state["puzzle"]["player1FlipsRemaining"], &state["puzzle"]["player2FlipsRemaining"]]
}

#[tokio::test]
async fn the_turn_passes_after_a_match_and_after_a_miss_and_pairs_go_to_their_finder() {
    let app = TestApp::start().await;
    let game = Game::start(&app, END).await;
    let Game { first, second, .. } = &game;
    play(second, [0, 1], None).await.refused(403, "NOT_YOUR_TURN");

    let found = play(first, [0, 1], None).await.ok();
    assert_eq!([&found["matchFound"], &found["turnAdvanced"]], [true, true]);
    assert_eq!(found["nextPlayerId"], second.uid);
    assert_eq!([&found["playerFlipsRemaining"], &found["partnerFlipsRemaining"]], [4, 6]);
    play(first, [2, 3], None).await.refused(403, "NOT_YOUR_TURN");

    let missed = play(second, [2, 4], None).await.ok();
    assert_eq!([&missed["matchFound"], &missed["turnAdvanced"]], [false, true]);
    assert_eq!(missed["nextPlayerId"], first.uid);

    play(first, [2, 3], None).await.ok();
    play(second, [4, 5], None).await.ok();
    let Value::Object(state) = state(first).await else { panic!("a state is an object") };
    let puzzle = &state["puzzle"];
    assert_eq!(
        [&puzzle["player1Pairs"], &puzzle["player2Pairs"], &puzzle["matchedPairs"]],
        [2, 1, 3]
    );
    let finders = [0, 3, 4, 6].map(|card| puzzle["cards"][card]["matchedBy"].as_str());
    assert_eq!(finders, [Some(&*first.uid), Some(&first.uid), Some(&second.uid), None]);
    assert_eq!([&puzzle["turnNumber"], &state["version"]], [5, 5]);
    assert_eq!(
        state["moves"][1],
        json!({
            "turnNumber": 2, "playerId": second.uid, "card1Id": "card_2", "card2Id": "card_4",
            "card1Position": 2, "card2Position": 4, "matchFound": false, "pairId": null,
            "flipsRemainingAfter": 4, "createdAt": app.now(),
        })
    );
}

#[tokio::test]
async fn flips_run_down_and_come_back_five_hours_after_each_players_last() {
    let app = TestApp::start().await;
    let game = Game::start(&app, WAIT).await;
    assert_eq!(flips(&state(&game.first).await), [6, 6]);

    for expected in [[4, 6], [4, 4], [2, 4], [2, 2], [0, 2], [0, 0]] {
        app.skip(hours(1)).await;
        assert_eq!(flips(&game.take_turn(MISS).await), expected);
    }
    assert_eq!(state(&game.first).await["timeUntilFlipReset"], 4 * 3600);
    assert_eq!(state(&game.second).await["timeUntilFlipReset"], 5 * 3600);

    let second = chrono::TimeDelta::seconds(1);
    app.skip(hours(4) - second).await;
    assert_eq!(flips(&state(&game.first).await), [0, 0]);
    app.skip(second).await;
    let recharged = state(&game.first).await;
    assert_eq!(flips(&recharged), [6, 0]);
    assert_eq!(recharged["timeUntilFlipReset"], Value::Null);
    assert_eq!(time(&recharged["refreshAt"]), app.now() + hours(1));
    app.skip(hours(1)).await;
    assert_eq!(flips(&state(&game.first).await), [6, 6]);
}

#[tokio::test]
async fn a_match_can_keep_the_turn_and_a_partner_without_flips_is_passed_over() {
    let app = TestApp::start().await;
    let keeps = parlor_memory::rules::Options { match_keeps_turn: true, ..END };
    let Game { first, second, .. } = Game::start(&app, keeps).await;

    assert_eq!(play(&first, [0, 1], None).await.ok()["turnAdvanced"], false);
    assert_eq!(play(&first, [2, 3], None).await.ok()["turnAdvanced"], false);
    assert_eq!(play(&first, [4, 5], None).await.ok()["turnAdvanced"], true);

    let missed = play(&second, MISS, None).await.ok();
    assert_eq!(missed["turnAdvanced"], false);
    assert_eq!(missed["nextPlayerId"], second.uid);
}

#[tokio::test]
async fn each_partner_is_pushed_their_own_view_and_the_next_player_is_notified() {
    let app = TestApp::start().await;
    let game = Game::couple(&app).await;
    let mut sockets =
        [(&game.first, game.first.socket().await), (&game.second, game.second.socket().await)];
    let mut both_are_pushed = async |version: u32| {
        for (player, socket) in &mut sockets {
            let pushed = socket.next("puzzle").await["state"].take();
            assert_eq!(pushed["version"], version);
            assert_eq!(pushed, state(player).await);
        }
    };

    game.second.post(ROOT, json!({})).await.ok();
    both_are_pushed(1).await;
    flip(&game.first, 3).await.ok();
    both_are_pushed(2).await;
    play(&game.first, [3, 4], None).await.ok();
    both_are_pushed(3).await;
    assert_eq!(game.notified(&app, "your_turn").await, [1, 1]);
    app.advance(hours(5)).await;
    both_are_pushed(4).await;

    assert_eq!(game.second.notified("your_turn").await[0]["puzzleId"], TODAY);
}
