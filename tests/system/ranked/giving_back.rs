//! Giving back what a match cost, in the game that it was of.

use super::*;
use crate::play::table::board;

#[tokio::test]
async fn a_match_is_given_back_in_its_own_game_and_never_in_sudoku() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.named("Ann").await, app.named("Bo").await);
    let duel = Duel::won(&app, FOUR, [&ann, &bo], 1).await;
    let give = json!({"amount": 16, "reference": duel.id});

    let (one, other) = tokio::join!(adjust(&app, &bo, give.clone()), adjust(&app, &bo, give));

    let made = one.ok();
    assert_eq!(json!([made["game"], made["applied"], made["elo"]]), json!([FOUR, 16, 1000]));
    assert_eq!(other.ok(), made);
    for game in [SUDOKU, GOOFSPIEL] {
        let elsewhere = json!({"amount": 16, "reference": duel.id, "game": game});
        assert!(adjust(&app, &bo, elsewhere).await.refused(400, "INVALID_ARGUMENT").contains(FOUR));
        assert_eq!(record(&app, &bo, game).await, json!([1000, 0, 0]));
    }
    assert_eq!(board(&app, FOUR).await, json!([[1, "Ann", 1016], [2, "Bo", 1000]]));
    Duel::won(&app, FOUR, [&bo, &ann], 1).await;
    assert_eq!(record(&app, &bo, FOUR).await, json!([1017, 1, 1]));
    assert_audited(&app).await;
}

#[tokio::test]
async fn giving_back_returns_what_was_really_lost_at_the_floor() {
    let app = TestApp::start().await;
    for game in GAMES {
        for amount in [json!(null), json!(5), json!(16)] {
            let (ann, bo) = (rated(&app, game, 105).await, rated(&app, game, 105).await);
            let duel = Duel::between(&app, game, &ann, &bo).await;
            duel.play(1).await;
            duel.resign(&ann).await;
            assert_eq!(record(&app, &ann, game).await, json!([100, 0, 1]));
            assert_eq!(duel.change().await, -5);

            let made =
                adjust(&app, &ann, json!({"amount": amount, "reference": duel.id})).await.ok();

            assert_eq!(json!([made["applied"], made["elo"]]), json!([5, 105]), "{game} {amount}");
        }
    }
    assert_audited(&app).await;
}

#[tokio::test]
async fn an_adjustment_alone_puts_nobody_on_a_board_and_bad_requests_are_named() {
    let app = TestApp::start().await;
    let ann = rated(&app, GOOFSPIEL, 1500).await;

    assert_eq!(board(&app, GOOFSPIEL).await, json!([]));
    for (request, field) in [
        (json!({"amount": 5, "reference": "r", "game": "chess"}), "`game`"),
        (json!({"amount": 5, "reference": "r", "game": "memory"}), "`game`"),
        (json!({"reference": "no match"}), "`amount`"),
    ] {
        assert!(adjust(&app, &ann, request).await.refused(400, "INVALID_ARGUMENT").contains(field));
    }
    assert_audited(&app).await;
}
