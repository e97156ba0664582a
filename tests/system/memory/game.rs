//! A couple at a puzzle, as the tests of this folder set one up and play it.

use chrono::TimeDelta;
use parlor::client::{Client, Reply};
use parlor_memory::{
    StoredPuzzle,
    rules::{Deck, Options, Puzzle, PuzzleId, WhenBothOut},
};
use parlor_platform::Time;
use parlor_rules::PlayerId;
use serde_json::{Value, json};

use crate::app::{Player, TestApp};

pub const ROOT: &str = "/api/sync/memory-flip";
/// The puzzle of the day on which every test starts.
pub const TODAY: &str = "puzzle_2040-01-02";
/// Pairs lie side by side: 0 and 1, 2 and 3, and so on.
pub const SIDE_BY_SIDE: [u8; 16] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7];
/// Two cards of [`SIDE_BY_SIDE`] that are no pair.
pub const MISS: [u8; 2] = [13, 15];
pub const END: Options = Options { match_keeps_turn: false, when_both_out: WhenBothOut::End };
pub const WAIT: Options = Options { when_both_out: WhenBothOut::Wait, ..END };

pub struct Game {
    pub couple_id: String,
    /// The partner whose uid sorts first.
    pub first: Player,
    pub second: Player,
}

pub fn hours(count: i64) -> TimeDelta {
    TimeDelta::hours(count)
}

pub fn time(value: &Value) -> Time {
    value.as_str().unwrap_or_else(|| panic!("{value} is no time")).parse().unwrap()
}

/// Today's puzzle with a known deck, as a request would store it at `now`.
pub fn stored(
    couple_id: &str,
    uids: [&str; 2],
    faces: [u8; 16],
    options: Options,
    now: Time,
) -> StoredPuzzle {
    let deck = Deck::arranged(faces).unwrap();
    let puzzle = Puzzle::deal(PuzzleId::on(now), uids.map(PlayerId::new), deck, options, now);
    StoredPuzzle::new(couple_id.to_owned(), format!("{couple_id}-deal"), puzzle)
}

pub async fn invite(host: &Client) -> Value {
    host.post("/api/couples/invite", json!({})).await.ok()["code"].take()
}

pub async fn join(guest: &Client, code: &Value) -> Reply {
    guest.post("/api/couples/join", json!({"code": code})).await
}

pub async fn state(player: &Client) -> Value {
    player.get(&format!("{ROOT}/{TODAY}")).await.ok()
}

pub async fn flip(player: &Client, card: u8) -> Reply {
    let body = json!({"puzzleId": TODAY, "cardId": format!("card_{card}")});
    player.post(&format!("{ROOT}/flip"), body).await
}

pub async fn play(player: &Client, cards: [u8; 2], turn_number: Option<u64>) -> Reply {
    let [first, second] = cards.map(|card| format!("card_{card}"));
    let body =
        json!({"puzzleId": TODAY, "card1Id": first, "card2Id": second, "turnNumber": turn_number});
    player.post(&format!("{ROOT}/move"), body).await
}

impl Game {
    /// Two new players who have become a couple, and have no puzzle yet.
    pub async fn couple(app: &TestApp) -> Self {
        let (host, guest) = (app.guest().await, app.guest().await);
        let couple = join(&guest.retrying(), &invite(&host.retrying()).await).await.ok();
        let (first, second) = if host.uid < guest.uid { (host, guest) } else { (guest, host) };
        Self { couple_id: couple["coupleId"].as_str().unwrap().to_owned(), first, second }
    }

    /// A couple whose puzzle of today has the deck [`SIDE_BY_SIDE`].
    pub async fn start(app: &TestApp, options: Options) -> Self {
        let game = Self::couple(app).await;
        game.lay_out(app, SIDE_BY_SIDE, options).await;
        game
    }

    /// No request can choose a deck, so this one goes straight into the table.
    pub async fn lay_out(&self, app: &TestApp, faces: [u8; 16], options: Options) {
        let uids = [self.first.uid.as_str(), &self.second.uid];
        let puzzle = stored(&self.couple_id, uids, faces, options, app.now());
        app.context().create(&puzzle).await.unwrap();
    }

    /// Makes a move for whoever is current.
    pub async fn take_turn(&self, cards: [u8; 2]) -> Value {
        let state = state(&self.first.retrying()).await;
        let mover = if state["isMyTurn"] == true { &self.first } else { &self.second };
        play(&mover.retrying(), cards, state["puzzle"]["turnNumber"].as_u64()).await.ok()
    }

    pub async fn miss(&self, times: usize) {
        for _ in 0..times {
            self.take_turn(MISS).await;
        }
    }

    pub async fn love_points(&self) -> Value {
        self.first.get("/api/couples/me").await.ok()["lovePoints"].take()
    }

    /// How many notifications of one type each partner has.
    pub async fn notified(&self, app: &TestApp, kind: &str) -> [usize; 2] {
        app.drain().await;
        [self.first.notified(kind).await.len(), self.second.notified(kind).await.len()]
    }
}
