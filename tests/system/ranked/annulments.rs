//! Annulling a match, and an outage.

use parlor::{client::Reply, host::Fault};
use parlor_platform::Time;

use super::*;
use crate::{
    operator::{column, logged},
    play::table::board,
    sudoku::table::ranked_between,
};

async fn annul(app: &TestApp, id: &str) -> Reply {
    let path = format!("/api/admin/matches/{id}/annul");
    support(app).retrying().post(&path, json!({"reason": "An outage"})).await
}

/// The ids of the matches that it annulled.
async fn annul_between(app: &TestApp, from: Time, until: Time, game: Option<&str>) -> Vec<Value> {
    let request = json!({"from": from, "until": until, "game": game});
    let answer = support(app).post("/api/admin/annulments", request).await.ok();
    assert_eq!(answer["cursor"], Value::Null);
    answer["items"].as_array().unwrap().iter().map(|it| it["matchId"].clone()).collect()
}

#[tokio::test]
async fn an_annulled_match_leaves_no_rating_no_record_and_no_place_on_a_board() {
    let app = TestApp::start().await;
    for game in GAMES {
        let (ann, bo) = (app.guest().await, app.guest().await);
        let duel = Duel::won(&app, game, [&ann, &bo], 1).await;
        app.faults().arrange(Fault::LostReply, "operator", 0, 1);

        let (one, other) = tokio::join!(annul(&app, &duel.id), annul(&app, &duel.id));

        let undone = one.ok();
        assert_eq!(other.ok(), undone);
        assert_eq!(json!([undone["game"], undone["ratingChanges"][0]["elo"]]), json!([game, 1000]));
        assert_eq!(duel.standing().await, json!([false, "annulled"]));
        for player in [&ann, &bo] {
            assert_eq!(record(&app, player, game).await, json!([1000, 0, 0]));
        }
        assert_eq!(logged(&app, &duel.id).await, ["match.annul"]);
        assert_eq!(logged(&app, &bo.uid).await, ["match.annul"]);
    }
    for path in ["/api/leaderboards/overall", "/api/leaderboards/easy"] {
        assert_eq!(column(&app.anonymous(), path, "elo").await, [Value::Null; 0]);
    }
    assert_eq!(board(&app, FOUR).await, json!([]));
    annul(&app, "nothing").await.refused(404, "NOT_FOUND");
    assert_audited(&app).await;
}

#[tokio::test]
async fn nothing_is_given_twice_and_later_matches_stand() {
    let app = TestApp::start().await;
    for game in GAMES {
        let (ann, bo) = (app.guest().await, app.guest().await);
        let first = Duel::won(&app, game, [&ann, &bo], 5).await;
        adjust(&app, &bo, json!({"reference": first.id})).await.ok();
        let second = Duel::won(&app, game, [&bo, &ann], 5).await;

        annul(&app, &first.id).await.ok();

        assert_eq!(record(&app, &bo, game).await, json!([1017, 1, 0]));
        assert_eq!(record(&app, &ann, game).await, json!([983, 0, 1]));
        adjust(&app, &ann, json!({"reference": first.id})).await.refused(409, "ALREADY_EXISTS");
        adjust(&app, &ann, json!({"game": game, "amount": -5000, "reference": "floor"})).await.ok();
        annul(&app, &second.id).await.ok();
        Duel::won(&app, game, [&rated(&app, game, 100).await, &ann], 5).await;
        assert_eq!(record(&app, &ann, game).await, json!([100, 0, 1]));
    }
    assert_audited(&app).await;
}

#[tokio::test]
async fn an_annulled_win_is_no_longer_the_fastest() {
    let app = TestApp::start().await;
    let (ann, mut ids) = (app.guest().await, Vec::new());
    for seconds in [50, 10, 30] {
        let (hers, his) = ranked_between(&app, &ann, &app.guest().await).await;
        his.fill(1).await;
        app.skip(TimeDelta::seconds(seconds)).await;
        hers.finish().await;
        app.drain().await;
        ids.push(hers.id);
    }

    annul(&app, &ids[1]).await.ok();

    let first = &app.anonymous().list("/api/leaderboards/easy").await.unwrap()[0];
    assert_eq!(json!([first["wins"], first["fastestWinSeconds"]]), json!([2, 30]));
}

