//! The routes that no game needs: pages, profiles, saved documents, devices, leaderboards and leaving.

use futures::FutureExt;
use parlor_tools::client::Method;
use serde_json::{Value, json};

use super::{
    api::Player,
    elo, memory,
    report::{Checked, require},
    round::{Round, Task, eventually},
    views::{Profile, Session},
};

const PAGES: [&str; 7] = [
    "/",
    "/join/ABCDEF",
    "/openapi.json",
    "/health",
    "/.well-known/apple-app-site-association",
    "/.well-known/assetlinks.json",
    "/.well-known/webauthn",
];
const COUPLE: &str = "/api/couples/me";
const DOCUMENT: &str = "/api/me/data/settings";

pub(crate) fn scripts<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let mut scripts = vec![
        read_pages(round).boxed_local(),
        import_player(round).boxed_local(),
        import_in_bulk(round).boxed_local(),
        use_and_delete_an_account(round).boxed_local(),
    ];
    scripts.extend(round.crowd.iter().map(|player| personalise(player).boxed_local()));
    scripts
}

async fn read_pages(round: &Round<'_>) -> Checked {
    let sim = round.sim;
    for page in PAGES {
        sim.anonymous.get::<Value>(page).await?;
    }
    sim.operator.post::<Value>("/api/sync/memory-flip/timeout-check", json!({})).await.map(drop)
}

async fn import_player(round: &Round<'_>) -> Checked {
    let path = format!("/api/admin/users/{}-imported", round.tag);
    let player = json!({"displayName": "Simulated import", "onlineStats": {"elo": 1234}});
    round.sim.operator.put::<Value>(&path, player).await?;
    let Profile { uid, online_stats, .. } = round.sim.operator.get(&path).await?;
    require!(Accounts, online_stats.elo == 1234, "{uid} was imported at {}", online_stats.elo);
    Ok(())
}

/// Every record is sent twice, and the second time changes nothing.
async fn import_in_bulk(round: &Round<'_>) -> Checked {
    let [ann, bo, couple] = ["ann", "bo", "couple"].map(|name| format!("{}-{name}", round.tag));
    let documents = json!([{"name": "settings", "json": "{}"}]);
    let players = json!([
        {"uid": ann, "displayName": "Simulated import", "onlineStats": {"elo": 1234, "wins": 1}},
        {"uid": bo, "balanceCents": 0, "documents": documents, "suspended": true},
    ]);
    let couples = json!([{"coupleId": couple, "user1Id": ann, "user2Id": bo}]);
    for (list, records) in [("players", players), ("couples", couples)] {
        let (path, body) = (format!("/api/admin/import/{list}"), json!({list: records}));
        round.sim.operator.post::<Value>(&path, body.clone()).await?;
        let again: Value = round.sim.operator.post(&path, body).await?;
        let results = again["results"].as_array();
        let is_same = results.is_some_and(|all| all.iter().all(|it| it["status"] == "unchanged"));
        require!(Accounts, is_same, "importing {list} again gave {again}");
    }
    let bo: Value = round.sim.operator.get(&format!("/api/admin/users/{bo}")).await?;
    require!(Accounts, bo["suspension"].is_object(), "an imported ban left {bo}");
    Ok(())
}

fn chosen_name(player: &Player) -> String {
    format!("Simulated {}", player.uid.chars().take(6).collect::<String>())
}

/// Writes the profile while ratings do, so that either could undo the other.
async fn personalise(player: &Player) -> Checked {
    player.put::<Value>(DOCUMENT, json!({"owner": null})).await?;
    player.put::<Value>(DOCUMENT, json!({"owner": player.uid})).await?;
    let name = json!({"displayName": chosen_name(player)});
    player.send(Method::PATCH, "/api/me", name).await?.read::<Profile>().map(drop)
}

