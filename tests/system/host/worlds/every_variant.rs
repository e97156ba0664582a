//! A week in the lives of four players, which leaves a board, a match or a puzzle in every state
//! that can be packed. `host/packed.rs` lists the states.

use std::collections::BTreeMap;

use chrono::TimeDelta;
use futures::future::join_all;
use parlor::{
    client::{Client, Reply},
    host::Fault,
};
use parlor_memory::{
    StoredPuzzle,
    rules::{Deck, Options, Puzzle, PuzzleId, WhenBothOut},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{World, signed_in};
use crate::{
    app::{Player, TestApp},
    sudoku::table::{self, Chair, assert_won},
};

const MINUTE: TimeDelta = TimeDelta::minutes(1);
const HOUR: TimeDelta = TimeDelta::hours(1);
const DEPOSIT: i64 = 50_000;
const PUZZLES: &str = "/api/sync/memory-flip";
/// Pairs lie side by side, so these two cards are none.
const MISS: [u8; 2] = [13, 15];

/// The games are named after the status that they are left in, and the boards likewise.
const GAMES: [&str; 5] = ["final", "cancelled", "live", "postponed", "scheduled"];

#[derive(Default, Serialize, Deserialize)]
pub struct EveryVariant {
    /// Ann and Bob are a couple, and so are Cy and Di.
    uids: [String; 4],
    /// Each match and puzzle, by what it is here for: who reads it, and at which path.
    named: BTreeMap<String, (String, String)>,
}

impl World for EveryVariant {
    async fn build(app: &TestApp) -> Self {
        let mut players = Vec::new();
        for name in ["Ann", "Bob", "Cy", "Di"] {
            players.push(app.named(name).await);
        }
        let players: [Player; 4] = players.try_into().ok().unwrap();
        let mut world = Self { uids: players.clone().map(|it| it.uid), ..Self::default() };
        // The slowest clocks go first, so that each game's last state lasts until the freeze.
        let couples = [Couple::of(&players[..2]).await, Couple::of(&players[2..]).await];
        world.play_puzzles(app, &couples).await;
        world.finish_matches(app, &players).await;
        settle_boards(app, &players).await;
        world.leave_matches_under_way(app, &players).await;
        leave_boards_under_way(app, &players).await;
        world
    }

    fn views(&self) -> Vec<(&String, String)> {
        let own = ["", "/rank", "/wallet", "/transactions", "/wins", "/notifications?limit=100"];
        let own = self.uids[..2].iter().flat_map(|uid| own.map(|it| (uid, format!("/api/me{it}"))));
        let boards = GAMES.map(|game| format!("/api/games/{game}/boards"));
        let shared = ["/api/games", "/api/couples/me", "/api/leaderboards/easy"].map(String::from);
        let shared = shared.into_iter().chain(boards).map(|path| (&self.uids[0], path));
        let named = self.named.values().map(|(uid, path)| (uid, path.clone()));
        own.chain(shared).chain(named).collect()
    }

    async fn play_on(&self, app: &TestApp) {
        let players = join_all(self.uids.iter().map(|uid| signed_in(app, uid))).await;
        let (operator, bob, cy) = (app.operator(), &players[1], &players[2]);
        let board = async |id: &str| operator.get(&format!("/api/boards/{id}")).await.ok();
        let before = balance(bob).await;
        audited(&operator).await;

        app.advance(MINUTE * 2).await;

        assert_eq!(board("refunding").await["status"], "refunded");
        let refund = &bob.notified("refund").await[0];
        assert_eq!(json!([refund["boardId"], refund["amountCents"]]), json!(["refunding", 300]));
        assert_eq!(balance(bob).await, before + 300);
        let drawn = board("sold-out").await;
        assert_eq!(drawn["status"], "full");
        assert_eq!(board(drawn["nextBoardId"].as_str().unwrap()).await["status"], "open");
        assert_eq!(board("active").await["winners"]["q2"]["square"], "64");
        assert_won(&self.view(app, "claimed by one").await, 1, "forfeit");
        assert_won(&self.view(app, "claimed by two").await, 2, "forfeit");
        assert_eq!(self.view(app, "unrated").await["result"]["unratedReason"], "no_play");

        let (mover, path) = self.reader(app, "pending").await;
        play(&mover, path, [2, 3]).await.refused(400, "INVALID_CARDS");
        assert_eq!(play(&mover, path, [4, 5]).await.ok()["matchFound"], true);
        let (mover, path) = self.reader(app, "paused").await;
        play(&mover, path, [0, 1]).await.refused(403, "INSUFFICIENT_FLIPS");

        operator.post("/api/admin/games/final/resolve", json!({})).await.ok();
        assert_eq!(cy.get("/api/games?disputed=true").await.ok()["items"], json!([]));
        for game in ["live", "scheduled", "postponed"] {
            score(app, game, "final", 4).await;
        }
        app.advance(HOUR * 5).await;

        assert_eq!(play(&mover, path, [0, 1]).await.ok()["matchFound"], true);
        assert_won(&self.view(app, "against a bot").await, 2, "completion");
        for id in ["active", "full", "sold-out"] {
            assert_eq!(board(id).await["status"], "closed");
        }
        let totals = audited(&operator).await;
        assert_eq!([&totals["heldCents"], &totals["rakeCents"]], [0, 500]);
        assert_eq!(balance(&players[0]).await + balance(bob).await, 2 * DEPOSIT - 1 - 500);
    }
}

impl EveryVariant {
    fn name(&mut self, name: &str, reader: &Player, path: String) {
        self.named.insert(name.to_owned(), (reader.uid.clone(), path));
    }

    fn name_match(&mut self, name: &str, chair: &Chair) {
        self.name(name, &chair.player, chair.path());
    }

    async fn reader(&self, app: &TestApp, name: &str) -> (Player, &str) {
        let (uid, path) = &self.named[name];
        (signed_in(app, uid).await, path)
    }

    async fn view(&self, app: &TestApp, name: &str) -> Value {
        let (reader, path) = self.reader(app, name).await;
        reader.get(path).await.ok()
    }

    async fn play_puzzles(&mut self, app: &TestApp, [couple, other]: &[Couple; 2]) {
        let waits = Options { match_keeps_turn: false, when_both_out: WhenBothOut::Wait };
        let expired = couple.deal(app, Options { match_keeps_turn: true, ..waits }).await;
        couple.play(&expired, &[[0, 1]]).await;
        let out_of_flips = other.deal(app, Options::default()).await;
        other.play(&out_of_flips, &[MISS; 6]).await;

        app.advance(HOUR * 24).await;
        let cleared = couple.deal(app, waits).await;
        let pairs: Vec<_> = (0..8).map(|pair| [2 * pair, 2 * pair + 1]).collect();
        couple.play(&cleared, &pairs[..6]).await;
        app.advance(HOUR * 5).await;
        couple.play(&cleared, &pairs[6..]).await;

        app.advance(HOUR * 24 * 6).await;
        let pending = couple.deal(app, Options::default()).await;
        couple.play(&pending, &[MISS]).await;
        app.advance(HOUR * 5).await;
        let flip = json!({"puzzleId": id_in(&pending), "cardId": "card_4"});
        couple.seats[0].post(&format!("{PUZZLES}/flip"), flip).await.ok();
        let paused = other.deal(app, waits).await;
        other.play(&paused, &[MISS; 6]).await;

        for (name, path) in [("expired", expired), ("cleared", cleared), ("pending", pending)] {
            self.name(name, &couple.seats[0], path);
        }
        self.name("out of flips", &other.seats[1], out_of_flips);
        self.name("paused", &other.seats[0], paused);
    }

    async fn finish_matches(&mut self, app: &TestApp, [ann, bob, cy, di]: &[Player; 4]) {
        let (one, two) = table::ranked_between(app, ann, bob).await;
        one.beat(app, &two).await;
        self.name_match("completed", &one);
        two.send("rematch").await.ok();
        let again = Chair::take(ann, &one.send("rematch").await.ok()["matchId"]).await;
        again.play(&[0, 1, 2].map(|nth| again.mistake(nth))).await;
        self.name_match("lost on errors", &again);

        let practice = table::practise(cy).await;
        practice.send("resign").await.ok();
        self.name_match("practice", &practice);
        let [one, two] = private(ann, bob, "medium").await;
        tokio::join!(one.fill(1), two.fill(1));
        self.name_match("drawn", &two);
        self.name_match("abandoned", &private(cy, di, "hard").await[0]);
        app.advance(HOUR).await;
    }

    async fn leave_matches_under_way(&mut self, app: &TestApp, [ann, bob, cy, di]: &[Player; 4]) {
        let [claimant, _] = private(ann, bob, "expert").await;
        let [_, other_claimant] = private(cy, di, "easy").await;
        let against_a_bot = table::versus_bot(bob).await;
        app.skip(MINUTE).await;
        against_a_bot.fill(1).await;
        self.name_match("against a bot", &against_a_bot);
        for (name, chair) in [("claimed by one", claimant), ("claimed by two", other_claimant)] {
            chair.send("claim").await.ok();
            self.name_match(name, &chair);
        }

        let (one, two) = table::ranked_between(app, cy, di).await;
        app.drain().await;
        app.faults().arrange(Fault::DroppedRecord, "rate-match", 0, u32::MAX);
        two.send("resign").await.ok();
        one.send("rematch").await.ok();
        self.name_match("unrated", &one);

        let lobby = table::open_lobby(di).await;
        let path = format!("/api/sudoku/matches/{}", lobby["matchId"].as_str().unwrap());
        di.post(&format!("{path}/resign"), json!({})).await.ok();
        self.name("closed lobby", di, path);
    }
}

async fn private(host: &Player, guest: &Player, difficulty: &str) -> [Chair; 2] {
    let lobby = host.call("createPrivateMatch", json!({"difficulty": difficulty})).await.ok();
    let id = table::join(guest, &lobby).await.ok()["matchId"].take();
    [Chair::take(host, &id).await, Chair::take(guest, &id).await]
}

struct Couple {
    id: String,
    seats: Vec<Player>,
}

impl Couple {
    async fn of(partners: &[Player]) -> Self {
        let invite = partners[0].post("/api/couples/invite", json!({})).await.ok();
        let couple = partners[1].post("/api/couples/join", invite).await.ok();
        let mut seats = partners.to_vec();
        seats.sort_by_key(|player| player.uid.clone());
        Self { id: couple["coupleId"].as_str().unwrap().to_owned(), seats }
    }

    /// Returns the path of today's puzzle. No request can choose a deck, so it goes straight into
    /// the table.
    async fn deal(&self, app: &TestApp, options: Options) -> String {
        let deck = Deck::arranged(std::array::from_fn(|card| card as u8 / 2)).unwrap();
        let uids = [0, 1].map(|seat| PlayerId::new(&self.seats[seat].uid));
        let id = PuzzleId::on(app.now());
        let puzzle = Puzzle::deal(id, uids, deck, options, app.now());
        let stored = StoredPuzzle::new(self.id.clone(), format!("{}-{id}", self.id), puzzle);
        app.context().create(&stored).await.unwrap();
        format!("{PUZZLES}/{id}")
    }

    /// Each move is made by whoever's turn it is.
    async fn play(&self, path: &str, moves: &[[u8; 2]]) {
        for &cards in moves {
            let state = self.seats[0].get(path).await.ok();
            play(&self.seats[usize::from(state["isMyTurn"] == false)], path, cards).await.ok();
        }
    }
}

fn id_in(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

async fn play(mover: &Player, path: &str, cards: [u8; 2]) -> Reply {
    let [first, second] = cards.map(|card| format!("card_{card}"));
    let body = json!({"puzzleId": id_in(path), "card1Id": first, "card2Id": second});
    mover.post(&format!("{PUZZLES}/move"), body).await
}

async fn settle_boards(app: &TestApp, [ann, bob, cy, _]: &[Player; 4]) {
    let operator = app.operator();
    for (player, cents) in [(ann, DEPOSIT), (bob, DEPOSIT), (bob, -1)] {
        let adjustment = json!({"amountCents": cents, "reference": format!("order {cents}")});
        let path = format!("/api/admin/users/{}/adjustments", player.uid);
        operator.post(&path, adjustment).await.ok();
    }
    for id in GAMES {
        let start = app.now() + HOUR;
        let game =
            json!({"gameId": id, "homeTeam": "Home", "awayTeam": "Away", "startTime": start});
        operator.post("/api/admin/games", game).await.ok();
    }

    let shares = json!({"q1": 1001, "q2": 2000, "q3": 3000, "final": 3999});
    let terms =
        json!({"rakeBps": 500, "payoutBps": shares, "payReversed": true, "autoRenew": true});
    open(app, "final", "closed", terms).await;
    enter(ann, "closed", 0..50).await;
    enter(bob, "closed", 50..100).await;
    for (game, board, buyer, squares) in [
        ("final", "not-sold-out", bob, 0..2),
        ("cancelled", "game-cancelled", bob, 0..100),
        ("live", "active", ann, 0..100),
        ("scheduled", "full", bob, 0..100),
        ("scheduled", "refunding", bob, 4..7),
    ] {
        open(app, game, board, json!({})).await;
        enter(buyer, board, squares).await;
    }
    let free = json!({"priceCents": 0, "prizeCents": 1000, "guestsAllowed": true});
    open(app, "postponed", "free", free).await;
    enter(cy, "free", 9..10).await;
    app.drain().await;

    score(app, "final", "final", 5).await;
    score(app, "cancelled", "live", 1).await;
    score(app, "live", "live", 1).await;
    app.advance(MINUTE * 3).await;
    score(app, "final", "final", 4).await;
    for game in ["cancelled", "postponed"] {
        operator.put(&format!("/api/admin/games/{game}/score"), json!({"status": game})).await.ok();
    }
    app.drain().await;
}

/// Sold out and refunding last a moment, so a fault stops each board there.
async fn leave_boards_under_way(app: &TestApp, [ann, ..]: &[Player; 4]) {
    score(app, "live", "live", 2).await;
    open(app, "scheduled", "sold-out", json!({"autoRenew": true})).await;
    app.faults().arrange(Fault::DroppedRecord, "board-full", 0, u32::MAX);
    enter(ann, "sold-out", 0..100).await;
    app.faults().arrange(Fault::CutOff, "squares", 0, 1);
    let cancel = app.operator().post("/api/admin/boards/refunding/cancel", json!({})).await;
    cancel.refused(503, "UNAVAILABLE");
    app.drain().await;
}

async fn open(app: &TestApp, game: &str, board: &str, terms: Value) {
    let mut request = json!({"gameId": game, "boardId": board, "priceCents": 100});
    request.as_object_mut().unwrap().extend(terms.as_object().unwrap().clone());
    app.operator().post("/api/admin/boards", request).await.ok();
}

async fn enter(buyer: &Player, board: &str, squares: std::ops::Range<u8>) {
    let entry = json!({"boardId": board, "selectedSquareIndexes": Vec::from_iter(squares)});
    buyer.call("enterBoard", entry).await.ok();
}

/// Home scores 7 in each period, and away 3.
async fn score(app: &TestApp, game: &str, status: &str, periods: usize) {
    let (home, away) = (vec![7; periods], vec![3; periods]);
    let score = json!({"status": status, "periodsCompleted": periods, "home": home, "away": away});
    app.operator().put(&format!("/api/admin/games/{game}/score"), score).await.ok();
    app.drain().await;
}

async fn balance(player: &Player) -> i64 {
    player.get("/api/me/wallet").await.ok()["balanceCents"].as_i64().unwrap()
}

/// Asserts that the audit finds nothing, and returns its totals.
async fn audited(operator: &Client) -> Value {
    let mut cursor = String::new();
    loop {
        let mut page = operator.get(&format!("/api/admin/audit?cursor={cursor}")).await.ok();
        assert_eq!(page["items"], json!([]));
        match page["cursor"].as_str() {
            Some(next) => cursor = next.to_owned(),
            None => return page["totals"].take(),
        }
    }
}
