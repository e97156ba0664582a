//! Suspending a player.

use chrono::TimeDelta;
use parlor::host::Fault;
use serde_json::{Value, json};

use super::{column, faulty, logged, support, suspend, user};
use crate::{
    app::{Player, TestApp},
    memory::game::{self, END, Game, MISS, ROOT},
    players::{
        issuer::{Issuer, seconds, trusting},
        veteran::Veteran,
    },
    squares::pool::{Pool, balance, enter},
    sudoku::table::{
        Chair, assert_won, count, join, open_lobby, patient, practise, private, queued, ranked,
    },
};

/// The ranks and names on two boards, and how many players the overall one says that it has.
async fn standings(viewer: &Player) -> Value {
    let mut boards = Vec::new();
    for board in ["overall", "easy"] {
        let lines = viewer.list(&format!("/api/leaderboards/{board}")).await.unwrap();
        boards
            .push(lines.iter().map(|it| json!([it["rank"], it["displayName"]])).collect::<Value>());
    }
    assert_eq!(boards[0], boards[1]);
    json!([boards[0], viewer.get("/api/me/rank").await.ok()["total"]])
}

#[tokio::test]
async fn an_open_app_is_told_of_a_suspension() {
    let pool = Pool::start().await;
    let player = pool.guest().await;
    let mut socket = player.socket().await;

    suspend(&pool, &player).await.ok();

    assert_eq!(socket.next("profile").await, json!({"type": "profile"}));
}

#[tokio::test]
async fn a_suspended_player_starts_nothing_and_spends_nothing_but_keeps_and_reads_everything() {
    let pool = Pool::start().await;
    let Veteran { player, friend, board } = Veteran::join(&pool).await;
    let lobby = open_lobby(&pool.guest().await).await;

    suspend(&pool, &player).await.ok();

    assert_won(&friend.view().await, 2, "forfeit");
    let easy = json!({"difficulty": "easy"});
    for reply in [
        player.call("matchmaking", easy.clone()).await,
        player.call("createPrivateMatch", easy.clone()).await,
        join(&player, &lobby).await,
        player.post("/api/sudoku/practice", easy).await,
        player.post(&format!("{}/rematch", friend.path()), json!({})).await,
        player.post("/api/couples/invite", json!({})).await,
        player.post("/api/couples/join", json!({"code": "ABCDEF"})).await,
        player.post(ROOT, json!({})).await,
        player.get(&format!("{ROOT}/puzzle_2040-01-03")).await,
        game::flip(&player, 0).await,
        game::play(&player, MISS, None).await,
        enter(&player, &board, [8]).await,
    ] {
        assert!(reply.refused(403, "SUSPENDED").contains("a solver"));
    }
    friend.send("rematch").await.refused(400, "FAILED_PRECONDITION");
    let told = json!({"reason": "a solver", "since": pool.now(), "until": null});
    assert_eq!(player.get("/api/me").await.ok()["suspension"], told);
    assert_eq!(player.get("/api/me/export").await.ok()["profile"]["suspension"], told);
    game::state(&player).await;
    enter(&player, &board, [7]).await.ok();
    assert_eq!(balance(&player).await, 400);
    pool.drain().await;
    pool.audited().await;
}

#[tokio::test]
async fn a_suspension_withdraws_a_search_a_lobby_an_offer_and_an_invite() {
    let app = TestApp::start().await;
    let (ann, bo) = private(&app).await;
    ann.send("resign").await.ok();
    let (cy, practice) = (app.guest().await, practise(&ann.player).await);
    let (lobby, code) = (open_lobby(&ann.player).await, game::invite(&ann.player).await);
    let searching = queued(&app, &ann.player, patient()).await;
    ann.send("rematch").await.ok();

    suspend(&app, &ann.player).await.ok();

    assert_eq!(searching.answer().await["matchId"], Value::Null);
    assert_won(&practice.view().await, 2, "forfeit");
    assert_eq!(bo.view().await["rematch"], Value::Null);
    join(&cy, &lobby).await.refused(404, "NOT_FOUND");
    game::join(&cy, &code).await.refused(404, "INVALID_CODE");
}

