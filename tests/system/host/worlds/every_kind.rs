//! A small world with every kind of stored item in it, stopped in the middle of everything.

use aws_sdk_dynamodb::types::AttributeValue;
use chrono::TimeDelta;
use jsonwebtoken::{EncodingKey, Header};
use parlor::{client::Client, host::Fault};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{ISSUER, SECRET, World, signed_in};
use crate::{
    app::{Player, TestApp},
    sudoku::table::Chair,
};

#[derive(Serialize, Deserialize)]
pub struct EveryKind {
    uids: [String; 3],
    cys_refresh_token: Value,
    running_match: String,
    practice_match: String,
    lobby_code: Value,
    couple_code: Value,
    puzzle: String,
}

impl World for EveryKind {
    async fn build(app: &TestApp) -> Self {
        build(app).await
    }

    fn views(&self) -> Vec<(&String, String)> {
        let exports = self.uids.iter().map(|uid| (uid, "/api/me/export".to_owned()));
        let shared = [
            "/api/leaderboards/overall",
            "/api/leaderboards/easy",
            "/api/me/rank",
            "/api/games",
            "/api/games/game/boards",
            "/api/boards/open/squares",
        ];
        exports.chain(shared.map(|path| (&self.uids[0], path.to_owned()))).collect()
    }

    async fn play_on(&self, app: &TestApp) {
        play_on(app, self).await
    }
}

fn anns_id_token() -> String {
    let claims =
        json!({"iss": ISSUER, "aud": "authenticated", "sub": "ann", "exp": 9_000_000_000_u64});
    jsonwebtoken::encode(
        &Header::default(),
        &claims,
        &EncodingKey::from_secret(SECRET.as_bytes()).unwrap(),
    )
    .unwrap()
}

fn match_path(answer: &Value) -> String {
    format!("/api/sudoku/matches/{}", answer["matchId"].as_str().unwrap())
}

async fn deposit(app: &TestApp, uid: &str) {
    let deposit = json!({"amountCents": 20_000, "reference": format!("deposit-{uid}")});
    app.operator().post(&format!("/api/admin/users/{uid}/adjustments"), deposit).await.ok();
}

async fn score(app: &TestApp, status: &str, periods: usize) {
    let score = json!({"status": status, "periodsCompleted": periods, "home": vec![7; periods], "away": vec![3; periods]});
    app.operator().put("/api/admin/games/game/score", score).await.ok();
    app.drain().await;
}

/// Puts a 1 in the first blank of the player's zone that has not had one.
async fn guess(player: &Client, path: &str) -> Value {
    let view = player.get(path).await.ok();
    let (rows, made) =
        if view["you"] == 1 { (0..4, "player1Moves") } else { (5..9, "player2Moves") };
    let blanks = rows
        .flat_map(|row| (0..9).map(move |col| (row, col)))
        .filter(|&(row, col)| view["gameState"]["initialBoard"][row][col] == 0);
    let (row, col) =
        blanks.into_iter().nth(view["gameState"][made].as_array().unwrap().len()).unwrap();
    player
        .post(&format!("{path}/moves"), json!({"moves": [{"row": row, "col": col, "value": 1}]}))
        .await
        .ok()["match"]["gameState"][made]
        .take()
}

/// Whoever's turn it is flips the first two hidden cards.
async fn flip(partners: [&Client; 2], puzzle: &str) -> Value {
    let state = partners[0].get(&format!("/api/sync/memory-flip/{puzzle}")).await.ok();
    let hidden: Vec<_> = state["puzzle"]["cards"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|card| card["status"] == "hidden")
        .collect();
    let mover = partners[usize::from(state["isMyTurn"] == false)];
    mover
        .post(
            "/api/sync/memory-flip/move",
            json!({"puzzleId": puzzle, "card1Id": hidden[0]["id"], "card2Id": hidden[1]["id"]}),
        )
        .await
        .ok()
}

