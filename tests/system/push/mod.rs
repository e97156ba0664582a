//! Tests of phone push, and of what one player can send another.

mod alarms;
mod devices;
mod expiry;
mod failures;
pub mod google;
mod limit;
mod reminders;
mod replacing;
mod ringing;
mod silence;

use parlor::client::{Client, Reply};
use serde_json::{Value, json};
use tempfile::NamedTempFile;
use tracing::subscriber::DefaultGuard;

use self::google::Google;
use crate::{
    app::{Player, TestApp, TestSocket},
    pools::office::Office,
    squares::pool::Pool,
};

/// In a [`drawn_pool`], a square of Ann's and one of the host's.
pub const ANN_WINS: usize = 0;
pub const ANN_LOSES: usize = 50;

/// A Parlor that has phone push, and the Google that it sends to.
async fn start() -> (Pool, Google) {
    let google = Google::start().await;
    let app = TestApp::configured(|options| options.parameters = google.parameters()).await;
    (Pool::on(app).await, google)
}

/// What a test's host logs, for as long as this is kept.
pub struct Log {
    file: NamedTempFile,
    _guard: DefaultGuard,
}

impl Log {
    pub fn capture() -> Self {
        let file = NamedTempFile::new().unwrap();
        let lines = tracing_subscriber::fmt().with_ansi(false).with_max_level(tracing::Level::WARN);
        let subscriber = lines.with_writer(file.reopen().unwrap()).finish();
        Self { file, _guard: tracing::subscriber::set_default(subscriber) }
    }

    pub fn text(&self) -> String {
        std::fs::read_to_string(&self.file).unwrap()
    }

    /// Nothing has counted towards `ErrorsAlarm` or `PhonePushAlarm`.
    #[track_caller]
    fn assert_no_alarm(&self, app: &TestApp) {
        let text = self.text();
        assert!(text.contains(" WARN ") && !text.contains(" ERROR "), "{text}");
        assert_eq!(app.host.metrics("PhonePushFailures").len(), 0, "{text}");
    }
}

/// A request for a match with this clock.
fn per_turn(seconds: u32) -> Value {
    json!({"clock": {"perTurnSeconds": seconds}})
}

pub async fn register(player: &Client, device: &str, token: &str) -> Reply {
    player.put(&format!("/api/me/devices/{device}"), json!({"token": token})).await
}

async fn mute(player: &Client, types: Value) -> Reply {
    player.put("/api/me/push", json!({"muted": types})).await
}

/// A guest with a device for each token, which is also its id.
async fn owner_of(app: &TestApp, tokens: &[&str]) -> Player {
    let player = app.guest().await;
    for token in tokens {
        register(&player.retrying(), token, token).await.ok();
    }
    player
}

/// The player's tokens, the last to be registered first.
pub async fn tokens(player: &Client) -> Vec<String> {
    let devices = player.retrying().get("/api/me/devices").await.ok();
    let devices = devices["items"].as_array().unwrap().iter();
    devices.map(|device| device["token"].as_str().unwrap().to_owned()).collect()
}

/// Gives the player a dollar, which rings, and waits for all that follows.
async fn credit(pool: &Pool, player: &Player, reference: &str) {
    pool.adjust(player, 100, reference).await.ok();
    pool.drain().await;
}

/// A full pool in which each period is worth $25, and Ann, who has a phone and half of its squares.
pub async fn drawn_pool(app: &TestApp) -> (Office, Player) {
    let office = Office::open(app, json!({})).await;
    let ann = owner_of(app, &["ann"]).await;
    office.take(&ann, 0..50).await.ok();
    office.take(&office.host, 50..100).await.ok();
    office.draw().await;
    app.drain().await;
    (office, ann)
}

/// The cents that a player's inbox says they win, in the order of the periods.
pub async fn results(app: &TestApp, player: &Player) -> Vec<u64> {
    app.drain().await;
    let mut told = player.notifications().await;
    told.retain(|it| it["period"].is_string());
    told.sort_by_key(|it| {
        ["q1", "q2", "q3", "final"].iter().position(|name| it["period"] == *name)
    });
    told.iter().map(|it| it["amountCents"].as_u64().unwrap()).collect()
}

/// How many notifications a socket has been pushed since the last look.
async fn pushed_until_now(socket: &mut TestSocket) -> usize {
    socket.0.send(r#"{"action": "ping"}"#).await.unwrap();
    let mut count = 0;
    loop {
        match socket.0.receive().await.unwrap()["type"].as_str() {
            Some("pong") => return count,
            kind => count += usize::from(kind == Some("notification")),
        }
    }
}
