//! A host with one game, and the things that operators and players do around it.

use std::ops::Deref;

use chrono::TimeDelta;
use parlor::client::{Client, Reply};
use parlor_platform::store::{Item, encode};
use parlor_squares::StoredBoard;
use serde_json::{Value, json};

use crate::app::{Player, TestApp};

/// The game's id.
pub const GAME: &str = "401";
pub const UNTIL_KICK_OFF: TimeDelta = TimeDelta::hours(3);
pub const HOLD: TimeDelta = TimeDelta::seconds(120);
pub const MINUTE: TimeDelta = TimeDelta::minutes(1);

pub struct Pool {
    pub app: TestApp,
    pub admin: Client,
}

impl Deref for Pool {
    type Target = TestApp;

    fn deref(&self) -> &TestApp {
        &self.app
    }
}

impl Pool {
    pub async fn start() -> Self {
        Self::on(TestApp::start().await).await
    }

    pub async fn on(app: TestApp) -> Self {
        let pool = Self { admin: app.operator().retrying(), app };
        pool.schedule(GAME).await;
        pool
    }

    pub async fn schedule(&self, id: &str) {
        let start = self.now() + UNTIL_KICK_OFF;
        let game =
            json!({"gameId": id, "homeTeam": "Otters", "awayTeam": "Herons", "startTime": start});
        self.admin.post("/api/admin/games", game).await.ok();
    }

    /// Opens a board on the game at 100 cents a square, unless `options` says otherwise.
    pub async fn open(&self, options: Value) -> String {
        let mut request = json!({"gameId": GAME, "priceCents": 100});
        request.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
        let board = self.admin.post("/api/admin/boards", request).await.ok();
        board["boardId"].as_str().unwrap().to_owned()
    }

    pub async fn adjust(&self, player: &Player, cents: i64, reference: &str) -> Reply {
        let path = format!("/api/admin/users/{}/adjustments", player.uid);
        self.admin.post(&path, json!({"amountCents": cents, "reference": reference})).await
    }

    pub async fn player(&self, cents: i64) -> Player {
        let player = self.guest().await;
        self.adjust(&player, cents, "deposit").await.ok();
        player
    }

    pub async fn players(&self, count: usize, cents: i64) -> Vec<Player> {
        let mut players = Vec::new();
        for _ in 0..count {
            players.push(self.player(cents).await);
        }
        players
    }

    /// Sells a whole board at 100 cents a square to new players, who are left with nothing. Square
    /// `n` goes to player `n % owners`.
    pub async fn sell_out(&self, board: &str, owners: usize) -> Vec<Player> {
        let mut players = Vec::new();
        for first in 0..owners {
            let squares: Vec<_> = (first..100).step_by(owners).collect();
            let player = self.player(100 * squares.len() as i64).await;
            enter(&player, board, squares).await.ok();
            players.push(player);
        }
        players
    }

    pub async fn board(&self, id: &str) -> Value {
        self.admin.get(&format!("/api/boards/{id}")).await.ok()
    }

    pub async fn game(&self) -> Value {
        self.admin.get(&format!("/api/games/{GAME}")).await.ok()
    }

    pub async fn report(&self, report: Value) -> Reply {
        self.admin.put(&format!("/api/admin/games/{GAME}/score"), report).await
    }

    /// Sets the score by hand, with every listed period complete.
    pub async fn score(&self, status: &str, home: &[u32], away: &[u32]) -> Value {
        let report =
            json!({"status": status, "periodsCompleted": home.len(), "home": home, "away": away});
        self.report(report).await.ok()
    }

    /// Posts a scoreboard of these games.
    pub async fn post(&self, events: &[Value]) -> Value {
        self.admin.post("/api/admin/scoreboard", json!({"events": events})).await.ok()
    }

    /// Posts a scoreboard that has only the game.
    pub async fn show(&self, status: &str, period: u32, home: &[u32], away: &[u32]) -> Value {
        self.post(&[espn_game(GAME, status, period, home, away)]).await
    }

