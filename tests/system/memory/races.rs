//! Requests that are repeated, or that arrive together.

use chrono::TimeDelta;
use futures::{future::join_all, join};
use serde_json::{Value, json};

use super::game::{self, *};
use crate::app::TestApp;

#[tokio::test]
async fn partners_creating_at_once_get_one_puzzle() {
    let app = TestApp::start().await;
    let Game { first, second, .. } = Game::couple(&app).await;

    let requests = [(&first, "end"), (&second, "wait")].repeat(4);
    let starts =
        requests.iter().map(|(player, option)| player.post(ROOT, json!({"whenBothOut": option})));
    let started: Vec<Value> = join_all(starts).await.into_iter().map(|reply| reply.ok()).collect();

    assert_eq!(started.iter().filter(|reply| reply["isNewPuzzle"] == true).count(), 1);
    assert!(started.iter().all(|reply| reply["puzzle"] == started[0]["puzzle"]));
    assert_eq!(first.list(ROOT).await.unwrap().len(), 1);
}

#[tokio::test]
async fn people_using_one_invite_at_once_make_one_couple() {
    let app = TestApp::start().await;
    let (host, guests) = (app.guest().await, app.guests(6).await);
    let code = invite(&host).await;

    let replies = join_all(guests.iter().map(|guest| game::join(guest, &code))).await;

    let partner = host.get("/api/couples/me").await.ok()["partnerId"].take();
    assert_eq!(replies.iter().filter(|reply| reply.status == 200).count(), 1);
    for (guest, reply) in guests.iter().zip(replies).filter(|(guest, _)| partner != guest.uid) {
        reply.refused(404, "INVALID_CODE");
        guest.get("/api/couples/me").await.refused(404, "NO_COUPLE");
    }
}

#[tokio::test]
async fn two_who_join_each_other_at_once_make_one_couple() {
    let app = TestApp::start().await;
    let (ann, bob) = (app.guest().await, app.guest().await);
    let (anns, bobs) = (invite(&ann).await, invite(&bob).await);

    let (one, other) = join!(game::join(&ann, &bobs), game::join(&bob, &anns));

    let (won, lost) = if one.status == 200 { (one, other) } else { (other, one) };
    lost.refused(409, "ALREADY_IN_COUPLE");
    for player in [ann, bob] {
        assert_eq!(player.get("/api/couples/me").await.ok()["coupleId"], won.body["coupleId"]);
    }
}

#[tokio::test]
async fn a_move_sent_ten_times_at_once_applies_once() {
    let app = TestApp::start().await;
    let game = Game::start(&app, END).await;

    for turn in 1..=6 {
        let mover = if turn % 2 == 1 { &game.first } else { &game.second };
        let (cards, number) = ([2 * turn, 2 * turn + 1], (turn > 3).then_some(turn.into()));
        let replies = join_all((0..10).map(|_| play(mover, cards, number))).await;

        let outcomes: Vec<Value> = replies.into_iter().map(|reply| reply.ok()).collect();
        assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
        assert_eq!(state(mover).await["moves"].as_array().unwrap().len(), usize::from(turn));
    }
    assert_eq!(game.love_points().await, 60);
}

#[tokio::test]
async fn of_different_moves_or_flips_sent_at_once_only_one_counts() {
    let app = TestApp::start().await;
    let Game { first, second, .. } = Game::start(&app, END).await;

    let moves = join_all((0..8).map(|pair| play(&first, [2 * pair, 2 * pair + 1], None))).await;
    let flips = join_all((0..16).map(|card| flip(&second, card))).await;

    assert_eq!(moves.iter().filter(|reply| reply.status == 200).count(), 1);
    assert_eq!(moves.iter().filter(|reply| reply.code() == Some("NOT_YOUR_TURN")).count(), 7);
    assert_eq!(flips.iter().filter(|reply| reply.status == 200).count(), 1);
    assert_eq!(flips.iter().filter(|reply| reply.status == 400).count(), 15);
}

#[tokio::test]
async fn a_move_that_races_the_timeout_has_one_outcome() {
    let app = TestApp::start().await;
    let mut games = Vec::new();
    for _ in 0..12 {
        games.push(Game::start(&app, END).await);
    }
    app.skip(hours(5) - TimeDelta::seconds(1)).await;
    let try_move = async |game: &Game| play(&game.first, [0, 1], Some(1)).await;

    // The first is certainly in time and the last certainly late. The deadline passes among the rest.
    let mut replies = vec![try_move(&games[0]).await];
    let (racing, ()) = join!(join_all(games[1..11].iter().map(try_move)), async {
        state(&games[1].second).await;
        app.advance(TimeDelta::seconds(1)).await;
    });
    replies.extend(racing);
    replies.push(try_move(&games[11]).await);

    assert_eq!([replies[0].status, replies[11].status], [200, 403]);
    for (game, reply) in games.iter().zip(replies) {
        let moved = reply.status == 200;
        if !moved {
            reply.refused(403, "TURN_EXPIRED");
        }
        let state = state(&game.second).await;
        assert_eq!((&state["puzzle"]["turnNumber"], &state["isMyTurn"]), (&json!(2), &json!(true)));
        assert_eq!(state["puzzle"]["player1Pairs"], u8::from(moved));
        assert_eq!(state["puzzle"]["player1FlipsRemaining"], if moved { 4 } else { 6 });
        assert_eq!(try_move(game).await.status, reply.status);
        assert_eq!(game.notified(&app, "your_turn").await, [0, 1]);
    }
}

#[tokio::test]
async fn a_retry_with_or_without_its_turn_number_gets_the_first_outcome() {
    let app = TestApp::start().await;
    let Game { first, second, .. } = Game::start(&app, END).await;
    let mut outcome = play(&first, [0, 2], None).await.ok();

    assert_eq!(play(&first, [0, 2], None).await.ok(), outcome);
    assert_eq!(play(&first, [0, 2], Some(1)).await.ok(), outcome);
    play(&first, [0, 3], Some(1)).await.refused(409, "STALE_TURN");
    play(&second, [0, 2], Some(1)).await.refused(409, "STALE_TURN");

    play(&second, [4, 5], None).await.ok();
    let before = state(&first).await;
    outcome["puzzle"] = before["puzzle"].clone();
    outcome["flipped"] = json!([before["puzzle"]["cards"][0], before["puzzle"]["cards"][2]]);
    assert_eq!(play(&first, [0, 2], Some(1)).await.ok(), outcome);
    assert_eq!(state(&first).await, before);
}