#[tokio::test]
async fn the_leaderboards_drop_a_player_until_the_suspension_is_lifted_or_runs_out() {
    let app = TestApp::start().await;
    let (ann, bo) = ranked(&app).await;
    ann.beat(&app, &bo).await;
    app.drain().await;
    let (both, without_ann) = (json!([[[1, "Ann"], [2, "Bo"]], 2]), json!([[[1, "Bo"]], 1]));
    let (sam, route, until) =
        (support(&app), user(&ann.player, "/suspension"), app.now() + TimeDelta::days(1));

    suspend(&app, &ann.player).await.ok();
    assert_eq!(standings(&bo.player).await, without_ann);
    assert_eq!(ann.player.get("/api/me/rank").await.ok()["rank"], Value::Null);
    sam.delete(&route).await.ok();
    assert_eq!(standings(&bo.player).await, both);

    sam.put(&route, json!({"reason": "a day off", "until": until})).await.ok();
    app.advance(TimeDelta::hours(23)).await;
    assert_eq!(standings(&bo.player).await, without_ann);
    let refusal = ann.player.post("/api/sudoku/practice", json!({"difficulty": "easy"})).await.body;
    assert_eq!(json!([refusal["reason"], refusal["until"]]), json!(["a day off", until]));
    app.skip(TimeDelta::hours(1)).await;
    practise(&ann.player).await;
    assert_eq!(ann.player.get("/api/me").await.ok()["suspension"], Value::Null);
    app.advance(TimeDelta::zero()).await;
    assert_eq!(standings(&bo.player).await, both);
}

#[tokio::test]
async fn a_cashier_is_not_told_why_a_player_is_suspended() {
    let app = TestApp::start().await;
    let (ann, till) =
        (app.guest().await, app.host.named_operator("till", parlor::host::Role::Cashier).unwrap());

    suspend(&app, &ann).await.ok();

    assert_eq!(support(&app).get(&user(&ann, "")).await.ok()["suspension"]["reason"], "a solver");
    assert_eq!(till.get(&user(&ann, "")).await.ok()["suspension"], Value::Null);
}

#[tokio::test]
async fn deleting_the_account_does_not_shed_a_suspension() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let signed_in =
        |token: &str| Player { uid: "ann".into(), client: app.anonymous().with_token(token) };
    let ann = signed_in(&issuer.token("ann"));
    ann.get("/api/me").await.ok();
    suspend(&app, &ann).await.ok();

    ann.delete("/api/me").await.ok();

    let later =
        issuer.token_with("ann", json!({"iat": seconds() + 30, "auth_time": seconds() + 30}));
    app.guest()
        .await
        .post("/api/auth/link", json!({"idToken": later}))
        .await
        .refused(403, "SUSPENDED");
    let ann = signed_in(&later);
    ann.call("matchmaking", patient()).await.refused(403, "SUSPENDED");
    support(&app).delete(&user(&ann, "/suspension")).await.ok();
    practise(&ann).await;
}

#[tokio::test]
async fn a_suspension_that_is_cut_off_is_finished_by_a_retry_or_by_the_schedule_unless_it_was_lifted()
 {
    for (then, status) in [("retry", "completed"), ("wait", "completed"), ("lift", "active")] {
        let app = TestApp::start().await;
        let (ann, bo) = private(&app).await;
        bo.fill(1).await;
        let (sam, route) = (support(&app), user(&ann.player, "/suspension"));
        app.faults().arrange(Fault::CutOff, "operator", 0, 1);
        assert!(sam.put(&route, json!({"reason": "a solver"})).await.is_retryable());
        assert_eq!(bo.view().await["status"], "active");

        match then {
            "retry" => drop(suspend(&app, &ann.player).await.ok()),
            "lift" => drop(sam.delete(&route).await.ok()),
            _ => {}
        }
        if then != "retry" {
            app.advance(TimeDelta::minutes(1)).await;
        }

        assert_eq!(bo.view().await["status"], status, "{then}");
    }
}

