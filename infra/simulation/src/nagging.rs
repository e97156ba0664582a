//! A host who changes one score again and again, and the member who has to hear of it.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use futures::FutureExt;
use serde_json::{Value, json};

use super::{
    api::Player,
    inbox::MOST_AN_HOUR,
    push::Listener,
    report::{Checked, require},
    round::{Round, Task, eventually},
};

const CHANGES: usize = 2 * MOST_AN_HOUR;

pub(crate) fn scripts<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    vec![nag(round).boxed_local()]
}

/// These two are no part of the crowd, whose inboxes must hold all that they were sent.
async fn nag(round: &Round<'_>) -> Checked {
    let sim = round.sim;
    let host = sim.anonymous.guest("Nagging host").await?;
    let member = sim.anonymous.guest("Nagged member").await?;
    let start = sim.clock.now() + TimeDelta::hours(1);
    let game = json!({"homeTeam": "Hosts", "awayTeam": "Visitors", "startTime": start});
    let request = json!({"name": "Nagging", "requestId": "nag", "priceCents": 100, "game": game});
    let pool: Value = host.post("/api/pools", request).await?;
    let path =
        |rest: &str| format!("/api/pools/{}/{rest}", pool["code"].as_str().unwrap_or_default());
    member.post::<Value>(&path("squares"), json!({"indexes": Vec::from_iter(0..100)})).await?;
    host.post::<Value>(&path("draw"), json!({})).await?;

    let listener = Listener::open(&member).await?;
    let won = json!({"status": "live", "periodsCompleted": 1, "home": [7], "away": [3]});
    let taken_back = json!({"status": "live", "periodsCompleted": 0, "home": [7], "away": [3]});
    let mut filed = BTreeSet::new();
    for score in [won, taken_back].into_iter().cycle().take(CHANGES) {
        host.put::<Value>(&path("score"), score).await?;
        filed.extend(member.inbox().await?.into_iter().map(|it| it.id));
    }
    eventually(async || require_no_win(round, &member).await).await?;
    let pushed = listener.count("notification").await;
    require!(
        Notifications,
        filed.len().max(pushed) <= MOST_AN_HOUR,
        "one host had {} notifications filed for {}, and {pushed} pushed",
        filed.len(),
        member.uid
    );

    member.post::<Value>(&path("mute"), json!({})).await?;
    let mute: Value = member.get(&path("mute")).await?;
    require!(Notifications, mute["muted"] == true, "{} muted a pool, and has {mute}", member.uid);
    host.post::<Value>(&path("cancel"), json!({})).await?;
    sim.log.count("scores changed to nag", CHANGES);
    Ok(())
}

/// The last change took the score back. Only the loss of its record can leave the win standing.
async fn require_no_win(round: &Round<'_>, member: &Player) -> Checked {
    let inbox = member.inbox().await?;
    let told: Vec<_> = inbox.iter().filter(|it| it.period.is_some()).map(|it| &it.r#type).collect();
    let may_be_lost = round.losses().await.dropped_records > 0;
    require!(
        Notifications,
        told == ["pool_corrected"] || (may_be_lost && told.len() <= 1),
        "{} has {told:?} of a period whose score was taken back",
        member.uid
    );
    Ok(())
}
