use parlor::host::Fault;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::pool::*;

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

async fn squares(pool: &Pool, board: &str) -> Vec<Value> {
    pool.admin.list(&format!("/api/boards/{board}/squares")).await.unwrap()
}

#[tokio::test]
async fn anyone_can_check_the_draw_by_the_published_recipe() {
    let pool = Pool::start().await;
    let id = pool.open(json!({})).await;
    let before = pool.board(&id).await;
    pool.sell_out(&id, 7).await;
    pool.drain().await;

    let (board, squares) = (pool.board(&id).await, squares(&pool, &id).await);
    let seed = board["drawSeed"].as_str().unwrap();
    let owners: Vec<_> = squares.iter().map(|square| square["userID"].as_str().unwrap()).collect();
    let [home, away] = ["home", "away"].map(|axis| {
        let mut digits: Vec<_> = (0..10).map(|digit| digit.to_string()).collect();
        digits.sort_by_key(|digit| sha256(&format!("{seed}:{axis}:{digit}:{}", owners.join(","))));
        digits
    });

    assert!(["drawSeed", "home_numbers", "away_numbers"].iter().all(|it| before[it].is_null()));
    assert_eq!(before["drawCommitment"], sha256(seed));
    assert_eq!([&board["home_numbers"], &board["away_numbers"]], [&json!(home), &json!(away)]);
    for (index, square) in squares.iter().enumerate() {
        assert_eq!(square["square"], format!("{}{}", away[index / 10], home[index % 10]));
    }
    pool.audited().await;
}

#[tokio::test]
async fn the_draw_happens_once_however_often_its_record_is_delivered() {
    let pool = Pool::start().await;
    let id = pool.open(json!({"autoRenew": true, "rakeBps": 500})).await;
    pool.faults().arrange(Fault::Repeated, "board-full", 0, 5);
    pool.faults().arrange(Fault::CutOff, "board-full", 0, 1);
    let players = pool.sell_out(&id, 3).await;
    pool.drain().await;
    let drawn = pool.board(&id).await;
    pool.advance(MINUTE).await;

    let faults = pool.meter().faults_by_kind;
    assert!(faults[&Fault::Repeated] > 0 && faults[&Fault::CutOff] == 1);
    let boards = pool.admin.list(&format!("/api/games/{GAME}/boards")).await.unwrap();
    let [next, first] = boards.as_slice() else { panic!("{} boards", boards.len()) };
    assert_eq!(first, &drawn);
    assert_eq!(next["boardId"], drawn["nextBoardId"]);
    assert_eq!(
        [&next["status"], &next["rakeBps"], &next["autoRenew"]],
        [&json!("open"), &json!(500), &json!(true)]
    );
    assert_ne!(next["drawCommitment"], drawn["drawCommitment"]);
    for player in &players {
        assert_eq!(player.notified("board_full").await.len(), 1);
    }
    pool.audited().await;
}

#[tokio::test]
async fn no_reader_sees_some_squares_numbered_and_others_not() {
    let pool = Pool::start().await;
    let id = pool.open(json!({})).await;
    // With the record lost, the draw waits for the schedule, so the reader sees both sides of it.
    pool.faults().arrange(Fault::DroppedRecord, "board-full", 0, 1);
    pool.sell_out(&id, 2).await;
    pool.drain().await;
    let numbered =
        async || squares(&pool, &id).await.iter().filter(|it| !it["square"].is_null()).count();
    assert_eq!((numbered().await, &pool.board(&id).await["status"]), (0, &json!("open")));

    let reader = async {
        for _ in 0..2000 {
            match numbered().await {
                0 => continue,
                count => return count,
            }
        }
        0
    };
    let (first_seen, ()) = tokio::join!(reader, pool.advance(MINUTE));

    assert_eq!(first_seen, 100);
    pool.audited().await;
}

#[tokio::test]
async fn a_board_sold_out_just_before_kick_off_still_plays() {
    let pool = Pool::start().await;
    let id = pool.open(json!({"autoRenew": true})).await;
    pool.skip(UNTIL_KICK_OFF - chrono::TimeDelta::milliseconds(1)).await;
    pool.faults().arrange(Fault::DroppedRecord, "board-full", 0, 1);
    let owner = pool.sell_out(&id, 1).await.remove(0);

    pool.advance(MINUTE).await;
    let board = pool.board(&id).await;
    assert_eq!([&board["status"], &board["nextBoardId"]], [&json!("active"), &Value::Null]);

    pool.score("final", &[7; 4], &[3; 4]).await;
    pool.advance(HOLD).await;
    assert_eq!((pool.winners(&id).await.len(), balance(&owner).await), (4, 10_000));
    pool.audited().await;
}
