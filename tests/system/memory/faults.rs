//! Memory Flip on an unkind AWS.

use chrono::TimeDelta;
use futures::future::join_all;
use parlor::host::Fault;
use serde_json::json;

use super::game::*;
use crate::app::TestApp;

/// Enough to outlast the SDK's own retries, so that the commit loop meets the failure.
const EVERY_SDK_ATTEMPT: u32 = 4;

#[tokio::test]
async fn writes_that_lose_their_replies_are_recognised() {
    let app = TestApp::start().await;
    let (host, guest) = (app.guest().await, app.guest().await);
    let lose_replies = || {
        app.faults().clear();
        app.faults().arrange(Fault::LostReply, "memory-flip", 0, EVERY_SDK_ATTEMPT);
    };

    lose_replies();
    let code = invite(&host).await;
    assert_eq!(invite(&host).await, code);
    lose_replies();
    assert_eq!(join(&guest, &code).await.ok()["partnerId"], host.uid);
    lose_replies();
    assert_eq!(host.post(ROOT, json!({})).await.ok()["isNewPuzzle"], true);
    lose_replies();
    host.delete("/api/couples/me").await.ok();

    app.faults().clear();
    let game = Game::start(&app, END).await;
    let mut socket = game.second.socket().await;
    for pair in 0..6 {
        lose_replies();
        let mover = if pair % 2 == 0 { &game.first } else { &game.second };
        assert_eq!(play(mover, [2 * pair, 2 * pair + 1], None).await.ok()["matchFound"], true);
        assert_eq!(socket.next("puzzle").await["state"]["puzzle"]["matchedPairs"], pair + 1);
    }
    assert_eq!(game.love_points().await, 60);
}

#[tokio::test]
async fn a_move_is_not_made_again_when_the_partner_answers_it_before_its_reply_arrives() {
    let app = TestApp::start().await;
    let Game { first, second, .. } = Game::start(&app, END).await;
    app.faults().arrange(Fault::LostReply, "memory-flip", 0, 2 * EVERY_SDK_ATTEMPT);

    let (made, ()) = futures::join!(play(&first, MISS, None), async {
        for _ in 0..1000 {
            if state(&second).await["isMyTurn"] == true {
                break;
            }
        }
        play(&second, [0, 1], None).await.ok();
    });

    assert_eq!(made.ok()["playerFlipsRemaining"], 4);
    assert_eq!(state(&first).await["moves"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn an_ending_that_is_cut_off_has_paid_already() {
    let app = TestApp::start().await;
    let game = Game::start(&app, END).await;
    game.miss(5).await;

    app.faults().arrange(Fault::CutOff, "memory-flip", 0, 1);
    assert_ne!(play(&game.second, [0, 1], None).await.status, 200);

    assert_eq!(game.love_points().await, 10);
    assert_eq!(play(&game.second, [0, 1], None).await.ok()["gameCompleted"], true);
    assert_eq!(game.love_points().await, 10);
}

#[tokio::test]
async fn repeated_records_and_overlapping_runs_notify_and_pay_once() {
    let app = TestApp::start().await;
    let game = Game::start(&app, END).await;
    for (fault, function) in [
        (Fault::Repeated, "relay"),
        (Fault::Repeated, "notify"),
        (Fault::OverlappingRun, "timeout-check"),
    ] {
        app.faults().arrange(fault, function, 0, 100);
    }

    game.take_turn([0, 1]).await;
    app.advance(hours(5)).await;
    app.advance(hours(7 * 24)).await;

    assert_eq!(game.notified(&app, "your_turn").await, [1, 1]);
    assert_eq!(game.notified(&app, "puzzle_completed").await, [1, 1]);
    assert_eq!(game.love_points().await, 10);
}

#[tokio::test]
async fn under_random_faults_every_move_and_point_counts_once() {
    let app = TestApp::configured(|options| options.faults = Some(4)).await;
    let games = join_all((0..6).map(|_| Game::start(&app, WAIT))).await;
    let find_pairs = async |game: &Game, pairs: std::ops::Range<u8>| {
        for pair in pairs {
            let mover = if pair % 2 == 0 { &game.first } else { &game.second }.retrying();
            let twins =
                (0..3).map(|_| play(&mover, [2 * pair, 2 * pair + 1], Some(u64::from(pair) + 1)));
            for reply in join_all(twins).await {
                assert_eq!(reply.ok()["matchFound"], true);
            }
        }
    };

    join_all(games.iter().map(|game| find_pairs(game, 0..6))).await;
    app.advance(hours(5) + TimeDelta::minutes(1)).await;
    join_all(games[..3].iter().map(|game| find_pairs(game, 6..8))).await;
    app.advance(hours(7 * 24)).await;
    app.faults().enable(false);
    app.advance(TimeDelta::minutes(1)).await;

    assert!(app.meter().faults_by_kind[&Fault::Conflict] > 0);
    for (game, (moves, points)) in games.iter().zip([[(8, 130); 3], [(6, 60); 3]].concat()) {
        assert_eq!(game.love_points().await, points);
        assert_eq!(state(&game.first).await["moves"].as_array().unwrap().len(), moves);
    }
}
