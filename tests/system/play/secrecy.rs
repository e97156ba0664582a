use parlor::template::TEMPLATE;
use parlor_functions::{
    App,
    areas::WithGames,
    play::{Games, HostedGame},
};
use parlor_games::Spades;
use parlor_rules::play::{Dice, Game, Outcome, Refusal, Seat, Terms};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::table::{FOUR, GOOFSPIEL, SPADES, Table};
use crate::app::{TestApp, TestSocket};

/// All that seat 0 can see of a round in which it bids `card`, and all that the others and an operator can.
async fn transcripts(card: u8) -> (Value, Vec<Value>) {
    let app = TestApp::with(&[("PublicUrl", "https://parlor.invalid")]).await;
    let mut players = Vec::new();
    for name in ["Ann", "Bo", "Cy"] {
        players.push(app.named(name).await);
        app.drain().await;
    }
    let order = json!({"seats": 4, "bots": 1, "clock": {"perTurnSeconds": 600}});
    let table = Table::of(&players, GOOFSPIEL, order).await;
    app.drain().await;
    let watch = table.watch_path().await;
    app.drain().await;
    let (mut socket, mut seen) = (players[2].socket().await, Vec::new());

    let own = table.act(0, 0, json!({"card": card})).await.ok();
    seen.push(socket.next("play").await);
    seen.push(table.act(1, 0, json!({"card": 5})).await.ok());
    seen.push(socket.next("play").await);
    app.drain().await;

    let (cy, list) = (&players[2], format!("/api/play/{GOOFSPIEL}/matches"));
    for path in [
        &table.path,
        &format!("{}/replay", table.path),
        &list,
        "/api/me/notifications",
        &format!("{watch}?after=0"),
        &format!("{watch}/replay"),
    ] {
        seen.push(cy.get(path).await.body);
    }
    seen.push(cy.get("/api/me/export").await.ok()["play"].take());
    seen.push(table.act(2, 0, json!({"card": 14})).await.body);
    seen.push(app.operator().get(&format!("/api/admin/play/{}", table.id)).await.ok());
    let export = format!("/api/admin/users/{}/export", players[0].uid);
    seen.push(app.operator().get(&export).await.ok()["play"].take());
    (own, seen)
}

#[tokio::test]
async fn two_worlds_that_differ_in_a_sealed_bid_look_the_same_to_everyone_else() {
    let ((own_low, low), (own_high, high)) = (transcripts(1).await, transcripts(13).await);

    assert_eq!(low, high);
    assert_eq!([&own_low, &own_high].map(|own| &own["state"]["yourBid"]), [1, 13]);
    assert_eq!(own_high["log"][1]["action"], json!({"card": 13}));
}

#[tokio::test]
async fn a_dropped_disc_is_in_the_opponents_log_at_once() {
    let app = TestApp::start().await;
    let table = Table::new(&app, FOUR, 2).await;

    table.drop_discs(&[3]).await;

    assert_eq!(table.view(1).await["log"][0]["action"], json!({"column": 3}));
}

#[tokio::test]
async fn a_replay_says_who_had_yet_to_bid() {
    let app = TestApp::start().await;
    let table = Table::new(&app, GOOFSPIEL, 2).await;
    table.act(1, 0, json!({"card": 5})).await.ok();
    table.act(0, 0, json!({"card": 6})).await.ok();
    table.post(1, "resign").await.ok();

    let replay = table.players[0].get(&format!("{}/replay", table.path)).await.ok();

    assert_eq!(replay["toActAtStart"], json!([0, 1]));
    let to_act = [0, 1, 2].map(|step| &replay["items"][step]["toAct"]);
    assert_eq!(json!(to_act), json!([[0], [0, 1], []]));
}

/// Spades, in which all that seat 0 cannot see is dealt again if `IS_OTHER`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Dealt<const IS_OTHER: bool>(Spades);

