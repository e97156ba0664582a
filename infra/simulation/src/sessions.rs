//! Ways into an account: device codes, passkeys, the cookie, and signing out.

use futures::{FutureExt, try_join};
use parlor_tools::client::Method;
use serde_json::{Value, json};

use super::{
    Authenticator,
    api::{Api, Player},
    report::{Checked, broken, require},
    round::{Round, Task},
    views::{Profile, Session},
};

const SESSIONS: &str = "/api/me/sessions";
const PASSKEYS: &str = "/api/me/passkeys";
const BY_CODE: &str = "/api/auth/device";
const BY_PASSKEY: &str = "/api/auth/passkey";

pub(crate) fn scripts<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    vec![
        race_for_a_code(round).boxed_local(),
        sign_each_other_out(round).boxed_local(),
        come_back_by_passkey(round).boxed_local(),
    ]
}

/// A code is good once, however its uses overlap or are cut off.
async fn race_for_a_code(round: &Round<'_>) -> Checked {
    let anonymous = &round.sim.anonymous;
    let owner = anonymous.guest("Simulated owner").await?;
    let code: Value = owner.post("/api/auth/device-code", Value::Null).await?;
    let code = json!({"code": code["code"]});
    let named: Value = anonymous.post("/api/auth/device/preview", code.clone()).await?;
    require!(Accounts, named["uid"] == owner.uid, "the code of {} named {named}", owner.uid);
    let attempt = || anonymous.try_sign_in(BY_CODE, code.clone());
    try_join!(attempt(), attempt(), attempt())?;
    let count = count(&owner, SESSIONS).await?;
    require!(Accounts, count == 2, "one code left {} with {count} sessions", owner.uid);
    anonymous.as_own_page().delete::<Value>("/api/auth/cookie").await.map(drop)
}

/// Of two devices that sign each other out at once, exactly one is left, with only its own phone.
async fn sign_each_other_out(round: &Round<'_>) -> Checked {
    let anonymous = &round.sim.anonymous;
    let first = anonymous.guest("Simulated owner").await?;
    let second = by_code(anonymous, &first).await?;
    let devices = [("first", &first), ("second", &second)];
    for (name, device) in devices {
        let token = json!({"token": format!("simulated:{name}:{}", first.uid)});
        device.put::<Value>(&format!("/api/me/devices/{name}"), token).await?;
    }
    let sign_out = async |device: &Player| device.send(Method::DELETE, SESSIONS, Value::Null).await;
    let (one, other) = try_join!(sign_out(&first), sign_out(&second))?;
    let ((name, left), (_, gone)) = match (one.status(), other.status()) {
        (200, 401) => (devices[0], devices[1]),
        (401, 200) => (devices[1], devices[0]),
        statuses => {
            return Err(broken!(Accounts, "signing each other out gave {statuses:?}"));
        }
    };
    require_signed_out(anonymous, gone).await?;
    let phones: Value = left.get("/api/me/devices").await?;
    let is_own = phones["items"][0]["deviceId"] == name && phones["items"][1].is_null();
    require!(Accounts, is_own, "the {name} device of {} is left with {phones}", left.uid);

    let sessions: Value = left.get(SESSIONS).await?;
    let own = sessions["items"][0]["sessionId"].as_str().unwrap_or_default();
    left.delete::<Value>(&format!("{SESSIONS}/{own}")).await?;
    require_signed_out(anonymous, left).await
}

