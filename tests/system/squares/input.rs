use serde_json::{Value, json};

use super::pool::*;

fn with(mut base: Value, changes: &Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

#[tokio::test]
async fn bad_input_is_refused_by_name_and_changes_nothing() {
    let pool = Pool::start().await;
    let (id, player) = (pool.open(json!({})).await, pool.player(1000).await);
    pool.drain().await;
    let before = pool.meter();
    let names = |reply: parlor::client::Reply, words: &[&str]| {
        let message = reply.refused(400, "INVALID_ARGUMENT");
        assert!(
            words.iter().all(|word| message.contains(word)),
            "{message} lacks one of {words:?}"
        );
    };

    for (indexes, cause) in [
        (json!([-1]), "has -1"),
        (json!([5, 100]), "has 100"),
        (json!([2.5]), "whole number, not 2.5"),
        (json!([7, 8, 7]), "repeats 7"),
        (json!([]), "is empty"),
        (json!([u64::MAX]), "too large"),
        (json!(null), "is required"),
    ] {
        let entry = json!({"boardId": id, "selectedSquareIndexes": indexes});
        names(player.call("enterBoard", entry).await, &["selectedSquareIndexes", cause]);
    }

    let shares = |q1: i64| json!({"payoutBps": {"q1": q1, "q2": 2500, "q3": 2500, "final": 2500}});
    for (change, words) in [
        (json!({"priceCents": -1}), ["priceCents", "not -1"]),
        (json!({"priceCents": 2.5}), ["priceCents", "whole number"]),
        (json!({"priceCents": i64::MAX}), ["priceCents", "100000000000"]),
        (
            json!({"priceCents": 0, "prizeCents": 100_000_000_001i64}),
            ["prizeCents", "100000000000"],
        ),
        (shares(2499), ["payoutBps", "10000, not 9999"]),
        (shares(i64::MAX), ["payoutBps.q1", "0 to 10000"]),
        (json!({"rakeBps": 10_001}), ["rakeBps", "0 to 10000"]),
        (json!({"prizeCents": 5}), ["prizeCents", "free boards"]),
        (json!({"priceCents": 0, "autoRenew": true}), ["autoRenew", "free board"]),
        (json!({"boardId": "a/b#c"}), ["boardId", "letters"]),
    ] {
        let board = with(json!({"gameId": GAME, "priceCents": 100}), &change);
        names(pool.admin.post("/api/admin/boards", board).await, &words);
    }

    for cents in [0, 100_000_000_001, i64::MAX, i64::MIN] {
        names(pool.adjust(&player, cents, "big").await, &["amountCents", "100000000000"]);
    }
    names(pool.adjust(&player, 1, " ").await, &["reference", "1 to 200"]);

    for (change, words) in [
        (json!({"home": [-7]}), ["home", "0 to 200"]),
        (json!({"away": [0, 0]}), ["home has 1", "away has 2"]),
        (json!({"periodsCompleted": 2}), ["periodsCompleted", "1 periods listed"]),
        (json!({"status": "final"}), ["final", "at least 4"]),
        (json!({"status": "over"}), ["status", "scheduled, live"]),
        (json!({"startTime": "2040-01-02T15:00"}), ["startTime", "ambiguous"]),
    ] {
        let score = json!({"status": "live", "periodsCompleted": 1, "home": [7], "away": [0]});
        names(pool.report(with(score, &change)).await, &words);
    }

    for list in ["/api/games", "/api/me/squares", "/api/me/wins", "/api/me/transactions"] {
        names(player.get(&format!("{list}?cursor=forged")).await, &["cursor"]);
    }
    names(pool.admin.get("/api/admin/audit?cursor=forged").await, &["cursor"]);
    for id in ["%23", "a%2Fb", &"x".repeat(3000)] {
        for path in [format!("/api/boards/{id}"), format!("/api/games/{id}/boards")] {
            player.get(&path).await.refused(404, "NOT_FOUND");
        }
    }

    assert_eq!(pool.meter().since(&before).writes, 0);
    assert_eq!(pool.audited().await["balancesCents"], 1000);
}

#[tokio::test]
async fn what_has_one_meaning_is_forgiven() {
    let pool = Pool::start().await;
    let id = pool.open(json!({"gameId": 401, "priceCents": "100", "payReversed": "true"})).await;
    let player = pool.player(200).await;

    let entry = json!({"boardId": format!(" {id} "), "selectedSquareIndexes": ["3", 4.0]});
    player.call("enterBoard", entry).await.ok();

    assert_eq!(pool.board(&id).await["selected_indexes"], json!([3, 4]));
    assert_eq!(pool.report(json!({"status": "Canceled"})).await.ok()["status"], "cancelled");
}

#[tokio::test]
async fn the_largest_amounts_are_paid_to_the_cent() {
    const LIMIT: i64 = 100_000_000_000;
    let pool = Pool::start().await;
    let id = pool.open(json!({"priceCents": LIMIT, "rakeBps": 1})).await;
    let player = pool.guest().await;
    for n in 0..100 {
        pool.adjust(&player, LIMIT, &n.to_string()).await.ok();
    }

    enter(&player, &id, 0..100).await.ok();
    pool.score("final", &[7; 4], &[3; 4]).await;
    pool.advance(HOLD).await;

    assert_eq!(balance(&player).await, 100 * LIMIT - LIMIT / 100);
    // Pages this small make the audit carry the ledger over from one to the next.
    let (findings, last) = pool.audit(3).await;
    assert_eq!((findings, &last["checked"]["lines"]), (vec![], &json!(105)));
    assert_eq!(last["totals"]["rakeCents"], LIMIT / 100);
}

#[tokio::test]
async fn an_id_creates_a_game_or_a_board_once() {
    let pool = Pool::start().await;
    let board = |price| json!({"gameId": GAME, "boardId": "b", "priceCents": price});

    pool.schedule(GAME).await;
    let first = pool.admin.post("/api/admin/boards", board(100)).await.ok();

    assert_eq!(pool.admin.post("/api/admin/boards", board(100)).await.ok(), first);
    pool.admin.post("/api/admin/boards", board(200)).await.refused(409, "ALREADY_EXISTS");
    let other = json!({"gameId": GAME, "homeTeam": "A", "awayTeam": "B", "startTime": pool.now()});
    pool.admin.post("/api/admin/games", other).await.refused(409, "ALREADY_EXISTS");
    assert_eq!(pool.admin.list(&format!("/api/games/{GAME}/boards")).await.unwrap(), [first]);
}

#[tokio::test]
async fn only_an_operator_touches_scores_boards_and_money() {
    let pool = Pool::start().await;
    let (id, player) = (pool.open(json!({})).await, pool.guest().await);
    let uid = &player.uid;

    for path in [
        "games",
        "boards",
        "scoreboard",
        "games/401/resolve",
        &format!("boards/{id}/cancel"),
        &format!("users/{uid}/adjustments"),
    ] {
        player
            .post(&format!("/api/admin/{path}"), json!({}))
            .await
            .refused(403, "PERMISSION_DENIED");
    }
    for path in ["audit", &format!("users/{uid}/transactions")] {
        player.get(&format!("/api/admin/{path}")).await.refused(403, "PERMISSION_DENIED");
    }
    player.put("/api/admin/games/401/score", json!({})).await.refused(403, "PERMISSION_DENIED");
    pool.anonymous().get(&format!("/api/boards/{id}")).await.refused(401, "UNAUTHENTICATED");
    pool.admin.get("/api/admin/users/nobody/transactions").await.refused(404, "NOT_FOUND");
    assert_eq!(
        pool.admin.list(&format!("/api/admin/users/{uid}/transactions")).await.unwrap().len(),
        0
    );
    let gift = json!({"amountCents": 1, "reference": "gift"});
    pool.admin.post("/api/admin/users/nobody/adjustments", gift).await.refused(404, "NOT_FOUND");
}
