//! Suspended senders, and muted pools.

use parlor_functions::tables::{PLAYERS, POOLS};
use serde_json::{Value, json};

use super::{ANN_LOSES, ANN_WINS, drawn_pool, owner_of, results, start};
use crate::{
    app::{Player, TestApp},
    operator::{support, suspend, user},
    play::table::{FOUR, Table},
    pools::office::{Office, create, messages},
    sudoku::table::private,
};

async fn mute_of(office: &Office, player: &Player) -> Value {
    player.get(&format!("{}/mute", office.path)).await.ok()
}

#[tokio::test]
async fn a_suspended_host_notifies_nobody_and_leaves_no_false_win() {
    let (app, google) = start().await;
    let (office, ann) = drawn_pool(&app).await;
    let open = Office::of(&office.host, &create(&app, &office.host, json!({})).await.ok());
    open.take(&ann, [0]).await.ok();
    office.end_on(&[ANN_WINS]).await;
    app.drain().await;
    google.rung();
    suspend(&app, &office.host).await.ok();

    office.end_on(&[ANN_LOSES, ANN_WINS]).await;
    open.draw().await;
    open.post(&open.host, "cancel", json!({})).await.ok();

    assert_eq!(messages(&app, &ann).await, ["The numbers of Third floor are drawn."]);
    assert_eq!(google.rung().len(), 0);

    support(&app).delete(&user(&office.host, "/suspension")).await.ok();
    office.end_on(&[ANN_LOSES, ANN_WINS, ANN_WINS]).await;
    app.drain().await;
    assert_eq!(google.rung(), ["ann pool_won"]);
}

#[tokio::test]
async fn a_player_still_hears_of_the_win_that_a_suspension_gives_them() {
    let app = TestApp::start().await;
    let (ann, bo) = private(&app).await;
    Table::of(&[ann.player.clone(), bo.player.clone()], FOUR, json!({})).await;

    suspend(&app, &bo.player).await.ok();
    app.drain().await;

    for kind in ["match_finished", "play_finished"] {
        assert_eq!(ann.player.notified(kind).await[0]["title"], "You won");
    }
}

#[tokio::test]
async fn a_muted_pool_is_silent_for_that_member_alone_until_it_is_unmuted() {
    let (app, google) = start().await;
    let (office, ann) = drawn_pool(&app).await;
    let other = Office::of(&office.host, &create(&app, &office.host, json!({})).await.ok());
    other.take(&ann, [0]).await.ok();
    office.end_on(&[ANN_WINS]).await;
    app.drain().await;
    google.rung();
    assert_eq!(mute_of(&office, &ann).await, json!({"muted": false}));
    let pools = app.revisions(POOLS).await;

    for _ in 0..2 {
        assert_eq!(office.post(&ann, "mute", json!({})).await.ok(), json!({"muted": true}));
    }
    assert_eq!(app.revisions(POOLS).await, pools);
    assert_eq!(mute_of(&office, &ann).await, json!({"muted": true}));
    assert_eq!(mute_of(&office, &office.host).await, json!({"muted": false}));
    office.end_on(&[ANN_LOSES, ANN_WINS]).await;
    other.draw().await;

    assert_eq!((results(&app, &ann).await.len(), google.rung().len()), (0, 0));
    assert_eq!(results(&app, &office.host).await, [2500]);
    assert_eq!(ann.notified("pool_drawn").await.len(), 2);

    office.post(&ann, "mute", json!({"muted": false})).await.ok();
    office.end_on(&[ANN_LOSES, ANN_WINS, ANN_WINS]).await;
    app.drain().await;
    assert_eq!(google.rung(), ["ann pool_won"]);
}

#[tokio::test]
async fn only_a_member_mutes_a_pool() {
    let app = TestApp::start().await;
    let (office, ann) = drawn_pool(&app).await;
    let (stranger, by_id) = (owner_of(&app, &[]).await, format!("/api/pools/{}/mute", office.id));

    office.post(&stranger, "mute", json!({})).await.refused(400, "FAILED_PRECONDITION");
    office.post(&app.anonymous(), "mute", json!({})).await.refused(401, "UNAUTHENTICATED");
    office.post(&ann, "mute", json!({"muted": "loud"})).await.refused(400, "INVALID_ARGUMENT");
    stranger.get(&by_id).await.refused(404, "NOT_FOUND");
    ann.post(&by_id, json!({})).await.ok();
}

#[tokio::test]
async fn a_mute_is_exported_and_a_deletion_erases_all_that_was_kept_to_limit_news() {
    let app = TestApp::start().await;
    let (office, ann) = drawn_pool(&app).await;
    office.end_on(&[ANN_WINS]).await;
    app.drain().await;
    office.post(&ann, "mute", json!({})).await.ok();
    let kept = async || {
        let items = app.items(PLAYERS).await;
        let partitions = ["allowances", "topics", "mutes"].map(|it| format!("{it}#{}", ann.uid));
        partitions.map(|pk| items.iter().any(|item| item["pk"].as_s() == Ok(&pk)))
    };
    assert_eq!(kept().await, [true; 3]);
    let export = ann.get("/api/me/export").await.ok();
    assert_eq!(export["mutedTopics"], json!([format!("pool:{}", office.id)]));

    ann.delete("/api/me").await.ok();
    office.end_on(&[ANN_LOSES]).await;
    app.drain().await;

    assert_eq!(kept().await, [false; 3]);
}