#[tokio::test]
async fn a_suspension_that_races_the_winning_move_leaves_one_result_and_one_rating() {
    let pool = Pool::on(faulty(5).await).await;
    for _ in 0..6 {
        pool.faults().enable(false);
        let (ann, bo) = ranked(&pool).await;
        let ann = Chair { player: Player { client: ann.player.retrying(), ..ann.player }, ..ann };
        ann.fill(ann.answers.len() - 1).await;
        pool.faults().enable(true);

        let (seen, suspended) = tokio::join!(ann.finish(), suspend(&pool, &ann.player));

        suspended.ok();
        pool.faults().enable(false);
        pool.advance(TimeDelta::minutes(5)).await;
        let end = bo.view().await;
        match count(&seen["gameState"]["player1Moves"]) == ann.answers.len() {
            true => assert_won(&end, 1, "completion"),
            false => assert_won(&end, 2, "forfeit"),
        }
        assert_eq!(seen["gameState"], end["gameState"]);
        let listed = column(&bo.player, "/api/leaderboards/overall", "uid").await;
        assert!(!listed.contains(&json!(ann.player.uid)));
        assert_eq!(bo.player.get("/api/me/rank").await.ok()["total"], listed.len());
    }
    pool.audited().await;
}

#[tokio::test]
async fn a_suspension_that_races_a_start_leaves_no_match_running() {
    let app = faulty(6).await;
    for ann in app.guests(10).await {
        let (client, easy) = (ann.retrying(), json!({"difficulty": "easy", "waitSeconds": 0}));

        let (practice, search, suspended) = tokio::join!(
            client.post("/api/sudoku/practice", easy.clone()),
            client.call("matchmaking", easy),
            suspend(&app, &ann)
        );

        suspended.ok();
        assert!([practice.status, search.status].iter().all(|it| matches!(it, 200 | 403)));
        let statuses = column(&client, "/api/sudoku/matches", "status").await;
        assert!(statuses.iter().all(|status| status == "completed"), "{statuses:?}");
        assert_eq!(logged(&app, &ann.uid).await, ["player.suspend"]);
    }
}

#[tokio::test]
async fn a_suspension_that_races_an_entry_leaves_it_whole_or_not_made() {
    let pool = Pool::on(faulty(7).await).await;
    let board = pool.open(json!({"boardId": "b"})).await;

    for (square, mut ann) in pool.players(10, 100).await.into_iter().enumerate() {
        ann.client = ann.retrying();
        let (entry, suspended) = tokio::join!(enter(&ann, &board, [square]), suspend(&pool, &ann));

        suspended.ok();
        let (owned, left) = (ann.list("/api/me/squares").await.unwrap().len(), balance(&ann).await);
        assert!(matches!((entry.status, owned, left), (200, 1, 0) | (403, 0, 100)));
        enter(&ann, &board, [99]).await.refused(403, "SUSPENDED");
    }
    pool.audited().await;
}

#[tokio::test]
async fn a_suspension_that_races_a_payout_takes_none_of_it() {
    let pool = Pool::on(faulty(8).await).await;
    pool.faults().enable(false);
    let board = pool.open(json!({})).await;
    let ann = pool.sell_out(&board, 1).await.remove(0);
    pool.drain().await;
    pool.score("final", &[7, 0, 3, 7], &[0, 3, 0, 0]).await;
    pool.faults().enable(true);

    let ((), suspended) = tokio::join!(pool.advance(TimeDelta::minutes(3)), suspend(&pool, &ann));

    suspended.ok();
    pool.faults().enable(false);
    pool.advance(TimeDelta::minutes(3)).await;
    assert_eq!(balance(&ann).await, 10_000);
    pool.adjust(&ann, -10_000, "withdrawal").await.ok();
    pool.audited().await;
}

#[tokio::test]
async fn a_suspended_players_partner_plays_on() {
    let app = TestApp::start().await;
    let couple = Game::start(&app, END).await;

    suspend(&app, &couple.first).await.ok();
    app.advance(game::hours(5)).await;

    game::play(&couple.second, MISS, None).await.ok();
}
