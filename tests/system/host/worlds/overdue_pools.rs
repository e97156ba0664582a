//! Office pools with all that a host can put right, and one whose listed game was abandoned.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{World, signed_in};
use crate::{
    app::TestApp,
    pools::office::{Office, UNTIL_KICK_OFF, column, create},
    squares::pool::HOLD,
};

#[derive(Serialize, Deserialize)]
pub struct OverduePools {
    host: String,
    ann: String,
    removed: String,
    /// Each is a `poolId` and a `code`.
    tidied: Value,
    abandoned: Value,
}

impl World for OverduePools {
    async fn build(app: &TestApp) -> Self {
        let (operator, start) = (app.operator(), app.now() + UNTIL_KICK_OFF);
        let game = json!({"gameId": "401", "homeTeam": "Otters", "awayTeam": "Herons", "startTime": start});
        operator.post("/api/admin/games", game).await.ok();
        let abandoned = Office::open(app, json!({"gameId": "401", "drawWhenFull": true})).await;
        let (host, ann) = (&abandoned.host, abandoned.friend(app, "Ann", 0..100).await);
        let first_quarter =
            json!({"status": "live", "periodsCompleted": 1, "home": [7], "away": [3]});
        for score in [first_quarter, json!({"status": "cancelled"})] {
            operator.put("/api/admin/games/401/score", score).await.ok();
            app.advance(HOLD).await;
        }

        // Nothing of this one is closed to the release before.
        let plain = Office::of(host, &create(app, host, json!({})).await.ok());
        plain.take(host, [1]).await.ok();
        plain.take(&ann, [0]).await.ok();
        plain.post(&ann, "release", json!({"indexes": [0]})).await.ok();

        let tidied = Office::of(host, &create(app, host, json!({})).await.ok());
        let troll = tidied.friend(app, "Troll", [9]).await;
        for (player, square) in [(&ann, 0), (&ann, 1), (&troll, 9), (&troll, 8)] {
            tidied.take(player, [square]).await.ok();
            tidied.post(host, "paid", json!({"uid": player.uid})).await.ok();
        }
        tidied.post(&troll, "release", json!({"indexes": [8]})).await.ok();
        for (player, name) in [(&ann, "Annie"), (&troll, "Tom")] {
            tidied.post(host, "rename", json!({"uid": player.uid, "newName": name})).await.ok();
        }
        let later = json!({"status": "scheduled", "startTime": start + TimeDelta::days(2)});
        host.put(&format!("{}/score", tidied.path), later).await.ok();
        let removed = tidied.post(host, "remove", json!({"uid": troll.uid})).await.ok();
        let tidied = Office::of(host, &removed);
        tidied.take(&ann, [9]).await.ok();
        tidied.post(&ann, "release", json!({"indexes": [9]})).await.ok();
        let tidied = tidied.post(host, "lock", json!({})).await.ok();
        app.drain().await;

        let [tidied, abandoned] = [tidied, abandoned.view().await]
            .map(|it| json!({"poolId": it["poolId"], "code": it["code"]}));
        Self { host: host.uid.clone(), ann: ann.uid, removed: troll.uid, tidied, abandoned }
    }

    fn views(&self) -> Vec<(&String, String)> {
        let lists = [&self.ann, &self.removed].map(|uid| (uid, "/api/pools".to_owned()));
        lists.into_iter().chain([(&self.host, "/api/me/notifications".to_owned())]).collect()
    }

    async fn play_on(&self, app: &TestApp) {
        let (host, ann) = (signed_in(app, &self.host).await, signed_in(app, &self.ann).await);
        let tidied = Office::of(&host, &self.tidied);
        tidied.take(&ann, [2]).await.refused(400, "POOL_LOCKED");
        let undone = tidied.post(&host, "paid", json!({"name": "Annie", "paid": false})).await.ok();
        assert_eq!(column(&undone, "paidCents"), json!([100, 200]));

        app.advance(TimeDelta::days(8)).await;
        assert_eq!(tidied.saved(app).await["status"], "drawn");
        let finished = Office::of(&host, &self.abandoned).end_on(&[0; 4]).await;
        assert_eq!(column(&finished, "wonCents"), json!([10_000]));
    }
}
