//! Office pools: one on a listed game that waits for kick-off, and one whose host has corrected a score.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{World, signed_in};
use crate::{
    app::TestApp,
    pools::office::{Office, UNTIL_KICK_OFF, column, create},
};

#[derive(Serialize, Deserialize)]
pub struct Pools {
    host: String,
    ann: String,
    /// Each is a `poolId` and a `code`.
    listed: Value,
    scored: Value,
}

impl World for Pools {
    async fn build(app: &TestApp) -> Self {
        let game = json!({"gameId": "401", "homeTeam": "Otters", "awayTeam": "Herons", "startTime": app.now() + UNTIL_KICK_OFF});
        app.operator().post("/api/admin/games", game).await.ok();
        let options = json!({"gameId": "401", "unsold": "deal", "newNumbersEachPeriod": true, "payReversed": true, "maxSquaresEach": 5, "note": "Pay Hana"});
        let listed = Office::open(app, options).await;
        let (host, ann) = (&listed.host, listed.friend(app, "Ann", 0..5).await);
        listed.post(host, "squares", json!({"indexes": [5], "name": "Ann"})).await.ok();
        listed.post(host, "paid", json!({"uid": ann.uid})).await.ok();
        listed.post(host, "squares", json!({"indexes": [6], "name": "Gone"})).await.ok();
        listed.post(host, "paid", json!({"name": "Gone"})).await.ok();
        listed.post(host, "release", json!({"indexes": [6]})).await.ok();
        let listed_now = listed.post(host, "code", json!({})).await.ok();

        let scored = Office::of(host, &create(app, host, json!({})).await.ok());
        scored.take(&ann, 0..40).await.ok();
        scored.take(host, 40..80).await.ok();
        scored.draw().await;
        scored.end_on(&[0]).await;
        let scored = scored.end_on(&[40, 99]).await;

        let orphan = Office::open(app, json!({})).await;
        orphan.take(&ann, [0]).await.ok();
        orphan.host.delete("/api/me").await.ok();
        app.drain().await;

        let [listed, scored] =
            [listed_now, scored].map(|it| json!({"poolId": it["poolId"], "code": it["code"]}));
        Self { host: host.uid.clone(), ann: ann.uid, listed, scored }
    }

    fn views(&self) -> Vec<(&String, String)> {
        ["/api/pools", "/api/me/notifications"].map(|path| (&self.ann, path.to_owned())).into()
    }

    async fn play_on(&self, app: &TestApp) {
        let host = signed_in(app, &self.host).await;
        let finished = Office::of(&host, &self.scored).end_on(&[40, 99, 0, 0]).await;
        assert_eq!(column(&finished, "wonCents"), json!([6000, 2000]));

        app.advance(UNTIL_KICK_OFF).await;
        let drawn = Office::of(&host, &self.listed).saved(app).await;
        assert_eq!(
            (column(&drawn, "squares"), column(&drawn, "paid")),
            (json!([52, 48, 0]), json!([true, false, true]))
        );
        assert_eq!(column(&drawn, "dueBackCents"), json!([0, 0, 100]));
    }
}
