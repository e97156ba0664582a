use super::*;

#[tokio::test]
async fn matches_are_listed_newest_first_in_pages_as_they_stand_now() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    let lobby = open_lobby(&ann).await;
    app.skip(seconds(1)).await;
    let ranked = versus_bot(&ann).await;
    ranked.fill(1).await;
    app.skip(minutes(40)).await;
    let practice = practise(&ann).await;

    let first = ann.get("/api/sudoku/matches?limit=2").await.ok();
    let cursor = first["cursor"].as_str().unwrap();
    let second = ann.get(&format!("/api/sudoku/matches?limit=2&cursor={cursor}")).await.ok();

    let items = [&first, &second].into_iter().flat_map(|page| page["items"].as_array().unwrap());
    let seen: Vec<_> =
        items.map(|item| json!([item["matchId"], item["type"], item["status"]])).collect();
    let expected = [
        json!([practice.id, "ai", "active"]),
        json!([ranked.id, "ranked", "completed"]),
        json!([lobby["matchId"], "private", "abandoned"]),
    ];
    assert_eq!((seen, &second["cursor"]), (expected.into(), &Value::Null));

    // The list saved the ending that it showed, so the stream rates it with no sweep.
    app.drain().await;
    assert_eq!(stats(&ann).await["losses"], 1);
}
