//! A board with a void and a correction, which takes format 2, and a queue of reports and flags.

use parlor::client::Client;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{World, signed_in};
use crate::{
    app::{Player, TestApp},
    squares::pool::{HOLD, balance, enter, espn_game, index_of},
    sudoku::table::{Chair, join, open_lobby, ranked_between},
};

#[derive(Serialize, Deserialize)]
pub struct Amends {
    /// She was paid on the wrong score, and has kept 100 cents of it.
    ann: String,
    /// He owns the right square, and has twice forfeited to her.
    bo: String,
}

async fn score(operator: &Client, away: u32) {
    let score = json!({"status": "live", "periodsCompleted": 1, "home": [7], "away": [away]});
    operator.put("/api/admin/games/game/score", score).await.ok();
}

async fn resolve(operator: &Client) -> Value {
    let remedy = json!({"pay": true, "takeBack": true});
    operator.post("/api/admin/games/game/resolve", remedy).await.ok()["resolution"].take()
}

async fn adjust(operator: &Client, player: &Player, cents: i64) {
    let request = json!({"amountCents": cents, "reference": cents.to_string()});
    operator.post(&format!("/api/admin/users/{}/adjustments", player.uid), request).await.ok();
}

async fn forfeit(app: &TestApp, loser: &Player, winner: &Player) -> Chair {
    let id = join(winner, &open_lobby(loser).await).await.ok()["matchId"].take();
    let chair = Chair::take(loser, &id).await;
    chair.send("resign").await.ok();
    app.drain().await;
    chair
}

impl World for Amends {
    async fn build(app: &TestApp) -> Self {
        let operator = app.operator();
        let mut pair = [app.named("Ann").await, app.named("Bo").await];
        let events = json!({"events": [espn_game("game", "SCHEDULED", 0, &[], &[])]});
        operator.post("/api/admin/scoreboard", events).await.ok();
        let board = json!({"gameId": "game", "boardId": "board", "priceCents": 100});
        operator.post("/api/admin/boards", board).await.ok();
        for player in &pair {
            adjust(&operator, player, 5000).await;
        }
        enter(&pair[0], "board", [99]).await.ok();
        operator.post("/api/admin/boards/board/void", json!({"uid": pair[0].uid})).await.ok();
        enter(&pair[0], "board", 0..50).await.ok();
        enter(&pair[1], "board", 50..100).await.ok();
        score(&operator, 0).await;
        app.advance(HOLD).await;

        let board = operator.get("/api/boards/board").await.ok();
        let half = |away: u32| index_of(&board, &format!("{away}7")) / 50;
        pair.rotate_left(half(0));
        let [ann, bo] = &pair;
        adjust(&operator, ann, -100).await;
        score(&operator, (1..10).find(|&away| half(away) != half(0)).unwrap()).await;
        resolve(&operator).await;

        ranked_between(app, ann, bo).await.0.finish().await;
        let (rated, lost) = ranked_between(app, ann, bo).await;
        rated.beat(app, &lost).await;
        app.drain().await;
        ann.post(&format!("{}/report", rated.path()), json!({"reason": "Rude"})).await.ok();
        forfeit(app, bo, ann).await;
        let chair = forfeit(app, bo, ann).await;
        let complaint = json!({"category": "cheating", "reason": "Too fast"});
        let report = bo.post(&format!("{}/report", chair.path()), complaint).await.ok();
        let path = format!("/api/admin/reports/{}/close", report["reportId"].as_str().unwrap());
        operator.post(&path, json!({"outcome": "dismissed", "reason": "Flagged too"})).await.ok();
        app.drain().await;
        Self { ann: ann.uid.clone(), bo: bo.uid.clone() }
    }

    fn views(&self) -> Vec<(&String, String)> {
        let paths = ["boards/board", "me/wins", "me/transactions", "me/notifications"];
        let of = |uid| paths.map(|path| (uid, format!("/api/{path}")));
        [&self.ann, &self.bo].into_iter().flat_map(of).collect()
    }

    async fn play_on(&self, app: &TestApp) {
        let operator = app.operator();
        let (ann, bo) = (signed_in(app, &self.ann).await, signed_in(app, &self.bo).await);
        assert_eq!(resolve(&operator).await["unrecoveredCents"], 100);
        score(&operator, 0).await;
        resolve(&operator).await;
        assert_eq!([balance(&ann).await, balance(&bo).await], [2400, 0]);
        for player in [&ann, &bo] {
            assert_eq!(player.list("/api/me/squares").await.unwrap().len(), 50);
        }

        forfeit(app, &bo, &ann).await;
        let filed = operator.list(&format!("/api/admin/reports?uid={}", self.ann)).await.unwrap();
        let mut filed: Vec<_> =
            filed.iter().map(|it| format!("{} {}", it["category"], it["status"])).collect();
        filed.sort();
        let due =
            [r#""cheating" "dismissed""#, r#""fast_zone" "open""#, r#""repeated_forfeits" "open""#];
        assert_eq!(filed, due);
        assert_eq!(operator.list("/api/admin/audit").await.unwrap(), [Value::Null; 0]);
    }
}