impl<const IS_OTHER: bool> Game for Dealt<IS_OTHER> {
    const ID: &'static str = SPADES;
    const NAME: &'static str = Spades::NAME;
    type Settings = <Spades as Game>::Settings;
    type Action = <Spades as Game>::Action;
    type View = <Spades as Game>::View;

    fn terms(settings: &Self::Settings) -> Result<Terms, Refusal> {
        Spades::terms(settings)
    }
    fn start(settings: &Self::Settings, seats: usize, dice: &mut Dice) -> Self {
        let dealt = Spades::start(settings, seats, dice);
        Self(if IS_OTHER { dealt.redeal(Some(0), dice).unwrap() } else { dealt })
    }
    fn to_act(&self) -> Vec<Seat> {
        self.0.to_act()
    }
    fn actions(&self, seat: Seat) -> Vec<Self::Action> {
        self.0.actions(seat)
    }
    fn act(&mut self, seat: Seat, action: &Self::Action, dice: &mut Dice) -> Result<(), Refusal> {
        self.0.act(seat, action, dice)
    }
    fn view(&self, viewer: Option<Seat>) -> Self::View {
        self.0.view(viewer)
    }
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
}

impl<const IS_OTHER: bool> Games for Dealt<IS_OTHER> {
    const ALL: &'static [HostedGame] = &[HostedGame::of::<Self>()];
}

struct CardTable {
    app: TestApp,
    table: Table,
    watch: String,
    socket: TestSocket,
}

impl CardTable {
    async fn of<G: Games>() -> Self {
        let app = TestApp::of(App::new::<WithGames<G>>(TEMPLATE), |options| {
            options.parameters = [("PublicUrl".into(), "https://parlor.invalid".into())].into();
        })
        .await;
        let mut players = Vec::new();
        for name in ["Ann", "Bo", "Cy", "Dee"] {
            players.push(app.named(name).await);
            app.drain().await;
        }
        let table = Table::of(&players, SPADES, json!({})).await;
        app.drain().await;
        let watch = table.watch_path().await;
        Self { socket: players[0].socket().await, app, table, watch }
    }

    /// Plays an action, and gives all that seat 0 and a spectator can then get.
    async fn play(&mut self, seat: usize, n: usize, action: &Value) -> Vec<Value> {
        let Self { app, table, watch, socket } = self;
        let answer = table.act(seat, n, action.clone()).await.ok();
        let mut seen = vec![socket.next("play").await];
        seen.extend((seat == 0).then_some(answer));
        for path in [&table.path, &*watch] {
            let client =
                if *path == table.path { (*table.players[0]).clone() } else { app.anonymous() };
            seen.push(client.get(&format!("{path}?after=0")).await.ok());
            seen.push(client.get(&format!("{path}/replay")).await.ok());
        }
        seen.push(table.act(0, 99, json!({"card": "AS"})).await.body);
        seen
    }
}

#[tokio::test]
async fn two_worlds_that_differ_in_hidden_cards_look_the_same_to_a_seat_and_to_a_spectator() {
    let mut one = CardTable::of::<Dealt<false>>().await;
    let mut other = CardTable::of::<Dealt<true>>().await;
    assert_ne!(one.table.view(1).await["state"], other.table.view(1).await["state"]);

    let mut played = 0;
    loop {
        let seat = one.table.view(0).await["toAct"][0].as_u64().unwrap() as usize;
        let (here, there) = (one.table.view(seat).await, other.table.view(seat).await);
        let mut legal = here["legalActions"].as_array().unwrap().iter();
        let is_legal_there = |it: &&Value| there["legalActions"].as_array().unwrap().contains(it);
        let Some(action) = legal.find(is_legal_there) else { break };
        let n = here["n"].as_u64().unwrap() as usize;

        assert_eq!(one.play(seat, n, action).await, other.play(seat, n, action).await);
        played += 1;
    }
    assert!(played >= 8, "the worlds parted after {played} actions, before a whole trick");
}
