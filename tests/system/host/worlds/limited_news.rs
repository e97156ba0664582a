//! A member who has had an hour's worth of news from a host, and who has muted another pool.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{World, signed_in};
use crate::{
    app::TestApp,
    pools::office::Office,
    push::{ANN_LOSES, ANN_WINS, drawn_pool, results},
};

#[derive(Serialize, Deserialize)]
pub struct LimitedNews {
    host: String,
    ann: String,
    /// Each is a `poolId` and a `code`.
    scored: Value,
    muted: Value,
}

impl World for LimitedNews {
    async fn build(app: &TestApp) -> Self {
        let (scored, ann) = drawn_pool(app).await;
        for change in 0..11 {
            scored.end_on(&[[ANN_WINS, ANN_LOSES][change % 2]]).await;
            app.drain().await;
        }
        // This win is past the limit, and has no earlier news to reword.
        scored.end_on(&[ANN_WINS, ANN_WINS]).await;
        let muted = Office::open(app, json!({})).await;
        muted.take(&ann, [0]).await.ok();
        muted.post(&ann, "mute", json!({})).await.ok();
        app.drain().await;

        let link = |it: Value| json!({"poolId": it["poolId"], "code": it["code"]});
        Self {
            scored: link(scored.view().await),
            muted: link(muted.view().await),
            host: scored.host.uid,
            ann: ann.uid,
        }
    }

    fn views(&self) -> Vec<(&String, String)> {
        let mute = format!("/api/pools/{}/mute", self.muted["code"].as_str().unwrap());
        vec![(&self.ann, mute), (&self.ann, "/api/me/notifications".to_owned())]
    }

    async fn play_on(&self, app: &TestApp) {
        let scored = Office::of(&signed_in(app, &self.host).await, &self.scored);
        let ann = signed_in(app, &self.ann).await;

        scored.end_on(&[ANN_LOSES, ANN_WINS, ANN_WINS]).await;
        assert_eq!(results(app, &ann).await, [0]);

        app.skip(TimeDelta::hours(1)).await;
        let scored = Office::of(&signed_in(app, &self.host).await, &self.scored);
        scored.end_on(&[ANN_WINS, ANN_WINS, ANN_LOSES]).await;
        assert_eq!(results(app, &signed_in(app, &self.ann).await).await, [2500, 0]);
    }
}