#[tokio::test]
async fn annulling_a_match_under_way_ends_it_with_no_result_and_nobody_to_blame() {
    let app = TestApp::start().await;
    for game in GAMES {
        let (ann, bo) = (app.guest().await, app.guest().await);
        for _ in 0..4 {
            let duel = Duel::between(&app, game, &ann, &bo).await;
            app.skip(TimeDelta::seconds(61)).await;

            annul(&app, &duel.id).await.ok();

            let view = duel.view().await;
            assert_eq!(json!([view["status"], view["rated"]]), json!(["abandoned", false]));
        }
    }
    assert_audited(&app).await;
}

#[tokio::test]
async fn an_annulment_is_pushed_to_the_players_under_way_or_afterwards() {
    let app = TestApp::start().await;
    for (game, push) in [(SUDOKU, "match"), (FOUR, "play")] {
        for is_over in [false, true] {
            let (ann, bo) = (app.guest().await, app.guest().await);
            let duel = Duel::between(&app, game, &ann, &bo).await;
            if is_over {
                duel.resign(&bo).await;
            }
            app.drain().await;
            let mut socket = ann.socket().await;

            annul(&app, &duel.id).await.ok();

            app.drain().await;
            assert_eq!(socket.next(push).await["match"]["annulled"], true, "{game}");
        }
    }
}

#[tokio::test]
async fn an_outage_annuls_what_clocks_decided_in_it_and_nothing_else() {
    // Before the backfill the tables are read, and after it the index.
    for since_deployment in [0, 20] {
        let app = TestApp::start().await;
        app.advance(TimeDelta::zero()).await;
        app.advance(TimeDelta::minutes(since_deployment)).await;
        let timed_out = async |game| {
            let players = [app.guest().await, app.guest().await];
            let duel = Duel::between(&app, game, &players[0], &players[1]).await;
            duel.play(1).await;
            duel.run_out(&app).await;
            (duel, players)
        };
        let (before, _) = timed_out(FOUR).await;
        let from = app.now();
        let (sudoku, sudoku_players) = timed_out(SUDOKU).await;
        let (four, four_players) = timed_out(FOUR).await;
        let resigned = Duel::won(&app, SUDOKU, [&app.guest().await, &app.guest().await], 1).await;
        let until = app.now();
        let (after, _) = timed_out(SUDOKU).await;

        assert_eq!(annul_between(&app, from, until, Some(FOUR)).await, [json!(four.id)]);
        assert_eq!(annul_between(&app, from, until, None).await, [json!(sudoku.id)]);
        assert_eq!(annul_between(&app, from, until, None).await, [Value::Null; 0]);

        for (game, players) in [(SUDOKU, sudoku_players), (FOUR, four_players)] {
            for player in &players {
                assert_eq!(record(&app, player, game).await, json!([1000, 0, 0]));
            }
        }
        for untouched in [before, resigned, after] {
            assert_eq!(untouched.standing().await, json!([true, null]));
        }
        assert_audited(&app).await;
    }
}

#[tokio::test]
async fn an_outage_that_has_only_just_ended_is_not_called_complete() {
    let app = TestApp::start().await;
    let (operator, until) = (support(&app), app.now());
    let send =
        |from: Time| operator.post("/api/admin/annulments", json!({"from": from, "until": until}));

    assert_eq!(send(until).await.ok()["complete"], false);
    app.skip(TimeDelta::minutes(2)).await;
    assert_eq!(send(until).await.ok()["complete"], true);
    assert!(send(app.now()).await.refused(400, "INVALID_ARGUMENT").contains("`until`"));
}
