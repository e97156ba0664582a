//! The time and the units of each way into an account, for a new player and for one at the limits.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use chrono::TimeDelta;
use parlor::{
    client::{Client, Reply},
    host::Fault,
};
use parlor_simulation::Authenticator;
use serde_json::{Value, json};

use crate::{figures::Samples, stage::Stage};

const RUNS: usize = 50;

pub async fn run() -> Result<()> {
    // Each run adds a passkey and two sessions, and removes them again.
    for (sessions, passkeys) in [(1, 0), (18, 9)] {
        let stage = Stage::new().await?;
        // The meter counts every function, and what a write sets off is no part of its request.
        stage.host.faults().arrange(Fault::DroppedRecord, "relay", 0, u32::MAX);
        let anonymous = stage.client.by_name();
        let guest = anonymous.post("/api/auth/guest", json!({})).await.result()?;
        let player = anonymous.with_token(guest["token"].as_str().context("no token")?);
        for _ in 1..sessions {
            let code = player.post("/api/auth/device-code", json!({})).await.result()?;
            anonymous.post("/api/auth/device", code).await.result()?;
        }
        for _ in 0..passkeys {
            add_passkey(&player).await?;
        }

        let mut meter = Meter { stage: &stage, taken: BTreeMap::new() };
        for _ in 0..RUNS {
            stage.host.skip(TimeDelta::hours(1)).await?;
            meter.take("Refresh", anonymous.post("/api/auth/refresh", guest.clone())).await?;
            come_and_go(&mut meter, &anonymous, &player).await?;
        }
        println!("With {sessions} sessions and {passkeys} passkeys, medians of {RUNS}:");
        for (what, figures) in meter.taken {
            let [time, read, written] = figures.map(|samples| samples.median());
            println!("  {what:20} {time:5.2} ms  {read:4} read units  {written:3} write units");
        }
    }
    Ok(())
}

async fn come_and_go(meter: &mut Meter<'_>, anonymous: &Client, player: &Client) -> Result<()> {
    let code = meter.take("Make a code", player.post("/api/auth/device-code", json!({}))).await?;
    let by_code = meter.take("Sign in by code", anonymous.post("/api/auth/device", code)).await?;

    let device = Authenticator::generate();
    let made = creation(player, &device).await?;
    let passkey = meter.take("Add a passkey", player.post("/api/me/passkeys", made)).await?;
    let sign_in = anonymous.post("/api/auth/passkey", answer(anonymous, &device).await?);
    let by_passkey = meter.take("Sign in by passkey", sign_in).await?;

    for session in [by_code, by_passkey] {
        let path = format!("/api/me/sessions/{}", session["sessionId"].as_str().context("no id")?);
        meter.take("Sign one out", player.delete(&path)).await?;
    }
    let path = format!("/api/me/passkeys/{}", passkey["passkeyId"].as_str().context("no id")?);
    player.delete(&path).await.result().map(drop)
}

async fn creation(player: &Client, device: &Authenticator) -> Result<Value> {
    let options = player.post("/api/me/passkeys/options", json!({})).await.result()?;
    Ok(device.create(&options, player.url()))
}

pub async fn add_passkey(player: &Client) -> Result<Authenticator> {
    let device = Authenticator::generate();
    player.post("/api/me/passkeys", creation(player, &device).await?).await.result()?;
    Ok(device)
}

/// The request that signs in with `device`.
pub async fn answer(client: &Client, device: &Authenticator) -> Result<Value> {
    let options = client.post("/api/auth/passkey/options", json!({})).await.result()?;
    Ok(device.get(&options, client.url()))
}

struct Meter<'a> {
    stage: &'a Stage,
    /// Milliseconds, read units and write units.
    taken: BTreeMap<&'static str, [Samples; 3]>,
}

impl Meter<'_> {
    async fn take(
        &mut self,
        what: &'static str,
        call: impl Future<Output = Reply>,
    ) -> Result<Value> {
        let host = &self.stage.host;
        host.drain().await?;
        let before = host.usage();
        let [time, read, written] = self.taken.entry(what).or_default();
        let answer = time.time(call).await.result()?;
        let usage = host.usage().since(&before);
        read.0.push(usage.read_units);
        written.0.push(usage.write_units);
        Ok(answer)
    }
}
