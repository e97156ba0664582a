//! A player's export, and the operator's view of them.

use chrono::TimeDelta;
use futures::future::join_all;
use parlor::{
    client::{Method, Reply},
    host::Fault,
};
use parlor_functions::tables::PLAYERS;
use parlor_platform::store::Cursor;
use serde_json::{Value, json};

use super::{
    changed,
    history::{give_wins, metered},
    me,
    veteran::{NAME, SECRET_NOTE, Veteran},
};
use crate::{
    app::{Player, TestApp},
    squares::pool::Pool,
    sudoku::table::{count, private},
};

#[tokio::test]
async fn an_export_holds_every_area_and_only_the_callers_part() {
    let pool = Pool::start().await;
    let Veteran { player, friend, board } = Veteran::join(&pool).await;

    let export = player.get("/api/me/export").await.ok();

    for (pointer, expected) in [
        ("/profile/displayName", json!(NAME)),
        ("/profile/onlineStats/elo", json!(1016)),
        ("/profile/byDifficulty/0/wins", json!(1)),
        ("/documents/0/value/text", json!(SECRET_NOTE)),
        ("/notifications", json!(player.notifications().await)),
        ("/wallet/balanceCents", json!(400)),
        ("/wallet/transactions", json!(player.list("/api/me/transactions").await.unwrap())),
        ("/sudoku/matches/0/matchId", json!(friend.id)),
        ("/squares/squares/0/boardId", json!(board)),
        ("/memoryFlip/couple/partnerName", json!("Bo")),
        ("/cursor", json!(null)),
    ] {
        assert_eq!(export.pointer(pointer), Some(&expected), "{pointer}");
    }
    let others = friend.player.get("/api/me/export").await.ok();
    assert_eq!(json!([others["documents"], others["squares"]["squares"]]), json!([[], []]));

    let overview = pool.admin.get(&format!("/api/admin/users/{}", player.uid)).await.ok();
    let more = json!({
        "balanceCents": 400, "createdAt": crate::app::START, "nameLocked": false, "playRatings": [],
    });
    assert_eq!(overview, changed(me(&player).await, more));
}

#[tokio::test]
async fn an_export_that_is_too_large_for_lambda_comes_in_parts() {
    let app = TestApp::start().await;
    let ann = app.named("Ann").await;
    let names: Vec<_> = (10..51).map(|number| number.to_string()).collect();
    let document = format!("[12345678901234567890123,\"{}\"]", "x".repeat(65_000));
    for name in &names {
        let request = ann.request(Method::PUT, &format!("/api/me/data/{name}"));
        ann.send(request.body(document.clone())).await.ok();
    }

    let first = ann.get("/api/me/export").await.ok();
    let path = format!("/api/me/export?cursor={}", first["cursor"].as_str().unwrap());
    let text = ann.request(Method::GET, &path).send().await.unwrap().text().await.unwrap();

    let second: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(json!([second["cursor"], second["profile"]["displayName"]]), json!([null, "Ann"]));
    assert_eq!(text.matches(&document).count(), count(&second["documents"]));
    let documents = [&first, &second].map(|part| part["documents"].as_array().unwrap());
    let exported = documents.into_iter().flatten().map(|it| it["name"].as_str().unwrap());
    assert_eq!(exported.collect::<Vec<_>>(), names);
    let reply = ann.get("/api/me/export?cursor=-1").await;
    assert!(reply.refused(400, "INVALID_ARGUMENT").contains("`cursor`"));
}

async fn part(player: &Player, cursor: &Value) -> Reply {
    match cursor.as_str() {
        Some(cursor) => player.get(&format!("/api/me/export?cursor={cursor}")).await,
        None => player.get("/api/me/export").await,
    }
}

/// A player whose export has three parts.
async fn hoarder(app: &TestApp) -> Player {
    let ann = app.guest().await;
    for name in 10..92 {
        ann.put(&format!("/api/me/data/{name}"), json!("x".repeat(65_000))).await.ok();
    }
    ann
}

