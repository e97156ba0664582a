//! Export, deletion and the audit for a player with a long history: no request reads all of it.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use parlor::{client::Method, host::Fault};
use parlor_core::players::Profile;
use parlor_platform::store::encode;
use parlor_rules::{Difficulty, PlayerId};
use parlor_sudoku::{
    Played, StoredMatch,
    rules::{
        Kind, Match, Player as Seated, Rating, Settlement,
        puzzle::{Puzzle, Seat},
    },
};
use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use super::veteran::kinds_holding;
use crate::{
    app::{Player, TestApp},
    squares::pool::*,
};

/// Stores `count` rated wins of one point each, and the profile that they give, `off_by` points.
pub async fn give_wins(app: &TestApp, player: &Player, count: u32, off_by: u32) {
    let uid = PlayerId::new(&player.uid);
    let puzzle = Puzzle::generate(Difficulty::Easy, &mut StdRng::seed_from_u64(1));
    let mut items = Vec::new();
    for number in 0..count {
        let at = app.now() - TimeDelta::minutes((count - number).into());
        let players = [
            Seated::human(uid.clone(), "Ann", 1000),
            Seated::human(PlayerId::new("bo"), "Bo", 1000),
        ];
        let mut won = Match::start(Kind::Ranked, Difficulty::Easy, puzzle.clone(), players, at);
        won.resign(Seat::Two, at);
        won.settle(Settlement::Rated([Rating { change: 1, new: 1001 + number }; 2]), at);
        let stored = StoredMatch::new(&format!("{uid}-{number}"), won);
        items.extend([
            encode(&stored, at).unwrap(),
            encode(&Played::new(&uid, &stored), at).unwrap(),
        ]);
    }
    app.host.load("SudokuTable", items).await.unwrap();
    let mut profile: Profile = app.context().get(Profile::key_of(&uid)).await.unwrap().unwrap();
    (profile.stats.elo, profile.stats.games_played, profile.stats.wins) =
        (1000 + count + off_by, count, count);
    app.host.load("PlayersTable", vec![encode(&profile, app.now()).unwrap()]).await.unwrap();
}

/// The answer, and the read units that it took.
pub async fn metered<T>(app: &TestApp, request: impl Future<Output = T>) -> (T, f64) {
    app.drain().await;
    let before = app.meter();
    let answer = request.await;
    (answer, app.meter().since(&before).read_units)
}

#[tokio::test]
async fn a_part_of_an_export_reads_only_itself_and_none_repeats_or_skips_when_the_account_changes()
{
    let pool = Pool::start().await;
    let ann = pool.player(1).await;
    give_wins(&pool, &ann, 120, 0).await;
    let names: Vec<_> = (10..52).map(|number| number.to_string()).collect();
    for name in &names {
        let request = ann.request(Method::PUT, &format!("/api/me/data/{name}"));
        ann.send(request.body(json!("x".repeat(65_000)).to_string())).await.ok();
    }

    let (first, for_first) = metered(&pool, ann.get("/api/me/export")).await;
    let first = first.ok();
    ann.delete("/api/me/data/10").await.ok();
    let next = format!("/api/me/export?cursor={}", first["cursor"].as_str().unwrap());
    let (second, for_second) = metered(&pool, ann.get(&next)).await;
    let second = second.ok();

    let all = |list: &str, field: &str| -> Vec<Value> {
        let items = [&first, &second].map(|part| part.pointer(list).unwrap().as_array().unwrap());
        items.into_iter().flatten().map(|item| item[field].clone()).collect()
    };
    assert_eq!(all("/documents", "name"), names);
    let newest_first: Vec<_> =
        (0..120).rev().map(|number| format!("{}-{number}", ann.uid)).collect();
    assert_eq!(all("/sudoku/matches", "matchId"), newest_first);
    assert_eq!(all("/wallet/transactions", "amountCents"), [1]);
    assert_eq!(json!([second["cursor"], first["wallet"]["balanceCents"]]), json!([null, 1]));
    // A document is 16 units and a match 1. The second part has 2 documents and the matches.
    assert!(for_second < 200.0 && for_first > 600.0, "{for_first} and {for_second}");
}

#[tokio::test]
async fn the_audit_takes_long_histories_a_page_at_a_time_and_still_finds_a_wrong_rating() {
    let pool = Pool::start().await;
    let players = pool.guests(3).await;
    for (player, off_by) in players.iter().zip([0, 5, 0]) {
        give_wins(&pool, player, 200, off_by).await;
    }

    let (mut cursor, mut subjects, mut dearest) = (json!(""), Vec::new(), 0.0_f64);
    while let Some(at) = cursor.as_str() {
        let path = format!("/api/admin/audit?limit=10&cursor={at}");
        let (page, units) = metered(&pool, pool.admin.get(&path)).await;
        let mut page = page.ok();
        subjects.extend(page["items"].as_array().unwrap().iter().map(|it| it["subject"].clone()));
        (cursor, dearest) = (page["cursor"].take(), dearest.max(units));
    }

    assert_eq!(subjects, [format!("rating {}", players[1].uid)]);
    assert!(dearest < 50.0, "a step took {dearest} read units");
}

/// Ann has 250 stakes on three refunded boards, and nothing in her wallet.
async fn with_old_stakes(pool: &Pool) -> Player {
    let ann = pool.player(250).await;
    for squares in [100, 100, 50] {
        let board = pool.open(json!({"priceCents": 1})).await;
        for square in 0..squares {
            enter(&ann, &board, [square]).await.ok();
        }
        pool.admin.post(&format!("/api/admin/boards/{board}/cancel"), json!({})).await.ok();
    }
    pool.adjust(&ann, -250, "withdrawal").await.ok();
    ann
}

#[tokio::test]
async fn a_deletion_reads_old_stakes_once_however_often_it_is_cut_off_or_refused() {
    let pool = Pool::start().await;
    let ann = with_old_stakes(&pool).await;
    let live = pool.open(json!({"priceCents": 0, "guestsAllowed": true})).await;
    enter(&ann, &live, [0]).await.ok();
    pool.faults().arrange(Fault::CutOff, "account", 0, 2);

    let mut refusals = BTreeSet::new();
    for expected in [503, 503, 400, 400] {
        let reply = ann.delete("/api/me").await;
        assert_eq!(reply.status, expected);
        refusals.extend(reply.body["boardIds"][0].as_str().map(str::to_owned));
    }
    assert_eq!(refusals, [live.clone()].into());

    // If the first two boards were read again, they would now count as live.
    let boards = pool.admin.list(&format!("/api/games/{GAME}/boards")).await.unwrap();
    for board in &boards[2..] {
        pool.break_board(board["boardId"].as_str().unwrap()).await;
    }
    pool.admin.post(&format!("/api/admin/boards/{live}/cancel"), json!({})).await.ok();
    ann.delete("/api/me").await.ok();

    let left = kinds_holding(&pool, &ann.uid).await;
    assert!(!left.iter().any(|kind| kind.to_lowercase().contains("stake")), "{left:?}");
}
