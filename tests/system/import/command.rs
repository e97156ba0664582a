//! Running an import, and running it again.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use axum::{Json, Router, http::StatusCode, response::IntoResponse};
use parlor::{
    host::{Fault, Role},
    template::TEMPLATE,
};
use parlor_functions::{App, areas::Kit, deployment::Packaging};
use serde_json::{Map, Value, json};

use super::{account, import, run};
use crate::{
    app::TestApp,
    players::{
        issuer::{Issuer, seconds, trusting},
        veteran::kinds_holding,
    },
    squares::pool::Pool,
};

const FILE: &str = r#"{"id": "pair", "user1_id": "ida", "user2_id": "noe", "love_points": 90}
{"uid": "ida", "profile": {"displayName": "Ida", "isAnonymous": false}, "onlineStats": {"currentElo": 1480, "highestElo": 1510, "totalMatches": 13, "wins": 7, "losses": 5}, "documents": {"theme": {"z": 1.10, "a": "x y"}, "draft": [1], "sound": true}}
{"id": "noe", "display_name": "Noé", "balanceCents": 1999}
"#;

#[tokio::test]
async fn players_find_their_things_and_a_second_run_undoes_nothing_that_they_did() {
    let issuer = Issuer::start().await;
    let pool = Pool::on(trusting(&[&issuer]).await).await;
    let first = import(&pool.admin, FILE, &[]).await;
    assert_eq!(
        first.out,
        "Ignoring `onlineStats.highestElo` in 1 record.\n\
         The file has 2 players, with 1 rating, 3 documents and $19.99 in all, and 1 couple.\n\
         Players: 2 imported, 0 up to date, 0 skipped, 0 refused.\n\
         Couples: 1 imported, 0 up to date, 0 skipped, 0 refused.\n"
    );
    let ida = pool.anonymous().with_token(&issuer.token("ida"));
    assert_eq!(account(&pool, "ida").await, json!(["Ida", 1480, 13, 0]));
    assert_eq!(ida.get("/api/couples/me").await.ok()["lovePoints"], 90);
    let theme = ida.request(parlor::client::Method::GET, "/api/me/data/theme").send().await;
    assert_eq!(theme.unwrap().text().await.unwrap(), r#"{"z":1.10,"a":"x y"}"#);

    ida.patch("/api/me", json!({"displayName": "Idun"})).await.ok();
    ida.put("/api/me/data/theme", json!("mine")).await.ok();
    ida.delete("/api/me/data/draft").await.ok();
    ida.delete("/api/couples/me").await.ok();
    let spent = json!({"amountCents": -999, "reference": "spent"});
    pool.admin.post("/api/admin/users/noe/adjustments", spent).await.ok();
    pool.drain().await;
    let before = pool.meter();
    let second = import(&pool.admin, FILE, &[]).await;

    assert!(second.is_ok && second.out.contains("line 1: pair was skipped"), "{second:?}");
    assert!(second.out.contains("`displayName`, `documents.theme`, `documents.draft`."));
    assert_eq!(pool.meter().since(&before).writes, 0);

    let corrected = FILE.replace("Noé", "Noah").replace("1999", "2500").replace("true", "false");
    assert!(import(&pool.admin, corrected.replace("1.10", "2"), &[]).await.is_ok);

    assert_eq!(account(&pool, "ida").await, json!(["Idun", 1480, 13, 0]));
    assert_eq!(account(&pool, "noe").await, json!(["Noah", 1000, 0, 1501]));
    assert_eq!(ida.get("/api/me/data/sound").await.ok(), false);
    assert_eq!(ida.get("/api/me/data/theme").await.ok(), "mine");
    ida.get("/api/me/data/draft").await.refused(404, "NOT_FOUND");
    ida.get("/api/couples/me").await.refused(404, "NO_COUPLE");
    pool.audited().await;
}

#[tokio::test]
async fn an_app_without_memory_flip_takes_the_players_and_says_why_it_refuses_couples() {
    let template = App::new::<Kit<()>>("").write_template(TEMPLATE, &[], Packaging::OneBinary);
    let app = TestApp::of(App::new::<Kit<()>>(&template.unwrap()), |_| ()).await;

    let run = import(&app.operator(), FILE, &[]).await;

    assert!(!run.is_ok && run.out.contains("Players: 2 imported"), "{run:?}");
    assert!(run.out.contains("line 1: pair was refused. Couples need Memory Flip"), "{run:?}");
}

#[tokio::test]
async fn a_player_who_deleted_their_account_stays_forgotten_even_if_they_come_back() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    assert!(import(&app.operator(), FILE, &[]).await.is_ok);
    app.anonymous().with_token(&issuer.token("ida")).delete("/api/me").await.ok();
    let is_skipped = async || {
        let run = import(&app.operator(), FILE, &[]).await;
        run.is_ok && run.out.contains("ida was skipped") && run.out.contains("pair was skipped")
    };

    assert!(is_skipped().await);
    assert_eq!(kinds_holding(&app, "player#ida").await, ["departure"]);

    let later = json!({"iat": seconds() + 30, "auth_time": seconds() + 30, "name": "New"});
    let back = app.anonymous().with_token(&issuer.token_with("ida", later));
    back.get("/api/me").await.ok();
    assert!(is_skipped().await);
    assert_eq!(account(&app, "ida").await, json!(["New", 1000, 0, 0]));
}

