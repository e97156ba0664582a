//! The `Games` parameter. Each test begins play, restarts with the game switched off, and plays on.

use chrono::TimeDelta;
use parlor::client::Reply;
use serde_json::json;

use crate::{
    app::TestApp,
    memory::game::{self, END, Game},
    players::veteran::{Veteran, kinds_holding},
    squares::pool::*,
    sudoku::table::{self, Chair},
};

async fn with_only(mut app: TestApp, games: &str) -> TestApp {
    app.drain().await;
    app.options.parameters = vec![("Games".into(), games.into())];
    app.restart().await
}

#[track_caller]
fn assert_off<const N: usize>(replies: [Reply; N]) {
    for reply in replies {
        reply.refused(400, "GAME_SWITCHED_OFF");
    }
}

#[tokio::test]
async fn the_app_is_told_which_games_are_on() {
    for (games, on) in [
        ("all", json!(["squares", "sudoku", "memory", "four-in-a-row", "goofspiel", "spades"])),
        ("memory, sudoku", json!(["sudoku", "memory"])),
        ("none", json!([])),
    ] {
        let app = TestApp::with(&[("Games", games)]).await;
        assert_eq!(app.anonymous().get("/app/config.json").await.ok()["games"], on);
    }
}

#[tokio::test]
async fn sudoku_starts_no_match_and_rates_the_one_under_way() {
    let app = TestApp::start().await;
    let ((ann, bo), cy) = (table::ranked(&app).await, app.guest().await);
    bo.fill(1).await;
    let lobby = table::open_lobby(&cy).await;
    let app = with_only(app, "squares,memory").await;
    let (ann, di) = (Chair { player: app.rejoin(&ann.player), ..ann }, app.guest().await);
    let easy = json!({"difficulty": "easy", "waitSeconds": 0, "allowBot": false});

    assert_eq!(ann.player.call("matchmaking", easy.clone()).await.ok()["matchId"], ann.id);
    ann.finish_fairly(&app).await;
    app.drain().await;

    assert_eq!(table::stats(&ann.player).await["elo"], 1016);
    assert_off([
        ann.send("rematch").await,
        ann.player.call("matchmaking", easy.clone()).await,
        di.call("createPrivateMatch", easy.clone()).await,
        di.post("/api/sudoku/practice", easy).await,
        table::join(&di, &lobby).await,
    ]);
    game::invite(&di).await;
}

#[tokio::test]
async fn squares_sells_nothing_more_and_pays_or_refunds_what_is_sold() {
    let pool = Pool::start().await;
    let (full, begun) = (pool.open(json!({})).await, pool.open(json!({})).await);
    let (owner, buyer) = (pool.sell_out(&full, 1).await.remove(0), pool.player(200).await);
    enter(&buyer, &begun, [1]).await.ok();
    let app = with_only(pool.app, "sudoku").await;
    let (owner, buyer) = (app.rejoin(&owner), app.rejoin(&buyer));
    let pool = Pool { admin: app.operator(), app };

    assert_off([
        enter(&buyer, &begun, [2]).await,
        pool.admin.post("/api/admin/boards", json!({"gameId": GAME, "priceCents": 1})).await,
    ]);
    assert_eq!(enter(&buyer, &begun, [1]).await.ok()["balanceCents"], 100);
    pool.advance(UNTIL_KICK_OFF).await;
    pool.score("final", &[7; 4], &[3; 4]).await;
    pool.advance(HOLD).await;

    assert_eq!([balance(&owner).await, balance(&buyer).await], [10_000, 200]);
    pool.audited().await;
}

#[tokio::test]
async fn a_board_that_filled_before_the_switch_is_drawn_and_not_renewed() {
    let pool = Pool::start().await;
    let board = pool.open(json!({"autoRenew": true})).await;
    pool.faults().arrange(parlor::host::Fault::DroppedRecord, "board-full", 0, 1);
    pool.faults().arrange(parlor::host::Fault::DroppedRecord, "relay", 0, 100);
    pool.sell_out(&board, 1).await;
    let app = with_only(pool.app, "none").await;

    app.advance(MINUTE).await;

    let board = app.operator().get(&format!("/api/boards/{board}")).await.ok();
    assert_eq!(json!([board["status"], board["nextBoardId"]]), json!(["full", null]));
}

#[tokio::test]
async fn memory_flip_deals_nothing_new_and_gives_the_points_of_the_puzzle_under_way() {
    let app = TestApp::start().await;
    let (couple, host) = (Game::start(&app, END).await, app.guest().await);
    let code = game::invite(&host).await;
    let app = with_only(app, "sudoku").await;
    let couple =
        Game { first: app.rejoin(&couple.first), second: app.rejoin(&couple.second), ..couple };

    assert_off([game::join(&app.guest().await.client, &code).await]);
    couple.take_turn([0, 1]).await;
    couple.miss(5).await;
    app.advance(TimeDelta::days(1)).await;

    assert_eq!(couple.love_points().await, 10);
    assert_off([
        couple.first.post(game::ROOT, json!({})).await,
        app.guest().await.post("/api/couples/invite", json!({})).await,
    ]);
}

#[tokio::test]
async fn export_and_deletion_still_cover_every_game() {
    let pool = Pool::start().await;
    let veteran = Veteran::join(&pool).await;
    veteran.cash_out(&pool).await;
    let before = veteran.player.get("/api/me/export").await.ok();
    let app = with_only(pool.app, "none").await;
    let player = app.rejoin(&veteran.player);

    assert_eq!(player.get("/api/me/export").await.ok(), before);
    let holding = kinds_holding(&app, &player.uid).await;
    player.delete("/api/me").await.ok();
    app.drain().await;

    let left = kinds_holding(&app, &player.uid).await;
    for kind in ["played", "ticket", "stake", "puzzle", "couple", "member"].map(String::from) {
        assert!(holding.contains(&kind) && !left.contains(&kind), "{kind}");
    }
}
