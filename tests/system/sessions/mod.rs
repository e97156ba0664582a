//! Tests of sessions, device codes, the cookie and passkeys.

mod codes;
mod cookie;
mod earlier_releases;
mod outside;
pub mod passkeys;
mod signing_out;

use std::ops::Deref;

use parlor::client::{Client, Reply};
use serde_json::{Value, json};

use crate::app::{Player, TestApp};

pub const SESSIONS: &str = "/api/me/sessions";

/// One session of a player.
pub struct Device {
    pub player: Player,
    pub id: String,
    pub refresh_token: String,
}

impl Deref for Device {
    type Target = Player;

    fn deref(&self) -> &Player {
        &self.player
    }
}

impl Device {
    pub fn of(app: &TestApp, session: Value) -> Self {
        let text = |name| session[name].as_str().unwrap().to_owned();
        let client = app.anonymous().with_token(&text("token"));
        let player = Player { uid: text("uid"), client };
        Self { player, id: text("sessionId"), refresh_token: text("refreshToken") }
    }

    pub async fn guest(app: &TestApp) -> Self {
        Self::of(app, app.anonymous().post("/api/auth/guest", json!({})).await.ok())
    }

    /// A further device of whoever `owner` is.
    pub async fn beside(app: &TestApp, owner: &Client) -> Self {
        Self::of(app, redeem(app, &code(owner).await).await.ok())
    }

    pub async fn refresh(&self, app: &TestApp) -> Reply {
        refresh(app, &self.refresh_token).await
    }

    pub async fn sign_out(&self, other: &Self) -> Reply {
        self.delete(&format!("{SESSIONS}/{}", other.id)).await
    }
}

pub async fn refresh(app: &TestApp, token: &str) -> Reply {
    app.anonymous().post("/api/auth/refresh", json!({"refreshToken": token})).await
}

pub async fn code(owner: &Client) -> String {
    let code = owner.post("/api/auth/device-code", json!({})).await.ok();
    code["code"].as_str().unwrap().to_owned()
}

pub async fn redeem(app: &TestApp, code: &str) -> Reply {
    app.anonymous().post("/api/auth/device", json!({"code": code})).await
}

/// One field of each item of a list.
pub async fn listed(caller: &Client, path: &str, field: &str) -> Value {
    let list = caller.get(path).await.ok();
    list["items"].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[track_caller]
pub fn assert_refused(reply: Reply) -> String {
    reply.refused(401, "UNAUTHENTICATED")
}
