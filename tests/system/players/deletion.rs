//! Deleting a player.

use chrono::TimeDelta;
use parlor::host::Fault;
use serde_json::json;

use super::{
    bearer, import,
    issuer::{Issuer, seconds, trusting},
    me,
    veteran::{NAME, SECRET_NOTE, Veteran, has_inbox, kinds_holding},
};
use crate::{
    app::{Player, TestApp},
    memory,
    play::table::{FOUR, Table},
    squares::pool::{Pool, enter},
    sudoku::table::{Chair, assert_won, join, open_lobby, patient, queued, search},
};

const NOTHING: [&str; 0] = [];

/// What must be true once a veteran is gone, however the deletion went.
async fn assert_erased(pool: &Pool, veteran: &Veteran) {
    let (uid, friend) = (&veteran.player.uid, &veteran.friend.player);
    assert_eq!(kinds_holding(pool, NAME).await, NOTHING);
    assert_eq!(kinds_holding(pool, SECRET_NOTE).await, NOTHING);
    assert!(!has_inbox(pool, uid).await);

    let ended = veteran.friend.view().await;
    assert_eq!(
        json!([ended["result"]["winner"], ended["result"]["reason"]]),
        json!([2, "forfeit"])
    );
    friend.get("/api/couples/me").await.refused(404, "NO_COUPLE");
    for board in ["overall", "easy"] {
        let own = friend.get(&format!("/api/me/rank?board={board}")).await.ok();
        assert_eq!(json!([own["rank"], own["total"], own["around"][1]]), json!([1, 1, null]));
    }

    let ledger = pool.admin.list(&format!("/api/admin/users/{uid}/transactions")).await.unwrap();
    let amounts: Vec<_> = ledger.iter().rev().map(|line| &line["amountCents"]).collect();
    assert_eq!(amounts, [500, -100, 100, -500]);
    pool.audited().await;
}

#[tokio::test]
async fn deletion_ends_games_and_removes_the_name_everywhere_but_keeps_the_ledger() {
    let pool = Pool::start().await;
    let veteran = Veteran::join(&pool).await;
    veteran.cash_out(&pool).await;
    let friend = &veteran.friend.player;
    let paths = [
        "/api/leaderboards/overall",
        "/api/leaderboards/easy",
        "/api/sudoku/matches",
        "/api/couples/me",
        "/api/me/notifications",
        "/api/me/export",
        &format!("/api/boards/{}/squares", veteran.board),
    ];
    let shows_name = async |path| friend.get(path).await.body.to_string().contains(NAME);
    for path in paths {
        assert!(shows_name(path).await, "{path}");
    }

    veteran.player.delete("/api/me").await.ok();

    for path in paths {
        assert!(!shows_name(path).await, "{path}");
    }
    pool.drain().await;
    assert_erased(&pool, &veteran).await;
}

#[tokio::test]
async fn deletion_is_refused_while_there_is_a_balance_or_a_live_stake() {
    let pool = Pool::start().await;
    let (ann, board) = (pool.player(100).await, pool.open(json!({})).await);
    let before = me(&ann).await;

    let reply = ann.delete("/api/me").await;
    reply.refused(400, "FAILED_PRECONDITION");
    assert_eq!(reply.body["balanceCents"], 100);

    enter(&ann, &board, [7]).await.ok();
    let reply = ann.delete("/api/me").await;
    reply.refused(400, "FAILED_PRECONDITION");
    assert_eq!(reply.body["boardIds"], json!([board]));
    assert_eq!(me(&ann).await, before);
}

#[tokio::test]
async fn a_deleted_guests_tokens_neither_refresh_nor_start_games_nor_spend() {
    let pool = Pool::start().await;
    let free = pool.open(json!({"priceCents": 0, "prizeCents": 400, "guestsAllowed": true})).await;
    let session = pool.anonymous().post("/api/auth/guest", json!({})).await.ok();
    let (uid, ann) =
        (session["uid"].as_str().unwrap(), bearer(&pool, session["token"].as_str().unwrap()));

    ann.delete("/api/me").await.ok();

    let easy = json!({"difficulty": "easy", "displayName": "Back again"});
    for reply in [
        pool.anonymous().post("/api/auth/refresh", session.clone()).await,
        ann.get("/api/me").await,
        ann.get("/api/me/rank").await,
        ann.get("/api/me/export").await,
        ann.patch("/api/me", easy.clone()).await,
        ann.put("/api/me/data/notes", json!({})).await,
        ann.call("matchmaking", easy.clone()).await,
        ann.call("createPrivateMatch", easy.clone()).await,
        ann.post("/api/sudoku/practice", easy).await,
        ann.post("/api/couples/invite", json!({})).await,
        ann.call("enterBoard", json!({"boardId": free, "selectedSquareIndexes": [1]})).await,
    ] {
        reply.refused(401, "UNAUTHENTICATED");
    }
    ann.delete("/api/me").await.ok();
    pool.admin.get(&format!("/api/admin/users/{uid}")).await.refused(404, "NOT_FOUND");
    import(&pool, uid, json!({})).await.refused(409, "ALREADY_EXISTS");
    assert_eq!(kinds_holding(&pool, uid).await, ["departure"]);
}