    /// The winning coordinates so far.
    pub async fn winners(&self, board: &str) -> Vec<String> {
        let winners = &self.board(board).await["winners"];
        let square = |period| Some(winners[period]["square"].as_str()?.to_owned());
        ["q1", "q2", "q3", "final"].into_iter().filter_map(square).collect()
    }

    /// Every mismatch as `subject: problem`, and the last page.
    pub async fn audit(&self, limit: u32) -> (Vec<String>, Value) {
        let (mut findings, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self
                .admin
                .get(&format!("/api/admin/audit?limit={limit}&cursor={cursor}"))
                .await
                .ok();
            for item in page["items"].as_array().unwrap() {
                let [subject, problem] =
                    ["subject", "problem"].map(|it| item[it].as_str().unwrap());
                findings.push(format!("{subject}: {problem}"));
            }
            match page["cursor"].as_str() {
                Some(next) => cursor = next.to_owned(),
                None => return (findings, page),
            }
        }
    }

    /// Asserts that the audit is clean, and returns its totals.
    pub async fn audited(&self) -> Value {
        let (findings, mut last) = self.audit(100).await;
        assert_eq!(findings, [""; 0]);
        assert_eq!(last["totals"]["movingCents"], 0);
        last["totals"].take()
    }

    /// Overwrites a board with nonsense, and returns the item that mends it.
    pub async fn break_board(&self, id: &str) -> Item {
        let stored: StoredBoard =
            self.context().get(StoredBoard::key_of(id)).await.unwrap().unwrap();
        let whole = encode(&stored, self.now()).unwrap();
        let mut broken = whole.clone();
        broken.insert("body".to_owned(), whole["kind"].clone());
        self.host.load("SquaresTable", vec![broken]).await.unwrap();
        whole
    }
}

pub async fn enter(
    player: &Player,
    board: &str,
    squares: impl IntoIterator<Item = usize>,
) -> Reply {
    let squares = Vec::from_iter(squares);
    player.call("enterBoard", json!({"boardId": board, "selectedSquareIndexes": squares})).await
}

pub async fn balance(player: &Player) -> i64 {
    player.get("/api/me/wallet").await.ok()["balanceCents"].as_i64().unwrap()
}

/// A player's ledger as `type amount`, oldest first.
pub async fn ledger(player: &Player) -> Vec<String> {
    let lines = player.list("/api/me/transactions").await.unwrap();
    let words =
        |line: &Value| format!("{} {}", line["type"].as_str().unwrap(), line["amountCents"]);
    lines.iter().rev().map(words).collect()
}

/// The index of the square that stands for `coordinate`, worked out from a board's view.
pub fn index_of(board: &Value, coordinate: &str) -> usize {
    let place = |axis: &str, digit: &str| {
        board[axis].as_array().unwrap().iter().position(|number| number == digit).unwrap()
    };
    place("away_numbers", &coordinate[..1]) * 10 + place("home_numbers", &coordinate[1..])
}

/// One game of an ESPN scoreboard, with the fields that matter.
pub fn espn_game(id: &str, status: &str, period: u32, home: &[u32], away: &[u32]) -> Value {
    let team = |side: &str, name: &str, points: &[u32]| {
        let linescores: Vec<_> = points.iter().map(|&it| json!({"value": f64::from(it)})).collect();
        let score = points.iter().sum::<u32>().to_string();
        json!({"homeAway": side, "score": score, "linescores": linescores, "team": {"displayName": name}})
    };
    json!({"id": id, "date": "2040-01-02T15:00Z", "competitions": [{
        "status": {"period": period, "type": {"name": format!("STATUS_{status}")}},
        "competitors": [team("home", "Otters", home), team("away", "Herons", away)],
    }]})
}

/// A file of public data, from the folder that `PARLOR_REFERENCE_DATA` names.
pub fn reference_file(name: &str) -> Vec<u8> {
    let folder = std::env::var("PARLOR_REFERENCE_DATA").expect("PARLOR_REFERENCE_DATA is set");
    std::fs::read(std::path::Path::new(&folder).join(name)).unwrap()
}
