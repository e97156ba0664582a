//! What the rating policy and an operator's corrections leave: unrated and annulled matches,
//! adjustments in any game, walkovers, and a player who has to wait.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{World, signed_in};
use crate::{
    app::TestApp,
    play::table::{FOUR, GOOFSPIEL, board},
    ranked::duel::{Duel, SUDOKU, adjust, record, search},
};

#[derive(Serialize, Deserialize)]
pub struct Judged {
    ann: String,
    /// Has missed three matches of Four in a Row.
    bo: String,
    /// Of Sudoku Duo and of Four in a Row, which ran out of time.
    timed_out: Vec<String>,
}

impl World for Judged {
    async fn build(app: &TestApp) -> Self {
        let (ann, bo) = (app.named("Ann").await, app.named("Bo").await);
        let mut timed_out = Vec::new();
        for game in [SUDOKU, FOUR] {
            let annulled = Duel::won(app, game, [&ann, &bo], 5).await;
            let path = format!("/api/admin/matches/{}/annul", annulled.id);
            app.operator().post(&path, json!({})).await.ok();
            let late = Duel::between(app, game, &ann, &bo).await;
            late.play(5).await;
            late.run_out(app).await;
            timed_out.push(late.id);
        }
        adjust(app, &ann, json!({"game": GOOFSPIEL, "amount": 50, "reference": "gift"})).await.ok();
        for game in [SUDOKU, FOUR, FOUR, FOUR] {
            Duel::won(app, game, [&ann, &bo], 0).await;
        }
        search(&bo, FOUR, &Value::Null).await.refused(429, "NO_SHOW_WAIT");
        Self { ann: ann.uid, bo: bo.uid, timed_out }
    }

    fn views(&self) -> Vec<(&String, String)> {
        let paths = ["/api/me", "/api/sudoku/matches", "/api/play/four-in-a-row/matches"];
        paths.into_iter().map(|path| (&self.ann, path.to_owned())).collect()
    }

    async fn play_on(&self, app: &TestApp) {
        let (ann, bo) = (signed_in(app, &self.ann).await, signed_in(app, &self.bo).await);
        search(&bo, FOUR, &Value::Null).await.refused(429, "NO_SHOW_WAIT");

        let outage = json!({"from": app.now() - TimeDelta::hours(1), "until": app.now()});
        let undone = app.operator().post("/api/admin/annulments", outage).await.ok();
        assert_eq!(
            json!([0, 1].map(|nth| &undone["items"][nth]["matchId"])),
            json!(self.timed_out)
        );
        for game in [SUDOKU, FOUR] {
            assert_eq!(record(app, &bo, game).await, json!([1000, 0, 0]));
        }

        assert_eq!(board(app, GOOFSPIEL).await, json!([]));
        Duel::won(app, GOOFSPIEL, [&ann, &bo], 5).await;
        assert_eq!(board(app, GOOFSPIEL).await, json!([[1, "Ann", 1064], [2, "Bo", 986]]));
        assert_eq!(app.operator().list("/api/admin/audit").await.unwrap(), [""; 0]);
    }
}
