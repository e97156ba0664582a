use std::time::Duration;

use futures::{StreamExt, stream::FuturesUnordered};
use tokio::time::sleep;

use super::*;

async fn cancel(player: &Player) -> Value {
    player.delete("/api/sudoku/queue").await.ok()["matchId"].take()
}

fn nobody() -> Value {
    json!({"matchId": null, "opponentFound": false, "aiOpponent": false, "opponent": null})
}

#[tokio::test]
async fn two_who_arrive_at_the_same_instant_meet_each_other() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.named("Ann").await, app.guest().await);

    let (hers, his) = (
        search(&ann, json!({"difficulty": "hard", "elo": 3000})),
        search(&bo, json!({"difficulty": " Hard ", "displayName": " Bo "})),
    );
    let (hers, his) = (hers.await.unwrap(), his.await.unwrap());

    let opponent = json!({"displayName": "Bo", "elo": 1000, "isAI": false});
    let id = &his["matchId"];
    assert_eq!(
        hers,
        json!({"matchId": id, "opponentFound": true, "aiOpponent": false, "opponent": opponent})
    );
    assert_eq!(his["opponent"], json!({"displayName": "Ann", "elo": 1000, "isAI": false}));
    assert_eq!(bo.get("/api/me").await.ok()["displayName"], "Bo");
    let view = Chair::take(&ann, id).await.view().await;
    assert_eq!(
        json!([view["type"], view["difficulty"], view["rated"]]),
        json!(["ranked", "hard", true])
    );
}

#[tokio::test]
async fn a_double_tap_gives_one_match() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);

    let taps = [&ann, &ann, &bo, &bo].map(|player| search(player, patient()));
    let ids: Vec<_> =
        join_all(taps).await.into_iter().map(|tap| tap.unwrap()["matchId"].take()).collect();
    let again = search(&ann, json!({"difficulty": "expert"})).await.unwrap();

    assert!(again["matchId"].is_string());
    assert_eq!(ids, vec![again["matchId"].clone(); 4]);
    assert_eq!((matches_of(&ann).await.len(), matches_of(&bo).await.len()), (1, 1));
}

#[tokio::test]
async fn a_double_tap_alone_gives_one_bot() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    let first = queued(&app, &ann, json!({"difficulty": "easy"})).await;
    app.skip(seconds(1)).await;
    let second = queued(&app, &ann, json!({"difficulty": "easy"})).await;

    app.skip(seconds(4)).await;

    let (first, second) = (first.answer().await, second.answer().await);
    assert_eq!((&first["aiOpponent"], &first), (&json!(true), &second));
    assert_eq!(matches_of(&ann).await.len(), 1);
}

#[tokio::test]
async fn a_cancel_that_races_a_pairing_has_one_outcome_for_both() {
    let app = TestApp::start().await;
    let mut paired = 0;
    for round in 0..12 {
        let (ann, bo) = (app.guest().await, app.guest().await);
        let hers = queued(&app, &ann, patient()).await;
        let his = search(&bo, json!({"difficulty": "easy", "waitSeconds": 0, "allowBot": false}));

        // Later in each round, so that the cancel lands before, during and after the pairing.
        while round == 11 && !his.is_finished() {
            sleep(Duration::from_millis(5)).await;
        }
        sleep(Duration::from_millis(round * 3)).await;
        let too_late = cancel(&ann).await;

        assert_eq!(hers.answer().await["matchId"], too_late);
        assert_eq!(his.await.unwrap()["matchId"], too_late);
        assert_eq!(matches_of(&ann).await.len(), usize::from(too_late.is_string()));
        paired += usize::from(too_late.is_string());
    }
    assert!(paired > 0);
}

#[tokio::test]
async fn a_cancelled_search_ends_without_a_bot_and_never_pairs() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    let hers = queued(&app, &ann, json!({"difficulty": "easy"})).await;

    assert_eq!(cancel(&ann).await, Value::Null);

    assert_eq!(hers.answer().await, nobody());
    assert_eq!(versus_bot(&bo).await.view().await["players"][1]["isAI"], true);
    assert_eq!(cancel(&ann).await, Value::Null);
}

#[tokio::test]
async fn the_ticket_of_a_call_that_was_cut_off_expires() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    app.faults().arrange(Fault::CutOff, "matchmaking", 0, 1);
    assert_ne!(ann.call("matchmaking", json!({"difficulty": "easy"})).await.status, 200);

    app.skip(seconds(5)).await;

    assert_eq!(versus_bot(&bo).await.view().await["players"][1]["isAI"], true);
    assert_eq!(matches_of(&ann).await.len(), 0);
}

#[tokio::test]
async fn forsaken_tickets_are_swept_out_of_the_way() {
    let app = TestApp::start().await;
    app.faults().arrange(Fault::CutOff, "matchmaking", 0, 6);
    for ghost in app.guests(6).await {
        ghost.call("matchmaking", json!({"difficulty": "easy"})).await;
        // Each is out of time before the next arrives, or they would be paired.
        app.skip(seconds(5)).await;
    }
    let listed = async || {
        let ctx = app.context();
        ctx.lookup::<parlor_sudoku::Ticket>("queue#easy#2").all().await.unwrap().len()
    };
    assert_eq!(listed().await, 6);

    app.advance(minutes(1)).await;

    assert_eq!(listed().await, 0);
}

