//! Former partners, of whom one has invited the other, and a player whom she has blocked.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{World, signed_in};
use crate::{
    app::TestApp,
    memory::game,
    people::{block, invite, unblock},
    play::table::{FOUR, search},
};

#[derive(Serialize, Deserialize)]
pub struct Acquainted {
    ann: String,
    invited: String,
    blocked: String,
    code: Value,
}

impl World for Acquainted {
    async fn build(app: &TestApp) -> Self {
        let (ann, bo, cy) = (app.named("Ann").await, app.named("Bo").await, app.named("Cy").await);
        game::join(&bo, &game::invite(&ann).await).await.ok();
        ann.delete("/api/couples/me").await.ok();
        let code = game::invite(&ann).await;
        invite(&ann, &bo, &code).await.ok();
        block(&ann, &cy).await.ok();
        app.drain().await;
        Self { ann: ann.uid, invited: bo.uid, blocked: cy.uid, code }
    }

    fn views(&self) -> Vec<(&String, String)> {
        vec![
            (&self.ann, "/api/me/people".to_owned()),
            (&self.ann, "/api/me/blocks".to_owned()),
            (&self.invited, "/api/me/notifications".to_owned()),
        ]
    }

    async fn play_on(&self, app: &TestApp) {
        let ann = signed_in(app, &self.ann).await;
        let bo = signed_in(app, &self.invited).await;
        let cy = signed_in(app, &self.blocked).await;

        invite(&ann, &bo, &self.code).await.ok();
        app.drain().await;
        assert_eq!(bo.notified("invited").await.len(), 1);
        game::join(&cy, &self.code).await.refused(404, "INVALID_CODE");
        game::join(&bo, &self.code).await.ok();

        let unheld = json!({"hold": false});
        search(&ann, FOUR, unheld.clone()).await.ok();
        assert!(search(&cy, FOUR, unheld.clone()).await.ok()["matchId"].is_null());
        unblock(&ann, &cy).await.ok();
        assert!(search(&cy, FOUR, unheld).await.ok()["matchId"].is_string());
    }
}
