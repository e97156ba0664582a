//! A player who has used up her large saves, and a call that died while it waited for a search.

use chrono::TimeDelta;
use parlor::host::Fault;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{self, World, signed_in};
use crate::{app::TestApp, sudoku::table::patient};

const NOTES: &str = "/api/me/data/notes";

#[derive(Serialize, Deserialize)]
pub struct Limited {
    uid: String,
}

fn large() -> Value {
    json!("x".repeat(9000))
}

impl World for Limited {
    /// One call may wait.
    async fn app(seed: u64) -> TestApp {
        let app = world::app(seed).await;
        app.host.limit_concurrency(5);
        app
    }

    async fn build(app: &TestApp) -> Self {
        let ann = app.guest().await;
        for _ in 0..200 {
            ann.put(NOTES, large()).await.ok();
        }
        ann.put(NOTES, json!("small")).await.ok();
        app.faults().arrange(Fault::CutOff, "matchmaking", 1, 1);
        assert_eq!(ann.call("matchmaking", patient()).await.status, 503);
        Self { uid: ann.uid }
    }

    fn views(&self) -> Vec<(&String, String)> {
        vec![(&self.uid, NOTES.to_owned())]
    }

    async fn play_on(&self, app: &TestApp) {
        let ann = signed_in(app, &self.uid).await;
        let humans_only = json!({"difficulty": "hard", "allowBot": false});
        app.guest().await.call("matchmaking", humans_only).await.refused(429, "RESOURCE_EXHAUSTED");
        app.skip(TimeDelta::minutes(59)).await;
        ann.put(NOTES, large()).await.refused(429, "RESOURCE_EXHAUSTED");
        app.skip(TimeDelta::minutes(1)).await;
        ann.put(NOTES, large()).await.ok();
    }
}