async fn build(app: &TestApp) -> EveryKind {
    let (ann, bob, operator) = (app.named("Ann").await, app.named("Bob").await, app.operator());
    let mut session =
        app.anonymous().post("/api/auth/guest", json!({"displayName": "Cy"})).await.ok();
    let cy = app.anonymous().with_token(session["token"].as_str().unwrap());
    ann.post("/api/auth/link", json!({"idToken": anns_id_token()})).await.ok();
    ann.put("/api/me/data/settings", json!({"theme": "dark"})).await.ok();
    app.guest().await.delete("/api/me").await.ok();

    let start = app.now() + TimeDelta::minutes(1);
    operator
        .post(
            "/api/admin/games",
            json!({"gameId": "game", "homeTeam": "Home", "awayTeam": "Away", "startTime": start}),
        )
        .await
        .ok();
    operator.post("/api/admin/games", json!({"gameId": "later", "homeTeam": "Home", "awayTeam": "Away", "startTime": start + TimeDelta::hours(1)})).await.ok();
    for (player, game, board, squares) in
        [(&ann, "game", "full", 0..100), (&bob, "later", "open", 7..9)]
    {
        deposit(app, &player.uid).await;
        operator
            .post(
                "/api/admin/boards",
                json!({"gameId": game, "boardId": board, "priceCents": 100, "rakeBps": 400}),
            )
            .await
            .ok();
        player
            .call(
                "enterBoard",
                json!({"boardId": board, "selectedSquareIndexes": Vec::from_iter(squares)}),
            )
            .await
            .ok();
    }
    app.advance(TimeDelta::minutes(1)).await;
    score(app, "live", 1).await;
    app.advance(TimeDelta::minutes(3)).await;
    make_straggler(app).await;

    let search = json!({"difficulty": "easy", "allowBot": false});
    let (ranked, _) = tokio::join!(
        ann.call("matchmaking", search.clone()),
        bob.call("matchmaking", search.clone())
    );
    concede(&bob, &ann, &ranked.ok()).await;
    let running = ann.call("createPrivateMatch", json!({"difficulty": "expert"})).await.ok();
    bob.call("joinPrivateMatch", json!({"matchCode": running["matchCode"]})).await.ok();
    guess(&ann, &match_path(&running)).await;
    let practice = bob.post("/api/sudoku/practice", json!({"difficulty": "easy"})).await.ok();
    let mut lobby = cy.call("createPrivateMatch", json!({"difficulty": "hard"})).await.ok();
    cy.call("joinPrivateMatch", json!({"matchCode": "000000"})).await.refused(404, "NOT_FOUND");
    app.faults().arrange(Fault::CutOff, "matchmaking", 0, 1);
    cy.call("matchmaking", search).await.refused(503, "UNAVAILABLE");

    let invite = ann.post("/api/couples/invite", json!({})).await.ok();
    bob.post("/api/couples/join", json!({"code": invite["code"]})).await.ok();
    let puzzle = ann.post("/api/sync/memory-flip", json!({})).await.ok()["puzzle"]["id"]
        .as_str()
        .unwrap()
        .to_owned();
    flip([&ann, &bob], &puzzle).await;
    let couple_code = cy.post("/api/couples/invite", json!({})).await.ok()["code"].take();

    app.drain().await;
    let ticket = ann.post("/api/realtime/ticket", json!({})).await.ok()["url"]
        .as_str()
        .unwrap()
        .rsplit('=')
        .next()
        .unwrap()
        .to_owned();
    socket_event(app, "CONNECT", &ticket).await;
    EveryKind {
        uids: [ann.uid, bob.uid, session["uid"].as_str().unwrap().to_owned()],
        cys_refresh_token: session["refreshToken"].take(),
        running_match: match_path(&running),
        practice_match: match_path(&practice),
        lobby_code: lobby["matchCode"].take(),
        couple_code,
        puzzle,
    }
}

