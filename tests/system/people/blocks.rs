use parlor::host::Fault;
use parlor_core::tables::PLAYERS;

use super::*;

/// How many items of blocks and invites the table holds.
async fn stored(app: &TestApp) -> usize {
    let is_of_people = |kind: &str| ["blocks", "blockedPair", "invitation"].contains(&kind);
    app.items(PLAYERS).await.iter().filter(|it| is_of_people(it["kind"].as_s().unwrap())).count()
}

#[tokio::test]
async fn blocking_and_unblocking_are_safe_to_repeat_and_leave_nothing() {
    let app = TestApp::start().await;
    let [ann, bo, cy] = cast(&app, ["Ann", "Bo", "Cy"]).await;
    let first = json!({"uid": bo.uid, "displayName": "Bo", "blockedAt": app.now()});
    app.faults().arrange(Fault::CutOff, "account", 0, 1);
    block(&ann, &bo).await.refused(503, "UNAVAILABLE");
    app.skip(TimeDelta::seconds(1)).await;

    assert_eq!(block(&ann, &bo).await.ok(), first);
    block(&ann, &cy).await.ok();
    assert_eq!(names_in(&ann, "blocks").await, ["Cy", "Bo"]);

    for other in [&bo, &bo, &cy] {
        unblock(&ann, other).await.ok();
    }
    assert_eq!(names_in(&ann, "blocks").await, [""; 0]);
    assert_eq!(stored(&app).await, 0);
}

#[tokio::test]
async fn only_another_player_can_be_blocked() {
    let app = TestApp::start().await;
    let ann = app.guest().await;

    block(&ann, &ann).await.refused(400, "INVALID_ARGUMENT");
    for (uid, unblocked) in [("bot".to_owned(), 200), ("x".repeat(3000), 400)] {
        let path = format!("/api/me/blocks/{uid}");
        ann.put(&path, json!({})).await.refused(404, "NOT_FOUND");
        assert_eq!(ann.delete(&path).await.status, unblocked);
    }
    assert_eq!(stored(&app).await, 0);
}

#[tokio::test]
async fn a_player_has_a_hundred_places_and_the_deleted_take_none() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    let others = app.guests(102).await;
    for other in &others[..99] {
        block(&ann, other).await.ok();
    }

    let (one, other) = tokio::join!(block(&ann, &others[99]), block(&ann, &others[100]));
    let refused = if one.status == 200 { other } else { one };
    assert!(refused.refused(400, "TOO_MANY_BLOCKS").contains("100"));
    block(&ann, &others[0]).await.ok();

    others[0].delete("/api/me").await.ok();
    assert_eq!(names_in(&ann, "blocks").await.len(), 99);
    block(&ann, &others[101]).await.ok();
    assert_eq!(names_in(&ann, "blocks").await.len(), 100);

    app.faults().arrange(Fault::CutOff, "account", 2, 1);
    ann.delete("/api/me").await;
    app.advance(TimeDelta::minutes(5)).await;
    assert_eq!(stored(&app).await, 0);
}

#[tokio::test]
async fn the_blocker_and_a_moderator_see_a_block_and_its_target_never_does() {
    let app = TestApp::start().await;
    let [ann, bo] = cast(&app, ["Ann", "Bo"]).await;
    let export = async |player: &Player| player.get("/api/me/export").await.ok();
    let before = export(&bo).await;

    let made = block(&ann, &bo).await.ok();
    app.drain().await;

    assert_eq!(export(&ann).await["blocks"], json!([made]));
    assert_eq!(export(&bo).await, before);
    let reviewed = app.operator().get(&format!("/api/admin/users/{}/blocks", ann.uid)).await.ok();
    assert_eq!(reviewed, json!({"items": [made]}));
    app.operator().get("/api/admin/users/nobody/blocks").await.refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn deletion_erases_a_players_blocks_and_invites() {
    let app = TestApp::start().await;
    let [ann, bo, cy] = cast(&app, ["Ann", "Bo", "Cy"]).await;
    play_sudoku(&ann, &bo).await;
    let sent = invite(&ann, &bo, &open_four(&ann).await["code"]).await.ok();
    block(&ann, &cy).await.ok();
    assert_eq!(ann.get("/api/me/export").await.ok()["invitesSent"], json!([sent]));
    assert_eq!(stored(&app).await, 3);

    ann.delete("/api/me").await.ok();

    assert_eq!(stored(&app).await, 0);
    block(&ann, &cy).await.refused(401, "UNAUTHENTICATED");
}
