use super::*;
use crate::{
    memory::game,
    play::table::{self, lose_to_a_bot},
    sudoku::table::{practise, versus_bot},
};

#[tokio::test]
async fn people_of_every_game_are_listed_once_with_the_latest_first() {
    let app = TestApp::start().await;
    let [ann, bo, cy, di, ed] = cast(&app, ["Ann", "Bo", "Cy", "Di", "Ed"]).await;
    let a_minute_later = async || app.skip(TimeDelta::minutes(1)).await;
    play_goofspiel(&[&ann, &bo, &cy]).await;
    a_minute_later().await;
    game::join(&di, &game::invite(&ann).await).await.ok();
    ann.post(game::ROOT, json!({})).await.ok();
    a_minute_later().await;
    Table::of(&[ed, ann.clone()], FOUR, json!({})).await;
    a_minute_later().await;
    play_sudoku(&bo, &ann).await;
    bo.patch("/api/me", json!({"displayName": "Bob"})).await.ok();

    assert_eq!(names_in(&ann, "people").await, ["Bob", "Ed", "Di", "Cy"]);
    let latest = json!({
        "uid": bo.uid, "displayName": "Bob", "game": "sudoku", "gameName": "Sudoku Duo",
        "lastPlayedAt": app.now(),
    });
    assert_eq!(ann.get("/api/me/people").await.ok()["items"][0], latest);
}

#[tokio::test]
async fn bots_lobbies_the_deleted_and_the_blocked_are_nobodys_people() {
    let app = TestApp::start().await;
    let [ann, bo, cy, di] = cast(&app, ["Ann", "Bo", "Cy", "Di"]).await;
    versus_bot(&ann).await;
    practise(&ann).await;
    lose_to_a_bot(&ann).await;
    let lobby = table::create(&ann, GOOFSPIEL, json!({"seats": 3})).await.ok();
    table::join(&di, &lobby).await.ok();
    play_sudoku(&ann, &bo).await;
    play_sudoku(&ann, &cy).await;
    let seen_by_cy = cy.get("/api/me/people").await.ok();

    bo.delete("/api/me").await.ok();
    block(&ann, &cy).await.ok();

    assert_eq!(names_in(&ann, "people").await, [""; 0]);
    assert_eq!(cy.get("/api/me/people").await.ok(), seen_by_cy);
    unblock(&ann, &cy).await.ok();
    assert_eq!(names_in(&ann, "people").await, ["Cy"]);
}

#[tokio::test]
async fn partners_who_have_parted_still_know_each_other_until_one_is_deleted() {
    let app = TestApp::start().await;
    let [ann, bo] = cast(&app, ["Ann", "Bo"]).await;
    game::join(&bo, &game::invite(&ann).await).await.ok();

    ann.delete("/api/couples/me").await.ok();

    assert_eq!(names_in(&ann, "people").await, ["Bo"]);
    assert_eq!(names_in(&bo, "people").await, ["Ann"]);
    assert_eq!(ann.get("/api/me/export").await.ok()["memoryFlip"]["formerPartner"], bo.uid);
    ann.delete("/api/me").await.ok();
    bo.delete("/api/me").await.ok();
    assert_eq!(app.items(parlor_memory::tables::MEMORY).await, []);
}

#[tokio::test]
async fn the_list_holds_fifty_people_for_ninety_days() {
    let app = TestApp::start().await;
    let ann = app.named("Ann").await;
    for _ in 0..17 {
        let [bo, cy, di] = cast(&app, ["Bo", "Cy", "Di"]).await;
        play_goofspiel(&[&ann, &bo, &cy, &di]).await;
    }
    assert_eq!(names_in(&ann, "people").await.len(), 50);

    app.skip(TimeDelta::days(90)).await;

    assert_eq!(names_in(&ann, "people").await, [""; 0]);
}
