use parlor::client::Client;
use serde_json::{Value, json};

use super::pool::*;

/// One field of every item, page by page.
async fn pages(client: &Client, path: &str, field: &str) -> Value {
    let (mut pages, mut cursor) = (Vec::new(), String::new());
    loop {
        let page = client.get(&format!("{path}&cursor={cursor}")).await.ok();
        pages.push(Value::from_iter(
            page["items"].as_array().unwrap().iter().map(|it| it[field].clone()),
        ));
        match page["cursor"].as_str() {
            Some(next) => cursor = next.to_owned(),
            None => return pages.into(),
        }
    }
}

#[tokio::test]
async fn games_list_by_start_time_and_filter_across_pages() {
    let pool = Pool::start().await;
    for id in ["d", "c", "b", "a"] {
        pool.skip(MINUTE).await;
        pool.schedule(id).await;
    }
    for id in ["d", "b", "a"] {
        pool.admin
            .put(&format!("/api/admin/games/{id}/score"), json!({"status": "postponed"}))
            .await
            .ok();
    }

    let ids = async |query| pages(&pool.admin, &format!("/api/games?{query}"), "gameId").await;
    assert_eq!(ids("limit=2").await, json!([[GAME, "d"], ["c", "b"], ["a"]]));
    assert_eq!(ids("limit=2&status=postponed").await, json!([["d", "b"], ["a"]]));
    assert_eq!(ids("limit=2&status=scheduled").await, json!([[GAME, "c"]]));
    assert_eq!(ids("status=final").await, json!([[]]));
}

#[tokio::test]
async fn a_players_squares_page_across_entries_under_their_current_name() {
    let pool = Pool::start().await;
    let (first, second) = (pool.open(json!({})).await, pool.open(json!({})).await);
    let (player, other) = (pool.player(1000).await, pool.player(100).await);
    enter(&player, &first, [9, 1, 5]).await.ok();
    enter(&other, &first, [2]).await.ok();
    enter(&player, &second, [0]).await.ok();
    enter(&player, &first, [4, 3]).await.ok();
    player.patch("/api/me", json!({"displayName": "Zoë"})).await.ok();

    assert_eq!(
        pages(&player, "/api/me/squares?limit=2", "index").await,
        json!([[3, 4], [0, 1], [5, 9]])
    );
    assert_eq!(
        pages(&player, "/api/me/squares?limit=1", "index").await,
        json!([[3], [4], [0], [1], [5], [9]])
    );
    let sold = format!("/api/boards/{first}/squares");
    assert_eq!(
        pages(&player, &format!("{sold}?limit=1"), "index").await,
        json!([[1, 2, 3, 4, 5, 9]])
    );
    assert_eq!(pages(&other, &format!("{sold}?mine=true"), "index").await, json!([[2]]));
    assert_eq!(
        other.get(&sold).await.ok()["items"][0],
        json!({"boardId": first, "gameId": GAME, "userID": player.uid, "displayName": "Zoë", "index": 1,
            "square": null, "timestamp": pool.now(), "updated_time": pool.now()})
    );
    let ledger = format!("/api/admin/users/{}/transactions?limit=3", player.uid);
    assert_eq!(pages(&pool.admin, &ledger, "balanceCents").await, json!([[400, 600, 700], [1000]]));
}
