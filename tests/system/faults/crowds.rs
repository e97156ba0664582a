//! Everyone at once, with faults on, and with no more retries than the client makes.

use std::collections::BTreeMap;

use chrono::TimeDelta;
use futures::future::join_all;
use parlor::host::Fault;
use serde_json::json;

use crate::app::{Player, TestApp};

/// Faults stay off while the crowd signs in.
async fn crowd(size: usize) -> (TestApp, Vec<Player>) {
    let app = TestApp::configured(|options| options.faults = Some(3)).await;
    app.faults().enable(false);
    let players = app.guests(size).await;
    (app, players)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hundred_buyers_of_different_squares_all_get_them() {
    let (app, buyers) = crowd(100).await;
    let (operator, start) = (app.operator(), app.now() + TimeDelta::hours(1));
    let game = json!({"gameId": "g", "homeTeam": "Home", "awayTeam": "Away", "startTime": start});
    operator.post("/api/admin/games", game).await.ok();
    let board = json!({"gameId": "g", "boardId": "b", "priceCents": 100});
    operator.post("/api/admin/boards", board).await.ok();
    for Player { uid, .. } in &buyers {
        let credit = json!({"amountCents": 250, "reference": uid});
        operator.post(&format!("/api/admin/users/{uid}/adjustments"), credit).await.ok();
    }

    app.faults().enable(true);
    let entries = buyers.iter().enumerate().map(async |(index, buyer)| {
        let entry = json!({"boardId": "b", "selectedSquareIndexes": [index]});
        buyer.retrying().call("enterBoard", entry).await
    });
    let replies = join_all(entries).await;
    app.faults().enable(false);

    for reply in replies {
        assert_eq!(reply.ok()["balanceCents"], 150);
    }
    let squares = buyers[0].list("/api/boards/b/squares").await.unwrap();
    let owners: Vec<_> = squares.iter().map(|square| square["userID"].as_str().unwrap()).collect();
    assert_eq!(owners, buyers.iter().map(|buyer| &buyer.uid).collect::<Vec<_>>());
    assert!(app.meter().faults_by_kind[&Fault::Conflict] > 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn two_hundred_searchers_are_seated_once_each() {
    let (app, searchers) = crowd(200).await;

    app.faults().enable(true);
    let search = json!({"difficulty": "easy"});
    let searches =
        searchers.iter().map(async |it| it.retrying().call("matchmaking", search.clone()).await);
    let replies = join_all(searches).await;
    app.faults().enable(false);

    let mut seats = BTreeMap::<String, Vec<bool>>::new();
    for (searcher, reply) in searchers.iter().zip(replies) {
        let found = reply.ok();
        let matches = searcher.list("/api/sudoku/matches").await.unwrap();
        assert_eq!(
            matches.iter().map(|it| &it["matchId"]).collect::<Vec<_>>(),
            [&found["matchId"]]
        );
        let id = found["matchId"].as_str().unwrap().to_owned();
        seats.entry(id).or_default().push(found["opponentFound"] == true);
    }
    for (id, met_a_human) in &seats {
        assert!(matches!(met_a_human[..], [true, true] | [false]), "{id}: {met_a_human:?}");
    }
    assert!(seats.len() < 200, "nobody met anybody");
    println!("{} of 200 met a bot", 2 * seats.len() - 200);
}
