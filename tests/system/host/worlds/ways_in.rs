//! Sessions, one of them signed out, with an open code, a passkey, phones and a socket.

use parlor_simulation::Authenticator;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{every_kind::socket_event, world::World};
use crate::{
    app::TestApp,
    players::veteran::kinds_holding,
    push::{register, tokens},
    sessions::{
        Device, SESSIONS, assert_refused, code,
        passkeys::{PASSKEYS, answer, creation, sign_in},
        redeem, refresh,
    },
};

const ORIGIN: &str = "https://parlor.invalid";

#[derive(Serialize, Deserialize)]
pub struct WaysIn {
    ann: String,
    /// The refresh tokens of two open sessions, and of one that is signed out.
    first: String,
    tablet: String,
    lost: String,
    code: String,
    passkey: Authenticator,
    used_answer: Value,
}

impl World for WaysIn {
    async fn build(app: &TestApp) -> Self {
        let ann = Device::guest(app).await;
        let passkey = Authenticator::generate();
        ann.post(PASSKEYS, creation(&ann, &passkey, ORIGIN).await).await.ok();
        let used_answer = answer(app, &passkey, ORIGIN).await;
        let tablet = Device::of(app, sign_in(app, used_answer.clone()).await.ok());
        let lost = Device::beside(app, &ann).await;
        ann.sign_out(&lost).await.ok();
        register(&ann, "phone", "phone").await.ok();
        register(&tablet, "tablet", "tablet").await.ok();
        app.drain().await;
        let ticket = tablet.post("/api/realtime/ticket", json!({})).await.ok();
        let (_, ticket) = ticket["url"].as_str().unwrap().split_once("ticket=").unwrap();
        socket_event(app, "CONNECT", ticket).await;
        Self {
            code: code(&ann).await,
            ann: ann.uid.clone(),
            first: ann.refresh_token,
            tablet: tablet.refresh_token,
            lost: lost.refresh_token,
            passkey,
            used_answer,
        }
    }

    fn views(&self) -> Vec<(&String, String)> {
        [SESSIONS, PASSKEYS, "/api/me/notifications"]
            .map(|path| (&self.ann, path.to_owned()))
            .into()
    }

    async fn play_on(&self, app: &TestApp) {
        let ann = Device::of(app, refresh(app, &self.first).await.ok());
        refresh(app, &self.tablet).await.ok();
        assert_refused(refresh(app, &self.lost).await);
        assert_refused(sign_in(app, self.used_answer.clone()).await);
        assert_eq!(redeem(app, &self.code).await.ok()["uid"], self.ann);
        assert_eq!(
            sign_in(app, answer(app, &self.passkey, ORIGIN).await).await.ok()["uid"],
            self.ann
        );

        assert_eq!(ann.delete(SESSIONS).await.ok(), json!({"signedOut": 3}));
        assert_eq!(tokens(&ann).await, ["phone"]);
        assert_eq!(kinds_holding(app, "sockets#").await, [""; 0]);
    }
}
