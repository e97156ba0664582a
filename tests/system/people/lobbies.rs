//! What a code does between two players of whom one has blocked the other.

use super::*;
use crate::{memory::game, play::table};

/// Opens a lobby of each kind.
async fn codes_of(host: &Player) -> [Value; 3] {
    let sudoku = open_lobby(host).await["matchCode"].take();
    [sudoku, open_four(host).await["code"].take(), game::invite(host).await]
}

/// What previewing and joining each is answered.
async fn try_all(guest: &Player, [sudoku, four, couple]: &[Value; 3]) -> [Reply; 5] {
    let preview = async |route, code: &Value| {
        guest.get(&format!("/api/{route}/invites/{}", code.as_str().unwrap())).await
    };
    [
        preview("sudoku", sudoku).await,
        join(guest, &json!({"matchCode": sudoku})).await,
        preview("play", four).await,
        table::join(guest, &json!({"code": four})).await,
        game::join(guest, couple).await,
    ]
}

#[tokio::test]
async fn to_a_blocked_player_a_code_is_one_that_does_not_exist() {
    let app = TestApp::start().await;
    let [ann, bo] = cast(&app, ["Ann", "Bo"]).await;
    let codes = codes_of(&ann).await;
    block(&ann, &bo).await.ok();
    let seen = |replies: [Reply; 5]| replies.map(|reply| (reply.status, reply.body));

    let blocked = seen(try_all(&bo, &codes).await);

    assert_eq!(blocked, seen(try_all(&bo, &["AAAAAA"; 3].map(Value::from)).await));
    assert!(blocked.iter().all(|(status, _)| *status == 404));
    // All ten counted as wrong guesses, so the limit on those gives nothing away either.
    game::join(&bo, &codes[2]).await.refused(429, "RESOURCE_EXHAUSTED");

    unblock(&ann, &bo).await.ok();
    app.skip(TimeDelta::minutes(1)).await;
    assert_eq!(try_all(&bo, &codes).await.map(|reply| reply.status), [200; 5]);
}

#[tokio::test]
async fn the_blocker_is_told_why_a_code_does_not_work() {
    let app = TestApp::start().await;
    let [ann, bo] = cast(&app, ["Ann", "Bo"]).await;
    block(&ann, &bo).await.ok();

    for reply in try_all(&ann, &codes_of(&bo).await).await {
        assert_eq!(reply.status, 400);
        assert!(reply.body.to_string().contains("BLOCKED"), "{}", reply.body);
    }
}

#[tokio::test]
async fn a_guests_block_counts_as_a_hosts_does_but_unseats_nobody() {
    let app = TestApp::start().await;
    let [host, ann, bo, cy] = cast(&app, ["Hana", "Ann", "Bo", "Cy"]).await;
    let lobby = table::create(&host, GOOFSPIEL, json!({"seats": 4})).await.ok();
    table::join(&ann, &lobby).await.ok();
    table::join(&cy, &lobby).await.ok();

    block(&ann, &bo).await.ok();
    block(&ann, &cy).await.ok();

    table::join(&bo, &lobby).await.refused(404, "NOT_FOUND");
    assert_eq!(table::join(&cy, &lobby).await.ok()["you"], 2);
}