#[tokio::test]
async fn a_deletion_that_races_an_entry_or_a_credit_strands_nothing() {
    let pool = Pool::on(TestApp::configured(|options| options.faults = Some(2)).await).await;
    let free = pool.open(json!({"priceCents": 0, "prizeCents": 400, "guestsAllowed": true})).await;

    for (square, mut player) in pool.guests(12).await.into_iter().enumerate() {
        player.client = player.retrying();
        let rival = async {
            match square % 2 {
                0 => enter(&player, &free, [square]).await,
                _ => pool.adjust(&player, 100, "deposit").await,
            }
        };
        let (deletion, rival) = tokio::join!(player.delete("/api/me"), rival);
        let statuses = (deletion.status, rival.status);
        assert!(matches!(statuses, (400, 200) | (200, 401 | 404)), "{statuses:?}");
        if deletion.status == 200 {
            let ledger = format!("/api/admin/users/{}/transactions", player.uid);
            // With one line, even a deleted player has a ledger.
            pool.admin.get(&ledger).await.refused(404, "NOT_FOUND");
        }
    }
}

#[tokio::test]
async fn a_deletion_that_is_cut_off_is_finished_by_a_retry_or_by_the_schedule() {
    for (writes, retries) in [(0, false), (0, true), (4, false)] {
        let pool = Pool::start().await;
        let veteran = Veteran::join(&pool).await;
        veteran.cash_out(&pool).await;
        pool.faults().arrange(Fault::CutOff, "account", writes, 1);

        assert!(veteran.player.delete("/api/me").await.is_retryable());

        veteran.player.get("/api/me").await.refused(401, "UNAUTHENTICATED");
        if retries {
            veteran.player.delete("/api/me").await.ok();
            pool.drain().await;
        } else {
            pool.advance(TimeDelta::minutes(5)).await;
        }
        assert_erased(&pool, &veteran).await;
    }
}

/// Running matches of Ann's, in which she is to move. Bo is her opponent.
struct Games {
    sudoku: Vec<(Chair, Chair)>,
    tables: Vec<Table>,
}

impl Games {
    async fn start(ann: &Player, bo: &Player, of_each: usize) -> Self {
        let mut games = Self { sudoku: Vec::new(), tables: Vec::new() };
        for _ in 0..of_each {
            let id = join(bo, &open_lobby(ann).await).await.ok()["matchId"].take();
            games.sudoku.push((Chair::take(ann, &id).await, Chair::take(bo, &id).await));
            games.tables.push(Table::of(&[ann.clone(), bo.clone()], FOUR, json!({})).await);
        }
        games
    }

    async fn assert_forfeited(&self) {
        for (ann, bo) in &self.sudoku {
            ann.player.post(&format!("{}/moves", ann.path()), json!({"moves": ann.answers})).await;
            assert_won(&bo.view().await, 2, "forfeit");
        }
        for table in &self.tables {
            assert_ne!(table.act(0, 0, json!({"column": 0})).await.status, 200);
            assert_eq!(table.view(1).await["result"]["places"], json!([2, 1]));
        }
    }

    async fn assert_running(&self) {
        for (ann, _) in &self.sudoku {
            assert_eq!(ann.fill(1).await["status"], "active");
        }
        for table in &self.tables {
            table.act(0, 0, json!({"column": 0})).await.ok();
        }
    }
}

#[tokio::test]
async fn the_first_write_of_a_deletion_ends_every_game() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    let games = Games::start(&ann, &bo, 10).await;
    memory::game::join(&bo, &memory::game::invite(&ann).await).await.ok();
    ann.post(memory::game::ROOT, json!({})).await.ok();
    let searching = queued(&app, &ann, patient()).await;
    app.faults().arrange(Fault::CutOff, "account", 0, 1);

    assert!(ann.delete("/api/me").await.is_retryable());

    games.sudoku[0].0.send("here").await.refused(401, "UNAUTHENTICATED");
    games.tables[0].post(0, "resign").await.refused(401, "UNAUTHENTICATED");
    memory::game::flip(&ann, 0).await.refused(401, "UNAUTHENTICATED");
    games.assert_forfeited().await;
    bo.get("/api/couples/me").await.refused(404, "NO_COUPLE");
    search(&bo, json!({"difficulty": "easy", "waitSeconds": 0})).await.unwrap();
    assert!(searching.answer().await["matchId"].is_null());
}

#[tokio::test]
async fn a_player_with_more_matches_than_one_write_holds_exists_until_the_last_has_ended() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    let games = Games::start(&ann, &bo, 23).await;

    let mut cut_offs = 0;
    while ann.get("/api/me").await.status == 200 {
        app.faults().arrange(Fault::CutOff, "account", 0, 1);
        assert!(ann.delete("/api/me").await.is_retryable());
        cut_offs += 1;
    }

    assert_eq!(cut_offs, 3);
    games.assert_forfeited().await;
}

#[tokio::test]
async fn a_refused_deletion_forfeits_nothing() {
    let pool = Pool::start().await;
    let (ann, bo) = (pool.player(100).await, pool.guest().await);
    let games = Games::start(&ann, &bo, 11).await;
    memory::game::join(&bo, &memory::game::invite(&ann).await).await.ok();

    ann.delete("/api/me").await.refused(400, "FAILED_PRECONDITION");

    games.assert_running().await;
    bo.get("/api/couples/me").await.ok();
}

#[tokio::test]
async fn a_token_from_before_a_deletion_moves_in_no_match_of_the_next_account() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let signed_in = |time: i64| {
        let token = issuer.token_with("ann", json!({"iat": time, "auth_time": time}));
        Player { uid: "ann".to_owned(), client: bearer(&app, &token) }
    };
    let (old, bo) = (signed_in(seconds()), app.guest().await);
    Games::start(&old, &bo, 1).await.assert_running().await;
    old.delete("/api/me").await.ok();
    app.skip(TimeDelta::seconds(1)).await;

    let games = Games::start(&signed_in(seconds() + 30), &bo, 1).await;

    for path in [games.sudoku[0].0.path(), games.tables[0].path.clone()] {
        old.post(&format!("{path}/resign"), json!({})).await.refused(401, "UNAUTHENTICATED");
    }
    games.assert_running().await;
}