#[tokio::test]
async fn a_player_gets_six_exports_however_they_are_sent_and_then_one_an_hour() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    give_wins(&app, &ann, 50, 0).await;
    app.faults().arrange(Fault::LostReply, "account", 0, 1);
    let (first, for_one) = metered(&app, ann.get("/api/me/export")).await;
    first.ok();

    let answers = join_all([(); 12].map(|()| ann.get("/api/me/export"))).await;
    let (refusal, for_refusal) = metered(&app, ann.get("/api/me/export")).await;

    assert_eq!([200, 429].map(|status| super::count(&answers, status)), [5, 7]);
    refusal.refused(429, "RESOURCE_EXHAUSTED");
    assert_eq!(refusal.headers["retry-after"], "3600");
    assert!(for_one > 50.0 && for_refusal <= 4.0, "{for_one} and {for_refusal}");
    app.operator().get(&format!("/api/admin/users/{}/export", ann.uid)).await.ok();
    app.skip(TimeDelta::hours(1)).await;
    ann.get("/api/me/export").await.ok();
    ann.get("/api/me/export").await.refused(429, "RESOURCE_EXHAUSTED");
}

#[tokio::test]
async fn the_last_export_that_is_allowed_completes_with_retries_and_cannot_be_replayed() {
    let app = TestApp::start().await;
    let ann = hoarder(&app).await;
    let made_up = json!(Cursor(("matches", None::<String>)).encode());
    for _ in 0..5 {
        part(&ann, &made_up).await.ok();
    }

    let mut parts = vec![part(&ann, &Value::Null).await.ok()];
    while let Some(cursor) = parts.last().map(|it| it["cursor"].clone()).filter(Value::is_string) {
        app.faults().arrange(Fault::CutOff, "account", 0, 2);
        for _ in 0..2 {
            assert!(part(&ann, &cursor).await.is_retryable());
        }
        let unheard = part(&ann, &cursor).await.ok();
        assert_eq!(part(&ann, &cursor).await.ok(), unheard);
        parts.push(unheard);
    }

    assert_eq!(parts.iter().map(|it| count(&it["documents"])).collect::<Vec<_>>(), [40, 40, 2]);
    for cursor in [&Value::Null, &parts[0]["cursor"], &parts[1]["cursor"], &made_up] {
        part(&ann, cursor).await.refused(429, "RESOURCE_EXHAUSTED");
    }
}

/// Copies the one report that is stored, each with its line as release 0.2.0 lists it.
async fn copy_the_report_as_released(app: &TestApp, id: &str, copies: usize) {
    let items = app.items(PLAYERS).await.into_iter().map(|it| json!(serde_dynamo::Item::from(it)));
    let mut originals: Vec<_> = items.filter(|it| it.to_string().contains(id)).collect();
    originals.retain(|it| it["body"]["M"]["list"]["S"] != "by");
    originals.iter_mut().for_each(|it| it["format"]["N"] = "1".into());
    let copy = |number| {
        let text = json!(originals).to_string().replace(id, &format!("copy{number}"));
        serde_json::from_str::<Vec<serde_dynamo::Item>>(&text.replace("against", "about")).unwrap()
    };
    let items = (0..copies).flat_map(copy).map(Into::into).collect();
    app.host.load("PlayersTable", items).await.unwrap();
}

#[tokio::test]
async fn an_export_does_not_read_the_reports_that_it_leaves_out() {
    let app = TestApp::start().await;
    let (ann, bo) = private(&app).await;
    let cost = async || metered(&app, bo.player.get("/api/me/export")).await.1;
    let unreported = cost().await;

    let receipt = ann.player.post(&format!("{}/report", ann.path()), json!({})).await.ok();
    assert_eq!(cost().await, unreported);
    copy_the_report_as_released(&app, receipt["reportId"].as_str().unwrap(), 150).await;
    assert!(cost().await > unreported + 150.0);
    app.advance(TimeDelta::zero()).await;

    assert_eq!(cost().await, unreported);
    let path = format!("/api/admin/reports?uid={}", bo.player.uid);
    assert_eq!(app.operator().list(&path).await.unwrap().len(), 151);
}