/// A player takes up a little of everything, and then has it all deleted.
async fn use_and_delete_an_account(round: &Round<'_>) -> Checked {
    let anonymous = &round.sim.anonymous;
    let leaver = anonymous.guest("Simulated leaver").await?;
    let refresh = json!({"refreshToken": leaver.refresh_token});
    let session: Session = anonymous.post("/api/auth/refresh", refresh.clone()).await?;
    let Profile { uid, .. } = anonymous.with_token(&session.token).get("/api/me").await?;
    require!(Accounts, uid == leaver.uid, "{} refreshed into {uid}", leaver.uid);

    leaver.put::<Value>("/api/me/data/draft", json!([1])).await?;
    leaver.delete::<Value>("/api/me/data/draft").await?;
    let draft = leaver.send(Method::GET, "/api/me/data/draft", Value::Null).await?;
    require!(Accounts, draft.status() == 404, "after a deletion, {}", draft.describe());

    let pair = [leaver.clone(), anonymous.guest("Simulated partner").await?];
    hand_a_phone_on(&pair).await?;
    memory::pair_up(&pair).await?;
    let has_left = async || {
        let couple = leaver.send(Method::GET, COUPLE, Value::Null).await?;
        Ok(couple.unless::<Value>(&["NO_COUPLE"])?.is_none())
    };
    if let Some(left) = leaver.send_once(Method::DELETE, COUPLE, Value::Null, has_left).await? {
        left.read::<Value>()?;
    }
    memory::pair_up(&pair).await?;
    leaver.post::<Value>("/api/sync/memory-flip", json!({})).await?;
    leaver.post::<Value>("/api/sudoku/practice", json!({"difficulty": "easy"})).await?;
    leaver.put::<Value>(DOCUMENT, json!({"motto": "leave no trace"})).await?;
    link(round, &leaver).await?;

    let export: Value = leaver.get("/api/me/export").await?;
    require!(Accounts, export.to_string().contains("leave no trace"), "{uid}'s export has gaps");
    leaver.delete::<Value>("/api/me").await?;
    let answer = anonymous.send(Method::POST, "/api/auth/refresh", refresh).await?;
    require!(Accounts, answer.status() == 401, "after {uid} was deleted, {}", answer.describe());
    Ok(())
}

/// A token is its last registrant's. Nobody is left with it, so it is never sent to Google.
async fn hand_a_phone_on([giver, taker]: &[Player; 2]) -> Checked {
    const PHONE: &str = "/api/me/devices/phone";
    let token = json!({"token": format!("simulated:{}", giver.uid)});
    let expo = json!({"token": "ExponentPushToken[simulated]"});
    let answer = giver.send(Method::PUT, PHONE, expo).await?;
    require!(Accounts, answer.status() == 400, "{}", answer.describe());
    for player in [giver, taker] {
        player.put::<Value>("/api/me/push", json!({"muted": ["your_turn"]})).await?;
        player.put::<Value>(PHONE, token.clone()).await?;
    }
    for (player, expected) in [(giver, 0), (taker, 1)] {
        let devices: Value = player.get("/api/me/devices").await?;
        let count = devices["items"].as_array().map(Vec::len);
        require!(Accounts, count == Some(expected), "{} has the devices {devices}", player.uid);
    }
    taker.delete::<Value>(PHONE).await.map(drop)
}

async fn link(round: &Round<'_>, player: &Player) -> Checked {
    const LINK: &str = "/api/auth/link";
    let Some(id_token) = &round.sim.settings.id_token else {
        let answer = player.send(Method::POST, LINK, json!({"idToken": "not.a.token"})).await?;
        require!(Accounts, matches!(answer.status(), 400 | 401), "{}", answer.describe());
        round.sim.log.routes.cross_off("POST", LINK);
        let limit = "linking an identity, which was only refused as no ID token was given";
        round.sim.log.note_limit(limit);
        return Ok(());
    };
    player.post::<Value>(LINK, json!({"idToken": id_token})).await?;
    let Profile { uid, is_guest, .. } = player.with_token(id_token).get("/api/me").await?;
    require!(Accounts, uid == player.uid && !is_guest, "{} was not linked", player.uid);
    Ok(())
}

pub(crate) fn checks<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let mut checks: Vec<_> =
        round.crowd.iter().map(|player| eventually(async || check_profile(player).await)).collect();
    checks.push(eventually(async || check_leaderboards(round).await));
    checks
}

async fn check_profile(player: &Player) -> Checked {
    let Profile { uid, display_name, .. } = player.get("/api/me").await?;
    require!(Accounts, display_name == chosen_name(player), "{uid} is {display_name} again");
    let document: Value = player.get(DOCUMENT).await?;
    require!(Accounts, document["owner"] == uid, "the document of {uid} is {document}");
    Ok(())
}

async fn check_leaderboards(round: &Round<'_>) -> Checked {
    for (board, order) in [("overall", "elo"), ("hard", "wins")] {
        let path = format!("/api/leaderboards/{board}");
        elo::check_leaderboard(&round.sim.anonymous, &path, order).await?;
    }
    Ok(())
}