/// The full board is unreadable while the news of half-time goes round.
async fn make_straggler(app: &TestApp) {
    let (dynamodb, text) = (app.host.dynamodb(), |text: &str| AttributeValue::S(text.into()));
    let board = dynamodb
        .get_item()
        .table_name("SquaresTable")
        .key("pk", text("board#full"))
        .key("sk", text("board"));
    let board = board.send().await.unwrap().item.unwrap();
    let mut broken = board.clone();
    broken.insert("body".into(), text("broken"));
    app.host.load("SquaresTable", vec![broken]).await.unwrap();
    score(app, "live", 2).await;
    app.advance(TimeDelta::minutes(3)).await;
    app.host.load("SquaresTable", vec![board]).await.unwrap();
}

pub async fn socket_event(app: &TestApp, event_type: &str, ticket: &str) {
    let context = json!({"connectionId": "anns", "eventType": event_type, "identity": {}, "connectedAt": 0, "requestTimeEpoch": 0});
    let event = json!({"requestContext": context, "queryStringParameters": {"id": "phone", "ticket": ticket}});
    assert_eq!(app.invoke("realtime", event).await["statusCode"], 200);
}

async fn play_on(app: &TestApp, cast: &EveryKind) {
    let [ann, bob, cy] = cast.uids.each_ref().map(|uid| signed_in(app, uid));
    let (ann, bob, cy) = tokio::join!(ann, bob, cy);
    let (anyone, newcomer) = (app.anonymous(), app.guest().await);
    assert_eq!(anyone.with_token(&anns_id_token()).get("/api/me").await.ok()["uid"], cast.uids[0]);
    assert_eq!(
        anyone
            .post("/api/auth/refresh", json!({"refreshToken": cast.cys_refresh_token}))
            .await
            .ok()["uid"],
        cast.uids[2]
    );
    ann.put("/api/me/data/more", json!([1])).await.ok();
    socket_event(app, "DISCONNECT", "").await;

    assert_eq!(guess(&ann, &cast.running_match).await.as_array().unwrap().len(), 2);
    assert_eq!(
        cy.call("createPrivateMatch", json!({"difficulty": "hard"})).await.ok()["matchCode"],
        cast.lobby_code
    );
    assert_eq!(
        newcomer.call("joinPrivateMatch", json!({"matchCode": cast.lobby_code})).await.ok()["host"]
            ["displayName"],
        "Cy"
    );
    for _ in 0..9 {
        cy.call("joinPrivateMatch", json!({"matchCode": "000000"})).await.refused(404, "NOT_FOUND");
    }
    cy.call("joinPrivateMatch", json!({"matchCode": "000000"}))
        .await
        .refused(429, "RESOURCE_EXHAUSTED");
    let paired =
        ann.call("matchmaking", json!({"difficulty": "easy", "allowBot": false})).await.ok();
    assert_eq!(paired["opponent"]["displayName"], "Cy");
    concede(&cy, &ann, &paired).await;

    assert_eq!(flip([&ann, &bob], &cast.puzzle).await["puzzle"]["turnNumber"], 3);
    assert_eq!(
        newcomer.post("/api/couples/join", json!({"code": cast.couple_code})).await.ok()["partnerName"],
        "Cy"
    );

    deposit(app, &cast.uids[0]).await;
    score(app, "final", 4).await;
    app.advance(TimeDelta::hours(2)).await;

    assert_eq!(ann.get("/api/me/wallet").await.ok()["balanceCents"], 20_000 - 400);
    assert_eq!(bob.get("/api/me/wallet").await.ok()["balanceCents"], 20_000);
    assert_eq!(bob.get(&cast.practice_match).await.ok()["result"]["reason"], "completion");
    assert_eq!(ann.get("/api/me").await.ok()["onlineStats"]["wins"], 2);
    assert_eq!(anyone.get("/api/leaderboards/easy").await.ok()["items"][0]["wins"], 2);
}

async fn concede(loser: &Player, winner: &Player, found: &Value) {
    let id = &found["matchId"];
    Chair::take(loser, id).await.concede(&Chair::take(winner, id).await).await;
}