#[tokio::test]
async fn other_difficulties_and_distant_ratings_do_not_pair() {
    let app = TestApp::start().await;
    let mut calls = Vec::new();
    for (elo, difficulty) in [(1000, "easy"), (1000, "medium"), (1201, "easy")] {
        let data = json!({"difficulty": difficulty, "allowBot": false});
        calls.push(queued(&app, &rated(&app, elo).await, data).await);
    }
    let last = search(
        &rated(&app, 799).await,
        json!({"difficulty": "easy", "waitSeconds": 0, "allowBot": false}),
    );
    assert_eq!(last.await.unwrap(), nobody());

    app.skip(seconds(5)).await;

    for call in calls {
        assert_eq!(call.answer().await, nobody());
    }
}

#[tokio::test]
async fn the_window_widens_until_both_players_admit_the_pair() {
    let app = TestApp::start().await;
    let (low, high) = (rated(&app, 1000).await, rated(&app, 1300).await);
    let lows = queued(&app, &low, patient()).await;
    app.skip(seconds(10)).await;

    let hasty = json!({"difficulty": "easy", "waitSeconds": 0, "allowBot": false});
    assert_eq!(search(&high, hasty).await.unwrap(), nobody());
    let highs = queued(&app, &high, patient()).await;
    app.skip(seconds(10)).await;

    assert_eq!(lows.answer().await["opponent"]["elo"], 1300);
    assert_eq!(highs.answer().await["opponent"]["elo"], 1000);
}

#[tokio::test]
async fn the_closest_rating_is_picked_and_then_the_longest_waiting() {
    for (earlier, later, picked) in [(1050, 1350, 1050), (1350, 1050, 1350), (1050, 1340, 1340)] {
        let app = TestApp::start().await;
        let _earlier = queued(&app, &rated(&app, earlier).await, patient()).await;
        app.skip(seconds(1)).await;
        let _later = queued(&app, &rated(&app, later).await, patient()).await;

        // Paired by its own look, before either of the others has looked again.
        let hasty = json!({"difficulty": "easy", "waitSeconds": 0});
        let found = search(&rated(&app, 1200).await, hasty).await.unwrap();

        assert_eq!(found["opponent"]["elo"], picked);
    }
}

#[tokio::test]
async fn a_search_for_another_difficulty_replaces_the_first() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    let easy = queued(&app, &ann, patient()).await;
    let hard = queued(&app, &ann, json!({"difficulty": "hard"})).await;

    assert_eq!(easy.answer().await, nobody());
    let his = search(&bo, json!({"difficulty": "hard"})).await.unwrap();
    assert_eq!(hard.answer().await["matchId"], his["matchId"]);
}

#[tokio::test]
async fn a_new_search_first_ends_and_rates_the_last_match() {
    let app = TestApp::start().await;
    let first = versus_bot(&app.guest().await).await;
    first.fill(1).await;
    app.skip(minutes(59)).await;

    let second = versus_bot(&first.player).await;

    let after_loss = &first.view().await["result"]["newElos"]["player1"];
    assert_ne!(second.id, first.id);
    assert!(after_loss.as_u64().unwrap() < 1000);
    assert_eq!(&second.view().await["players"][0]["elo"], after_loss);
}

#[tokio::test]
async fn of_forty_searches_by_one_guest_three_wait_and_a_repeat_still_learns_the_match() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    let mut calls: FuturesUnordered<_> =
        (0..40).map(|_| ann.call("matchmaking", patient())).collect();

    for _ in 0..37 {
        calls.next().await.unwrap().refused(429, "RESOURCE_EXHAUSTED");
    }
    let id = search(&bo, patient()).await.unwrap()["matchId"].take();

    assert!(id.is_string());
    let waited: Vec<_> = calls.map(|reply| reply.ok()["matchId"].take()).collect().await;
    assert_eq!(waited, vec![id.clone(); 3]);
    assert_eq!(search(&ann, patient()).await.unwrap()["matchId"], id);
}

#[tokio::test]
async fn the_newest_repeat_of_a_search_is_among_those_that_wait() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    let _first = queued(&app, &ann, patient()).await;
    let mut repeats = Vec::new();
    for _ in 0..3 {
        let (client, before) = (ann.client.clone(), app.meter().writes);
        repeats.push(tokio::spawn(async move { client.call("matchmaking", patient()).await }));
        while app.meter().writes == before {
            tokio::task::yield_now().await;
        }
    }

    repeats.remove(0).await.unwrap().refused(429, "RESOURCE_EXHAUSTED");
    let id = search(&bo, patient()).await.unwrap()["matchId"].take();

    assert_eq!(repeats.pop().unwrap().await.unwrap().ok()["matchId"], id);
}
