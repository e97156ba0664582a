//! Packed matches with a page of their log, teams, a player who is away, an open table and spectators.

use chrono::TimeDelta;
use parlor::template::TEMPLATE;
use parlor_functions::{
    App,
    areas::WithGames,
    play::{Games, HostedGame},
};
use parlor_games::Spades;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{World, signed_in};
use crate::{
    app::TestApp,
    play::{
        probe::{PROBE, Probe},
        table::{SPADES, Table, create, join},
    },
};

#[derive(Serialize, Deserialize)]
pub struct Tables {
    /// By their seats in `spades`.
    uids: Vec<String>,
    /// Two hands of Spades, in the second, with one player away and spectators.
    spades: Value,
    watch_path: String,
    /// Open, with one bot seated and one waiting. Another open table has removed the last of `uids`.
    lobby: Value,
    /// Those that are over: forfeited by a team, and too large.
    ended: Vec<String>,
}

struct WithSpades;

impl Games for WithSpades {
    const ALL: &'static [HostedGame] = &[HostedGame::of::<Spades>(), HostedGame::of::<Probe>()];
}

async fn play_spades(table: &Table, until_entries: u64) -> Value {
    let mut view = table.view(0).await;
    while let Some(seat) = view["toAct"][0].as_u64()
        && view["logLength"].as_u64() < Some(until_entries)
    {
        view = table.take_turn(seat as usize).await;
    }
    view
}

impl World for Tables {
    async fn app(seed: u64) -> TestApp {
        TestApp::of(App::new::<WithGames<WithSpades>>(TEMPLATE), |options| {
            options.parameters = [("PublicUrl".into(), "https://parlor.invalid".into())].into();
            options.seed = Some(seed);
        })
        .await
    }

    async fn build(app: &TestApp) -> Self {
        let players = app.guests(4).await;
        let spades = Table::of(&players, SPADES, json!({"settings": {"hands": 2}})).await;
        play_spades(&spades, 60).await;
        app.advance(TimeDelta::seconds(60)).await;

        let forfeited = Table::of(&players, SPADES, json!({})).await;
        for (seat, verb) in [(1, "resign"), (3, "resign"), (0, "rematch")] {
            forfeited.post(seat, verb).await.ok();
        }
        let settings = json!({"settings": {"takesGuesses": true}});
        let too_large = Table::of(&players[..2], PROBE, settings).await;
        too_large.act(1, 0, json!("object")).await.ok();
        too_large.act(0, 0, json!({"pile": 256})).await.ok();

        let lobby = create(&players[0], SPADES, json!({"open": true, "bots": 2})).await.ok();
        let seats = format!("{}/seats", Table::at(SPADES, &lobby["matchId"], Vec::new()).path);
        players[0].put(&format!("{seats}/1"), json!({"occupant": "bot"})).await.ok();
        let other = create(&players[0], SPADES, json!({"open": true})).await.ok();
        join(&players[3], &other).await.ok();
        let seat = format!("{}/seats/2", Table::at(SPADES, &other["matchId"], Vec::new()).path);
        players[0].put(&seat, json!({"occupant": "empty"})).await.ok();
        let watch_path = spades.watch_path().await;
        app.drain().await;

        Self {
            uids: players.iter().map(|player| player.uid.clone()).collect(),
            spades: json!(spades.id),
            watch_path,
            lobby: json!({"code": lobby["code"]}),
            ended: vec![forfeited.path, too_large.path],
        }
    }

    fn views(&self) -> Vec<(&String, String)> {
        let spades = Table::at(SPADES, &self.spades, Vec::new()).path;
        let mut paths = vec![format!("{spades}/replay?after=46&limit=4"), spades];
        paths.push(self.watch_path.clone());
        paths.push(format!("/api/play/{SPADES}/tables"));
        paths.push("/api/me/notifications".to_owned());
        paths.extend(self.ended.clone());
        paths.into_iter().map(|path| (&self.uids[0], path)).collect()
    }

    async fn play_on(&self, app: &TestApp) {
        let mut players = Vec::new();
        for uid in &self.uids {
            players.push(signed_in(app, uid).await);
        }
        let open = players[3].list(&format!("/api/play/{SPADES}/tables")).await.unwrap();
        assert_eq!(open.len(), 1, "the other has removed them");
        assert_eq!(join(&players[3], &self.lobby).await.ok()["status"], "active");

        let table = Table::at(SPADES, &self.spades, players);
        for seat in 0..4 {
            table.post(seat, "return").await.ok();
        }
        assert_eq!(play_spades(&table, 200).await["result"]["reason"], "completion");
        let replay = app.anonymous().list(&format!("{}/replay", self.watch_path)).await.unwrap();
        assert_eq!(replay.len(), 112);
    }
}
