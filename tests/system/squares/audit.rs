use std::sync::atomic::{AtomicBool, Ordering};

use parlor_core::{
    players::Profile,
    wallet::{self, Account, Line},
};
use parlor_platform::store::{Key, Record};
use parlor_rules::{PlayerId, money::Cents};
use parlor_squares::StoredBoard;
use serde_json::json;

use super::pool::*;

/// A board that has paid its first quarter to its one owner, long enough ago to have landed.
async fn played() -> (Pool, PlayerId) {
    let pool = Pool::start().await;
    pool.open(json!({"boardId": "b"})).await;
    let owner = pool.sell_out("b", 1).await.remove(0);
    pool.score("live", &[7], &[0]).await;
    pool.advance(HOLD).await;
    pool.advance(HOLD * 2).await;
    pool.audited().await;
    (pool, PlayerId::new(&owner.uid))
}

/// Changes or deletes a record behind the API's back.
async fn tamper<T: Record>(pool: &Pool, key: Key, change: impl Fn(T) -> Option<T>) {
    let ctx = pool.context();
    let done = ctx.commit(async |tx| {
        let record: T = tx.load(key.clone()).await?.unwrap();
        change(record.clone()).map_or_else(|| tx.delete(&record), |changed| tx.put(&changed))
    });
    done.await.unwrap();
}

async fn parlor_audit(pool: &Pool) -> (Option<i32>, String) {
    let mut command = tokio::process::Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.args(["audit", "--url", pool.host.url(), "--token", pool.admin.token().unwrap()]);
    let output = command.output().await.unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[tokio::test]
async fn an_altered_balance_is_named_and_makes_the_command_fail() {
    let (pool, uid) = played().await;
    let (code, printed) = parlor_audit(&pool).await;
    assert_eq!((code, printed.lines().last()), (Some(0), Some("The books are in order.")));

    tamper(&pool, Account::key_of(&uid), |mut account: Account| {
        account.wallet.balance = Cents::new(2501);
        Some(account)
    })
    .await;

    let (code, printed) = parlor_audit(&pool).await;
    assert_eq!(code, Some(1));
    assert_eq!(
        Vec::from_iter(printed.lines().take(2)),
        [
            &format!(
                "MISMATCH wallet {uid}: Its balance is 2501 cents, but its ledger adds up to 2500."
            ),
            "MISMATCH total: 10000 cents came in, but wallets, boards and rake have 10001."
        ]
    );
}

#[tokio::test]
async fn a_prize_paid_twice_is_found_even_with_a_proper_ledger_line() {
    let (pool, uid) = played().await;
    let ctx = pool.context();
    let prize: Line = ctx.get(Line::key_of(&uid, 3)).await.unwrap().unwrap();

    let again =
        ctx.commit(async |tx| wallet::post(&tx, &uid, 2500, prize.cause.clone(), tx.now()).await);
    again.await.unwrap();

    let stray = format!("wallet {uid}: Line 4 names board b, which did not post it.");
    assert_eq!(pool.audit(100).await.0, [stray]);
}

#[tokio::test]
async fn a_missing_line_wallet_or_board_is_found() {
    for (lost, problem) in [
        ("line", "by 2500 cents, but their ledger has no such line"),
        ("wallet", "It counts 0 lines, but its ledger has a line 3"),
        ("board", "Line 2 names board b, which does not exist"),
    ] {
        let (pool, uid) = played().await;
        match lost {
            "line" => tamper::<Line>(&pool, Line::key_of(&uid, 3), |_| None).await,
            "wallet" => tamper::<Account>(&pool, Account::key_of(&uid), |_| None).await,
            _ => tamper::<StoredBoard>(&pool, StoredBoard::key_of("b"), |_| None).await,
        }

        let (findings, _) = pool.audit(100).await;
        assert!(findings.iter().any(|finding| finding.contains(problem)), "{findings:?}");
    }
}

#[tokio::test]
async fn a_board_that_holds_too_much_is_found() {
    let (pool, _) = played().await;

    tamper(&pool, StoredBoard::key_of("b"), |stored: StoredBoard| {
        let mut board = serde_json::to_value(&stored.board).unwrap();
        board["held"] = json!(7600);
        Some(StoredBoard { board: serde_json::from_value(board).unwrap(), ..stored })
    })
    .await;

    assert_eq!(
        pool.audit(100).await.0,
        [
            "board b: It holds 7600 cents, but its fees, prizes and refunds leave 7500.",
            "total: 10000 cents came in, but wallets, boards and rake have 10100."
        ]
    );
}

#[tokio::test]
async fn a_rating_must_follow_from_its_matches() {
    let pool = Pool::start().await;
    let (loser, winner) = (pool.guest().await, pool.guest().await);
    crate::sudoku::table::win(&pool, &winner, &loser).await;
    let imported = json!({"onlineStats": {"elo": 1500, "wins": 9}});
    pool.admin.put("/api/admin/users/veteran", imported).await.ok();
    pool.audited().await;

    tamper(&pool, Profile::key_of(&PlayerId::new(&winner.uid)), |mut profile: Profile| {
        profile.stats.elo += 16;
        Some(profile)
    })
    .await;

    let record = "after 1 games (1 won, 0 lost, 0 drawn)";
    let problem = format!("The profile has 1032 {record}, but its matches give 1016 {record}.");
    assert_eq!(pool.audit(100).await.0, [format!("rating {}: {problem}", winner.uid)]);
}

#[tokio::test]
async fn money_that_moves_between_two_pages_is_no_mismatch() {
    let (pool, _) = played().await;
    let wallets = pool.admin.get("/api/admin/audit").await.ok();
    assert_eq!([&wallets["checked"]["wallets"], &wallets["checked"]["boards"]], [1, 0]);

    pool.score("live", &[7, 0], &[0, 0]).await;
    pool.advance(HOLD).await;
    let mut page = wallets;
    while let Some(cursor) = page["cursor"].as_str() {
        page = pool.admin.get(&format!("/api/admin/audit?cursor={cursor}")).await.ok();
        assert_eq!(page["items"], json!([]));
    }

    assert_eq!(page["totals"]["movingCents"], 2500);
}

#[tokio::test]
async fn the_audit_stays_clean_and_writes_nothing_while_play_goes_on() {
    let pool = Pool::start().await;
    let over = AtomicBool::new(false);
    let play = async {
        let (sold_out, half_sold) = (pool.open(json!({})).await, pool.open(json!({})).await);
        pool.sell_out(&sold_out, 10).await;
        for index in 0..10 {
            enter(&pool.player(100).await, &half_sold, [index]).await.ok();
        }
        pool.score("final", &[7; 4], &[3; 4]).await;
        pool.advance(HOLD).await;
        over.store(true, Ordering::Relaxed);
    };
    let audits = async {
        while !over.load(Ordering::Relaxed) {
            assert_eq!(pool.audit(5).await.0, [""; 0]);
        }
    };
    tokio::join!(play, audits);
    pool.drain().await;

    let before = pool.meter();
    assert_eq!(pool.audited().await["balancesCents"], 11_000);
    assert_eq!(pool.meter().since(&before).writes, 0);
}
