//! Each notification appears once, unless the stream record behind it was dropped, or its sender had
//! sent that player all that an hour allows.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{
    record::inbox::{Counts, News},
    report::{Checked, require},
    round::{Round, eventually},
    views::Notification,
};

/// The types that one stream record gives to everyone concerned, or to nobody.
const ALL_OR_NONE: [&str; 6] =
    ["match_started", "match_finished", "play_started", "play_finished", "board_full", "winnings"];

/// How many notifications one player can cause another.
pub(crate) const MOST_AN_HOUR: usize = 10;
/// How the types that a player can cause begin.
const FROM_PLAYERS: [&str; 7] =
    ["match_", "rematch_", "play_", "pool_", "couple_", "puzzle_", "your_turn"];

pub(crate) async fn check(round: &Round<'_>) -> Checked {
    round.sim.clock.pass(chrono::TimeDelta::zero()).await?;
    eventually(async || compare(round, &read_inboxes(round).await?).await).await?;
    let expected = round.inbox.due.take();
    round.sim.log.count("notifications", expected.values().flat_map(BTreeMap::values).sum());
    mark_read(round).await
}

async fn read_inboxes(round: &Round<'_>) -> Checked<Counts> {
    let mut found = Counts::new();
    for player in round.everyone() {
        for it in player.inbox().await? {
            let about =
                it.match_id.or(it.board_id).or(it.puzzle_id).or(it.pool_id).unwrap_or_default();
            let news = News { kind: it.r#type, about, period: it.period };
            *found.entry(news).or_default().entry(player.uid.clone()).or_default() += 1;
        }
    }
    Ok(found)
}

async fn compare(round: &Round<'_>, found: &Counts) -> Checked {
    let dropped = round.losses().await.dropped_records;
    let (expected, possible) = (round.inbox.due.borrow(), round.inbox.possible.borrow());
    let count = |counts: &Counts, news: &News, uid: &str| {
        counts.get(news).and_then(|by_uid| by_uid.get(uid)).copied().unwrap_or(0)
    };
    for (news, uid, times) in flatten(found) {
        let due = count(&expected, news, uid) + count(&possible, news, uid);
        require!(Notifications, times <= due, "{uid} has {news:?} {times} times, not {due}");
    }

    // One write of a board or a puzzle can carry several kinds of news, so this counts no more
    // records than must have been lost.
    let (mut lost_records, mut example) = (BTreeSet::new(), String::new());
    for (news, uid, due) in flatten(&expected) {
        for missing in count(found, news, uid)..due {
            if may_be_past_the_limit(&expected, &possible, found, news, uid) {
                continue;
            }
            example = format!("{uid} lacks {news:?}");
            require!(
                Notifications,
                !(ALL_OR_NONE.contains(&news.kind.as_str()) && found.contains_key(news)),
                "{example}, which others got"
            );
            lost_records.insert(match news.kind.as_str() {
                "board_entry" | "wallet_adjusted" => format!("{} {uid} {missing}", news.about),
                "match_started" | "match_finished" => format!("{} {}", news.about, news.kind),
                _ => news.about.clone(),
            });
        }
    }
    require!(
        Notifications,
        lost_records.len() as u64 <= dropped,
        "the news of {} writes is missing, and {dropped} records were dropped: {example}",
        lost_records.len()
    );
    Ok(())
}

/// Whether someone who shares the subject of `news` with `uid` may have used up their allowance. It
/// counts all that `uid` was told of what the two share, and the offers that later ones replaced.
fn may_be_past_the_limit(
    expected: &Counts,
    possible: &Counts,
    found: &Counts,
    news: &News,
    uid: &str,
) -> bool {
    let is_from_player = |news: &News| FROM_PLAYERS.iter().any(|it| news.kind.starts_with(it));
    let concerned: BTreeSet<_> = flatten(expected)
        .filter(|(news, ..)| is_from_player(news))
        .map(|(news, uid, _)| (news.about.as_str(), uid))
        .collect();
    let sent_by = |sender: &str| -> usize {
        let told = flatten(found).chain(flatten(possible));
        told.filter(|&(news, to, _)| to == uid && is_from_player(news))
            .filter(|(news, ..)| concerned.contains(&(news.about.as_str(), sender)))
            .map(|(.., times)| times)
            .sum()
    };
    let mut others =
        concerned.iter().filter(|&&(about, other)| about == news.about && other != uid);
    is_from_player(news) && others.any(|(_, other)| sent_by(other) >= MOST_AN_HOUR)
}

fn flatten(counts: &Counts) -> impl Iterator<Item = (&News, &str, usize)> {
    counts.iter().flat_map(|(news, by_uid)| {
        by_uid.iter().map(move |(uid, &times)| (news, uid.as_str(), times))
    })
}

async fn mark_read(round: &Round<'_>) -> Checked {
    let player = &round.crowd[0];
    let inbox = player.inbox().await?;
    let Some(Notification { id, .. }) = inbox.first() else { return Ok(()) };
    let path = format!("/api/me/notifications/{id}/read");
    let read: Notification = player.post(&path, json!({})).await?;
    require!(Notifications, read.is_read, "{id} stays unread");

    player.post::<Value>("/api/me/notifications/read", json!({})).await?;
    let unread = player.get::<Value>("/api/me/notifications").await?["unreadCount"].take();
    require!(
        Notifications,
        unread == 0,
        "{} has marked all read, and has {unread} unread",
        player.uid
    );
    Ok(())
}
