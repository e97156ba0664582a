//! Matches of the games under `/api/play` at every stage, with their ratings, searches and news.

use chrono::TimeDelta;
use parlor::host::Fault;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{World, signed_in};
use crate::{
    app::{Player, TestApp},
    play::table::{FOUR, GOOFSPIEL, Table, board, create, join, lose_to_a_bot, search},
};

#[derive(Serialize, Deserialize)]
pub struct Hosted {
    ann: String,
    bo: String,
    /// Of Ann's, with a bot to come.
    lobby: Value,
    /// Ann's win. Its rematch is under way, and Bo has asked for one of `offered`.
    ranked: Value,
    offered: Value,
    /// Goofspiel with a bank, in which Ann has bid, and which a third player's deletion has yet to reach.
    sealed: Value,
}

impl World for Hosted {
    async fn build(app: &TestApp) -> Self {
        let (ann, bo) = (app.named("Ann").await, app.named("Bo").await);
        let both = [ann.clone(), bo.clone()];
        let ranked = Table::ranked(both.clone(), FOUR, json!({})).await;
        let bo_sits = usize::from(ranked.players[0].uid == ann.uid);
        ranked.drop_discs(&[3, 3]).await;
        ranked.post(bo_sits, "resign").await.ok();
        ranked.post(0, "rematch").await.ok();
        ranked.post(1, "rematch").await.ok();

        let offered = Table::of(&both, FOUR, json!({"clock": {"perTurnSeconds": 600}})).await;
        offered.let_seat_0_win().await;
        offered.post(1, "rematch").await.ok();

        for until in [json!(null), json!(app.now() + TimeDelta::hours(1))] {
            let cheat = app.named("Cheat").await;
            lose_to_a_bot(&cheat).await;
            lose_to_a_bot(&cheat).await;
            let path = format!("/api/admin/users/{}/suspension", cheat.uid);
            app.operator().put(&path, json!({"reason": "Cheating", "until": until})).await.ok();
        }

        let lobby = create(&ann, GOOFSPIEL, json!({"seats": 3, "bots": 1})).await.ok();
        let clock = json!({"bankSeconds": 3600, "incrementSeconds": 5});
        let three = [ann.clone(), bo.clone(), app.guest().await];
        let sealed = Table::of(&three, GOOFSPIEL, json!({"seats": 3, "clock": clock})).await;
        sealed.act(0, 0, json!({"card": 13})).await.ok();
        leave_searching(app, &bo).await;
        app.drain().await;
        app.faults().arrange(Fault::DroppedRecord, "relay", 0, u32::MAX);
        three[2].delete("/api/me").await.ok();

        let [ranked, offered, sealed] = [ranked, offered, sealed].map(|table| json!(table.id));
        let lobby = json!({"matchId": lobby["matchId"], "code": lobby["code"]});
        Self { ann: ann.uid, bo: bo.uid, lobby, ranked, offered, sealed }
    }

    fn views(&self) -> Vec<(&String, String)> {
        let path = |game, id: &Value| Table::at(game, id, Vec::new()).path;
        let paths = [
            path(GOOFSPIEL, &self.lobby["matchId"]),
            path(GOOFSPIEL, &self.sealed),
            path(FOUR, &self.ranked) + "/replay",
            format!("/api/play/{FOUR}/matches"),
            format!("/api/play/{FOUR}/rank"),
            "/api/me/notifications".to_owned(),
        ];
        paths.into_iter().map(|path| (&self.ann, path)).collect()
    }

    async fn play_on(&self, app: &TestApp) {
        let both = vec![signed_in(app, &self.ann).await, signed_in(app, &self.bo).await];
        assert_eq!(join(&both[1], &self.lobby).await.ok()["players"][2]["isAI"], true);
        assert!(
            Table::at(FOUR, &self.offered, both.clone()).post(0, "rematch").await.ok()["matchId"]
                .is_string()
        );

        let sealed = Table::at(GOOFSPIEL, &self.sealed, both);
        let round = sealed.act(1, 0, json!({"card": 1})).await.ok();
        assert_eq!(round["state"]["rounds"][0]["bids"][0], 13);
        sealed.post(1, "resign").await.ok();
        // The replay deals the prizes again, so it shows that the dice still roll as they did.
        let replay = sealed.players[0].get(&format!("{}/replay", sealed.path)).await.ok();
        assert_eq!(replay["start"]["prize"], round["state"]["rounds"][0]["prize"]);

        app.advance(TimeDelta::hours(1)).await;
        let board = board(app, FOUR).await;
        assert_eq!(
            json!([0, 1, 2, 3].map(|place| &board[place][1])),
            json!(["Ann", "Bo", "Cheat", null])
        );
        assert_eq!(app.operator().list("/api/admin/audit").await.unwrap(), [""; 0]);
    }
}

/// A search whose call failed after it had joined the queue.
async fn leave_searching(app: &TestApp, player: &Player) {
    app.faults().arrange(Fault::CutOff, "play", 0, 1);
    assert!(search(player, GOOFSPIEL, json!({"waitSeconds": 25})).await.status >= 500);
}