#[tokio::test]
async fn an_import_that_is_cut_off_and_faulted_pays_and_counts_everyone_once() {
    let pool = Pool::on(TestApp::configured(|options| options.faults = Some(3)).await).await;
    let rows: String = (0..300).map(|nth| format!("p{nth},{},1,100\n", 900 + nth * 3)).collect();
    pool.faults().arrange(Fault::CutOff, "squares", 5, 1);

    let run = import(&pool.admin, format!("uid,elo,wins,balanceCents\n{rows}"), &[]).await;

    assert!(run.is_ok, "{run:?}");
    pool.faults().enable(false);
    assert_eq!(pool.audited().await["balancesCents"], 30_000);
    let board = pool.anonymous().list("/api/leaderboards/overall").await.unwrap();
    assert_eq!(json!([board.len(), board[299]["rank"]]), json!([300, 300]));
}

#[tokio::test]
async fn a_player_brings_all_the_documents_that_a_player_may_have() {
    let app = TestApp::start().await;
    let ida = app.guest().await;
    let size = |nth| if nth % 30 == 0 { 65_000 } else { 1 };
    let documents: Map<_, _> =
        (0..100).map(|nth| (format!("d{nth}"), json!("x".repeat(size(nth))))).collect();

    let file = json!({"uid": ida.uid, "documents": documents}).to_string();
    let run = import(&app.operator(), file, &[]).await;

    assert!(run.is_ok && run.out.contains("Players: 1 imported"), "{run:?}");
    for (name, value) in &documents {
        assert_eq!(ida.get(&format!("/api/me/data/{name}")).await.ok(), *value);
    }
    ida.put("/api/me/data/more", json!(1)).await.refused(400, "FAILED_PRECONDITION");
}

#[tokio::test]
async fn throttling_and_outages_are_waited_out_and_a_refusal_fails_the_run() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = calls.clone();
    let answer = async move |Json(body): Json<Value>| match counter.fetch_add(1, Relaxed) {
        0 => StatusCode::TOO_MANY_REQUESTS.into_response(),
        1 => StatusCode::SERVICE_UNAVAILABLE.into_response(),
        _ => {
            let message = format!("Not {}.", body["players"][0]["uid"]);
            Json(json!({"results": [{"status": "refused", "kept": [], "message": message}]}))
                .into_response()
        }
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());

    let run = run("uid,name\nida,Ida", &["--url", &url, "--token", "t"]).await;

    assert!(!run.is_ok && run.out.contains("line 2: ida was refused. Not \"ida\"."), "{run:?}");
    assert_eq!(calls.load(Relaxed), 3);
}

#[tokio::test]
async fn a_token_that_may_not_import_is_told_so_at_once() {
    let app = TestApp::start().await;
    let run = import(&app.host.named_operator("Sam", Role::Support).unwrap(), FILE, &[]).await;
    assert!(!run.is_ok && run.errors.contains("`manage`"), "{run:?}");
}