/// An operator signs a player out of everything, and their passkey brings them back until it is removed.
async fn come_back_by_passkey(round: &Round<'_>) -> Checked {
    let sim = round.sim;
    let anonymous = &sim.anonymous.by_name();
    let owner = anonymous.guest("Simulated owner").await?;
    let user = format!("/api/admin/users/{}", owner.uid);
    let code: Value = owner.post("/api/auth/device-code", Value::Null).await?;
    let origin = code["url"].as_str().and_then(|url| url.split("/#/").next()).unwrap_or_default();

    let options = owner.send(Method::POST, "/api/me/passkeys/options", Value::Null).await?;
    let Some(options) = options.unless::<Value>(&["FAILED_PRECONDITION"])? else {
        sim.log.routes.excuse("passkey");
        sim.log.routes.excuse("passkeys");
        sim.log.note_limit("passkeys, which need a domain name");
        return sign_out_by_operator(round, &user, &owner).await;
    };
    let device = Authenticator::generate();
    let passkey: Value = owner.post(PASSKEYS, device.create(&options, origin)).await?;
    require!(Accounts, count(&owner, PASSKEYS).await? == 1, "{} lacks its passkey", owner.uid);
    sign_out_by_operator(round, &user, &owner).await?;
    let stale = anonymous.try_sign_in(BY_CODE, json!({"code": code["code"]})).await?;
    require!(Accounts, stale.is_none(), "a code of {} outlived its session", owner.uid);

    let answer = async || -> Checked<Value> {
        let options = anonymous.post("/api/auth/passkey/options", Value::Null).await?;
        Ok(device.get(&options, origin))
    };
    let (back, used) = sign_in(anonymous, BY_PASSKEY, answer).await?;
    let Profile { uid, is_guest, .. } = back.get("/api/me").await?;
    require!(Accounts, uid == owner.uid && is_guest, "{}'s passkey opened {uid}", owner.uid);
    let replayed = anonymous.try_sign_in(BY_PASSKEY, used).await?;
    require!(Accounts, replayed.is_none(), "a replayed answer signed {uid} in");

    let id = passkey["passkeyId"].as_str().unwrap_or_default();
    back.delete::<Value>(&format!("{PASSKEYS}/{id}")).await?;
    let removed = anonymous.try_sign_in(BY_PASSKEY, answer().await?).await?;
    require!(Accounts, removed.is_none(), "a removed passkey signed {uid} in");
    Ok(())
}

async fn sign_out_by_operator(round: &Round<'_>, user: &str, player: &Player) -> Checked {
    let operator = &round.sim.operator;
    operator.post::<Value>(&format!("{user}/sign-out"), json!({"reason": "Simulated"})).await?;
    let left = count(operator, &format!("{user}/sessions")).await?;
    require!(Accounts, left == 0, "{} has {left} sessions after a sign-out", player.uid);
    require_signed_out(&round.sim.anonymous, player).await
}

async fn by_code(anonymous: &Api, owner: &Player) -> Checked<Player> {
    let code = async || -> Checked<Value> {
        let code: Value = owner.post("/api/auth/device-code", Value::Null).await?;
        Ok(json!({"code": code["code"]}))
    };
    Ok(sign_in(anonymous, BY_CODE, code).await?.0)
}

/// A sign-in whose answer is lost has used its proof up, so this begins again, as a person would.
async fn sign_in(
    anonymous: &Api,
    path: &str,
    proof: impl AsyncFn() -> Checked<Value>,
) -> Checked<(Player, Value)> {
    for _ in 0..10 {
        let proof = proof().await?;
        if let Some(player) = anonymous.try_sign_in(path, proof.clone()).await? {
            return Ok((player, proof));
        }
    }
    Err(broken!(Accounts, "{path} refused ten fresh proofs"))
}

async fn require_signed_out(anonymous: &Api, device: &Player) -> Checked {
    let refresh = json!({"refreshToken": device.refresh_token});
    let refreshed = anonymous.send(Method::POST, "/api/auth/refresh", refresh).await?;
    let refreshed = refreshed.unless::<Session>(&["UNAUTHENTICATED"])?;
    require!(Accounts, refreshed.is_none(), "{} refreshed after a sign-out", device.uid);
    for path in ["/api/auth/device-code", "/api/sudoku/practice"] {
        let answer = device.send(Method::POST, path, json!({"difficulty": "easy"})).await?;
        require!(Accounts, answer.status() == 401, "after a sign-out, {}", answer.describe());
    }
    Ok(())
}

async fn count(caller: &Api, list: &str) -> Checked<usize> {
    Ok(caller.get::<Value>(list).await?["items"].as_array().map_or(0, Vec::len))
}
