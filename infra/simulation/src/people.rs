//! Two who have played, one of whom invites the other and is then blocked by them.

use std::time::Duration;

use chrono::TimeDelta;
use futures::try_join;
use parlor_tools::client::Method;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{
    api::Player,
    report::{Checked, broken, require},
    round::Round,
    search::Queue,
    views::{Page, Seated, play::FOUR_IN_A_ROW},
};

/// It needs the queues to itself. Its players are no part of the crowd, and meet only each other.
pub(crate) async fn invite_and_block(round: &Round<'_>) -> Checked {
    let sim = round.sim;
    let guest = |name| sim.anonymous.guest(name);
    let (ann, pest, friend) =
        try_join!(guest("Blocking player"), guest("Blocked player"), guest("Bystander"))?;
    let played = play_once(&ann, &pest).await?;
    require_list(&ann, "/api/me/people", &[&pest]).await?;

    invite(&pest, &ann, "easy").await?;
    sim.clock.until(async || require_one_invite(round, &ann).await).await?;

    let block = format!("/api/me/blocks/{}", pest.uid);
    try_join!(ann.put::<Value>(&block, json!({})), ann.put::<Value>(&block, json!({})))?;
    require_list(&ann, "/api/me/blocks", &[&pest]).await?;
    require_list(&ann, "/api/me/people", &[]).await?;
    require_list(&pest, "/api/me/people", &[&ann]).await?;
    let reviewed: Value = sim.operator.get(&format!("/api/admin/users/{}/blocks", ann.uid)).await?;
    require!(Blocks, reviewed["items"][0]["uid"] == pest.uid, "an operator is shown {reviewed}");

    let unheard = pester(&pest, &ann, &played).await?;
    keep_apart(round, Queue::Sudoku("expert"), [&ann, &pest], &friend).await?;
    if sim.has_play_games {
        keep_apart(round, Queue::Play(FOUR_IN_A_ROW), [&pest, &ann], &friend).await?;
    }
    require_silence(round, &ann, &unheard).await?;

    ann.delete::<Value>(&block).await?;
    require_list(&ann, "/api/me/blocks", &[]).await?;
    play_once(&ann, &pest).await.map(drop)
}

async fn open_lobby(host: &Player, difficulty: &str) -> Checked<Value> {
    let mut lobby: Value =
        host.call("createPrivateMatch", json!({"difficulty": difficulty})).await?.read()?;
    Ok(lobby["matchCode"].take())
}

/// Returns the path of their match, which the guest has resigned.
async fn play_once(host: &Player, guest: &Player) -> Checked<String> {
    let code = open_lobby(host, "easy").await?;
    let joined: Seated =
        guest.call("joinPrivateMatch", json!({"matchCode": code})).await?.read()?;
    let path = format!("/api/sudoku/matches/{}", joined.match_id.unwrap_or_default());
    guest.post::<Value>(&format!("{path}/resign"), json!({})).await?;
    Ok(path)
}

/// Sends one invite twice at once, and returns its code.
async fn invite(host: &Player, invited: &Player, difficulty: &str) -> Checked<Value> {
    let code = open_lobby(host, difficulty).await?;
    let path = format!("/api/me/people/{}/invite", invited.uid);
    let send = || host.post::<Value>(&path, json!({"code": code}));
    try_join!(send(), send())?;
    Ok(code)
}

async fn require_list(player: &Player, path: &str, expected: &[&Player]) -> Checked {
    let Page::<Value> { items, .. } = player.get(path).await?;
    let uids: Vec<_> = items.iter().map(|it| it["uid"].as_str().unwrap_or_default()).collect();
    let is_right = uids.iter().eq(expected.iter().map(|it| &it.uid));
    require!(Blocks, is_right, "{path} gives {} the players {uids:?}", player.uid);
    Ok(())
}

async fn require_one_invite(round: &Round<'_>, player: &Player) -> Checked {
    round.sim.clock.pass(TimeDelta::zero()).await?;
    let count = player.inbox().await?.iter().filter(|it| it.r#type == "invited").count();
    let may_be_lost = round.losses().await.dropped_records > 0;
    let is_right = count == 1 || (count == 0 && may_be_lost);
    require!(Notifications, is_right, "{} has one invite {count} times", player.uid);
    Ok(())
}

/// The blocked player tries every way to reach the other. Returns the code that they invited to.
async fn pester(pest: &Player, ann: &Player, played: &str) -> Checked<Value> {
    let code = invite(pest, ann, "hard").await?;

    let rematch = format!("{played}/rematch");
    pest.send_once(Method::POST, &rematch, json!({}), async || Ok(false)).await?;
    let (his, hers) = try_join!(pest.get::<Value>(played), ann.get::<Value>(played))?;
    require!(Blocks, his["rematch"].is_object(), "{} can tell that they are blocked", pest.uid);
    require!(Blocks, hers["rematch"].is_null(), "{} is shown a blocked player's offer", ann.uid);

    let join = json!({"matchCode": open_lobby(ann, "hard").await?});
    let answer = pest.call("joinPrivateMatch", join).await?;
    require!(Blocks, answer.status() == 404, "for a blocked player, {}", answer.describe());
    Ok(code)
}

/// The two search side by side and never meet, and one of them still meets `friend`.
async fn keep_apart(
    round: &Round<'_>,
    queue: Queue,
    pair: [&Player; 2],
    friend: &Player,
) -> Checked {
    let [one, other] = pair;
    let found = try_join!(queue.search(one, 2, false), queue.search(other, 2, false))?;
    require!(Blocks, found == (None, None), "a blocked pair got {found:?} in {queue:?}");

    for _ in 0..5 {
        let latecomer = async {
            sleep(Duration::from_millis(300)).await;
            queue.search(friend, 2, false).await
        };
        let (first, second, third) =
            try_join!(queue.search(one, 3, false), queue.search(other, 3, false), latecomer)?;
        let met: Vec<_> = first.into_iter().chain(second).collect();
        require!(Blocks, met.len() < 2, "a blocked pair got the matches {met:?} in {queue:?}");
        if !met.is_empty() || third.is_some() {
            round.sim.log.count("queues that kept a blocked pair apart", 1);
            return Ok(());
        }
    }
    Err(broken!(Blocks, "{} met nobody beside a blocked pair in {queue:?}", friend.uid))
}

async fn require_silence(round: &Round<'_>, ann: &Player, code: &Value) -> Checked {
    round.sim.clock.pass(TimeDelta::zero()).await?;
    let inbox: Vec<Value> = ann.list("/api/me/notifications").await?;
    let heard = inbox.iter().find(|it| it["code"] == *code || it["type"] == "rematch_offered");
    require!(Blocks, heard.is_none(), "{} has {heard:?} from a blocked player", ann.uid);
    Ok(())
}
