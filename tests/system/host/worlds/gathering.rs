//! Two who wait for a table of four, of whom one would take bots.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::world::{World, signed_in};
use crate::{
    app::TestApp,
    play::table::{GOOFSPIEL, Table, search},
};

#[derive(Serialize, Deserialize)]
pub struct Gathering {
    /// Allows bots.
    ann: String,
}

impl World for Gathering {
    async fn build(app: &TestApp) -> Self {
        let ann = app.named("Ann").await;
        let bo = app.named("Bo").await;
        for (player, allow_bot) in [(&ann, true), (&bo, false)] {
            let request = json!({"seats": 4, "hold": false, "allowBot": allow_bot});
            search(player, GOOFSPIEL, request).await.ok();
        }
        Self { ann: ann.uid }
    }

    fn views(&self) -> Vec<(&String, String)> {
        vec![(&self.ann, format!("/api/play/{GOOFSPIEL}/matches"))]
    }

    async fn play_on(&self, app: &TestApp) {
        let cy = app.named("Cy").await;

        let found = search(&cy, GOOFSPIEL, json!({"seats": 4, "waitSeconds": 0})).await.ok();

        let ann = signed_in(app, &self.ann).await;
        let view = Table::at(GOOFSPIEL, &found["matchId"], vec![ann]).view(0).await;
        let bots = view["players"].as_array().unwrap().iter().filter(|it| it["isAI"] == true);
        assert_eq!(bots.count(), 2);
    }
}
