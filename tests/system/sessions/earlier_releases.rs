//! The refresh tokens that earlier releases gave out.

use chrono::TimeDelta;
use serde_json::json;

use super::{Device, SESSIONS, assert_refused, listed, refresh};
use crate::host::worlds::{every_kind::EveryKind, frozen::Frozen, world::signed_in};

#[tokio::test]
async fn devices_that_share_an_old_refresh_token_are_one_session_and_are_signed_out_together() {
    let frozen = &Frozen::all()["0001"];
    let app = frozen.open::<EveryKind>().await;
    let token = frozen.cast["cys_refresh_token"].as_str().unwrap();
    let laptop = Device::of(&app, refresh(&app, token).await.ok());
    let with_old_token = signed_in(&app, &laptop.uid).await;
    app.skip(TimeDelta::hours(1)).await;
    let phone = Device::of(&app, refresh(&app, token).await.ok());
    assert_eq!(phone.refresh_token, token);
    assert_eq!(listed(&with_old_token, SESSIONS, "current").await, json!([true]));
    assert_eq!(listed(&phone, SESSIONS, "shared").await, json!([true]));

    Device::beside(&app, &phone).await.sign_out(&laptop).await.ok();

    assert_refused(refresh(&app, token).await);
    for device in [&laptop.player, &phone.player, &with_old_token] {
        assert_refused(device.get("/api/me").await);
    }
}
