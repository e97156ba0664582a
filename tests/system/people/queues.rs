use super::*;
use crate::{
    play::table,
    sudoku::table::{matches_of, patient, queued, rated},
};

const QUEUES: [&str; 2] = ["sudoku", FOUR];

/// Starts a search that no call waits for, or asks after `earlier`.
async fn look(player: &Player, game: &str, earlier: &Value) -> Value {
    let mut request = json!({
        "hold": false, "waitSeconds": 25, "allowBot": false, "searchId": earlier["search"]["id"],
    });
    if game == "sudoku" {
        request["difficulty"] = "easy".into();
        return player.call("matchmaking", request).await.ok();
    }
    table::search(player, game, request).await.ok()
}

async fn start(player: &Player, game: &str) -> Value {
    look(player, game, &Value::Null).await
}

#[tokio::test]
async fn a_blocked_pair_wait_side_by_side_and_each_meets_the_next_to_come() {
    let app = TestApp::start().await;
    for (game, blocker) in QUEUES.into_iter().flat_map(|game| [(game, 0), (game, 1)]) {
        let pair = app.guests(2).await;
        block(&pair[blocker], &pair[1 - blocker]).await.ok();

        let mut searches = Vec::new();
        for player in &pair {
            searches.push(start(player, game).await);
            app.skip(TimeDelta::milliseconds(1)).await;
        }

        for (player, search) in pair.iter().zip(&searches) {
            assert!(look(player, game, search).await["search"].is_object());
        }
        for (player, search) in pair.iter().zip(&searches) {
            let found = start(&app.guest().await, game).await["matchId"].take();
            assert!(found.is_string());
            assert_eq!(look(player, game, search).await["matchId"], found);
        }
    }
}

#[tokio::test]
async fn a_block_that_lands_while_both_wait_holds_and_each_gets_a_bot() {
    let app = TestApp::start().await;
    let (ann, bo) = (rated(&app, 1000).await, rated(&app, 1300).await);
    let request = json!({"difficulty": "easy", "waitSeconds": 25});
    let hers = queued(&app, &ann, request).await;
    let his = start(&bo, "sudoku").await;

    block(&bo, &ann).await.ok();
    // Their windows have widened by now.
    app.skip(TimeDelta::seconds(20)).await;

    assert!(look(&bo, "sudoku", &his).await["search"].is_object());
    app.skip(TimeDelta::seconds(5)).await;
    assert_eq!(hers.answer().await["aiOpponent"], true);
}

#[tokio::test]
async fn a_pair_stay_apart_until_both_blocks_are_lifted() {
    let app = TestApp::start().await;
    let [ann, bo] = cast(&app, ["Ann", "Bo"]).await;
    let (hers, his) = tokio::join!(block(&ann, &bo), block(&bo, &ann));
    assert_eq!([hers.status, his.status], [200; 2]);
    start(&ann, FOUR).await;

    unblock(&ann, &bo).await.ok();
    let search = start(&bo, FOUR).await;
    assert!(search["matchId"].is_null());

    unblock(&bo, &ann).await.ok();
    assert!(look(&bo, FOUR, &search).await["matchId"].is_string());
}

#[tokio::test]
async fn blocked_neighbours_hide_nobody_behind_them() {
    let app = TestApp::start().await;
    let mut crowd = app.guests(10).await;
    for (nth, player) in crowd.iter().enumerate() {
        for other in &crowd[..nth] {
            block(player, other).await.ok();
        }
    }
    let ann = crowd.pop().unwrap();
    let friend = app.named("Friend").await;
    for other in &crowd {
        block(other, &friend).await.ok();
    }
    for player in [&friend].into_iter().chain(&crowd) {
        assert!(start(player, "sudoku").await["matchId"].is_null());
        app.skip(TimeDelta::milliseconds(1)).await;
    }

    let found = ann.call("matchmaking", patient()).await.ok();

    assert_eq!(found["opponent"]["displayName"], "Friend");
}

#[tokio::test(flavor = "multi_thread")]
async fn no_pairing_lands_after_the_block_that_it_raced() {
    let app = TestApp::start().await;
    for head_start in 0..12 {
        let [ann, bo] = cast(&app, ["Ann", "Bo"]).await;
        start(&ann, "sudoku").await;
        let blocking = async {
            tokio::time::sleep(std::time::Duration::from_millis(head_start * 2)).await;
            block(&ann, &bo).await.ok();
            matches_of(&ann).await.len()
        };

        let (matches_once_blocked, _) = tokio::join!(blocking, start(&bo, "sudoku"));

        assert_eq!(matches_of(&ann).await.len(), matches_once_blocked);
        app.advance(TimeDelta::seconds(25)).await;
    }
}

#[tokio::test]
async fn a_pairing_costs_the_same_however_many_its_players_have_blocked() {
    let app = TestApp::start().await;
    let others = app.guests(30).await;
    for game in QUEUES {
        let mut costs = Vec::new();
        for blocked in [&others[..0], &others] {
            let [ann, bo] = cast(&app, ["Ann", "Bo"]).await;
            for other in blocked {
                block(&ann, other).await.ok();
                block(&bo, other).await.ok();
            }
            start(&ann, game).await;
            app.drain().await;
            let before = app.meter();

            assert!(start(&bo, game).await["matchId"].is_string());

            app.drain().await;
            let used = app.meter().since(&before);
            costs.push((used.read_units, used.write_units));
        }
        assert_eq!(costs[0], costs[1], "{game}");
    }
}
