//! A second dispute, games that have paid nothing, a report of a name, and an export that is counted.

use parlor::client::Client;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{World, signed_in};
use crate::{
    app::TestApp,
    players::veteran::kinds_holding,
    squares::pool::{HOLD, enter, espn_game},
    sudoku::table::private,
};

const GAMES: [&str; 3] = ["twice", "unpaid", "held"];

#[derive(Serialize, Deserialize)]
pub struct Resolved {
    /// She owns the board of the game that is disputed twice, has reported him, and has exported once.
    ann: String,
    bo: String,
}

async fn score(operator: &Client, game: &str, home: &[u32]) -> Value {
    let away = vec![0; home.len()];
    let score =
        json!({"status": "live", "periodsCompleted": home.len(), "home": home, "away": away});
    operator.put(&format!("/api/admin/games/{game}/score"), score).await.ok()
}

async fn post(operator: &Client, events: &[Value]) {
    operator.post("/api/admin/scoreboard", json!({"events": events})).await.ok();
}

impl World for Resolved {
    async fn build(app: &TestApp) -> Self {
        let operator = app.operator();
        let (ann, bo) = private(app).await;
        for category in ["stalling", "name"] {
            let complaint = json!({"category": category, "reason": "Rude"});
            ann.player.post(&format!("{}/report", ann.path()), complaint).await.ok();
        }
        let (ann, bo) = (ann.player, bo.player);
        ann.get("/api/me/export").await.ok();

        post(&operator, &GAMES.map(|id| espn_game(id, "SCHEDULED", 0, &[], &[]))).await;
        for id in GAMES {
            let board = json!({"gameId": id, "boardId": id, "priceCents": 1});
            operator.post("/api/admin/boards", board).await.ok();
        }
        let deposit = json!({"amountCents": 100, "reference": "deposit"});
        operator.post(&format!("/api/admin/users/{}/adjustments", ann.uid), deposit).await.ok();
        enter(&ann, "twice", 0..100).await.ok();
        score(&operator, "twice", &[7, 0]).await;
        score(&operator, "unpaid", &[7]).await;
        post(&operator, &[espn_game("held", "END_PERIOD", 1, &[6], &[0])]).await;
        app.advance(HOLD).await;

        score(&operator, "twice", &[6, 1]).await;
        operator.post("/api/admin/games/twice/resolve", json!({})).await.ok();
        score(&operator, "twice", &[6, 3]).await;
        post(&operator, &[espn_game("held", "END_PERIOD", 1, &[7], &[0])]).await;
        app.drain().await;
        Self { ann: ann.uid, bo: bo.uid }
    }

    fn views(&self) -> Vec<(&String, String)> {
        GAMES.map(|id| (&self.ann, format!("/api/games/{id}"))).into()
    }

    async fn play_on(&self, app: &TestApp) {
        let (operator, ann) = (app.operator(), signed_in(app, &self.ann).await);
        for status in [200, 200, 200, 200, 200, 429] {
            assert_eq!(ann.get("/api/me/export").await.status, status);
        }

        let answer =
            operator.post("/api/admin/games/twice/resolve", json!({"pay": true})).await.ok();
        let changes = answer["resolution"]["changes"].as_array().unwrap();
        assert_eq!(changes.iter().map(|it| &it["period"]).collect::<Vec<_>>(), ["q2"]);
        score(&operator, "unpaid", &[3]).await;
        app.advance(HOLD).await;
        assert_eq!(ann.get("/api/games?disputed=true").await.ok()["items"], json!([]));

        let report = &operator.list("/api/admin/reports").await.unwrap()[0];
        assert_eq!([&report["reportedName"], &report["additions"][0]["category"]], ["Bo", "name"]);
        signed_in(app, &self.bo).await.delete("/api/me").await.ok();
        let lists = format!("reports#{}", self.bo);
        assert_eq!(kinds_holding(app, &lists).await, [""; 0]);
    }
}
