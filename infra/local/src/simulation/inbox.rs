//! Each notification appears once, unless the stream record behind it was dropped.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use serde_json::json;

use super::{
    report::{Checked, require},
    round::{Round, lasting},
    views::Notification,
};

/// The types that one stream record gives to everyone concerned, or to nobody.
const ALL_OR_NONE: [&str; 4] = ["match_started", "match_finished", "board_full", "winnings"];

/// A type of notification, and what it is about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct News {
    kind: String,
    about: String,
    period: Option<String>,
}

/// How often each piece of news reaches each player.
type Counts = BTreeMap<News, BTreeMap<String, usize>>;

/// The notifications that the games call for.
#[derive(Default)]
pub struct Expected(RefCell<Counts>);

impl Expected {
    /// `uid` is to have `times` notifications of this kind about a match, board or puzzle.
    pub fn set(&self, uid: &str, kind: &str, about: &str, period: Option<&str>, times: usize) {
        let news = News { kind: kind.into(), about: about.into(), period: period.map(Into::into) };
        self.0.borrow_mut().entry(news).or_default().insert(uid.to_owned(), times);
    }
}

pub async fn check(round: &Round<'_>) -> Checked {
    round.sim.clock.pass(chrono::TimeDelta::zero()).await?;
    lasting(async || compare(round, &read_inboxes(round).await?).await).await?;
    let expected = round.inbox.0.take();
    round.sim.log.count("notifications", expected.values().flat_map(BTreeMap::values).sum());
    mark_one_read(round).await
}

async fn read_inboxes(round: &Round<'_>) -> Checked<Counts> {
    let mut found = Counts::new();
    for player in round.everyone() {
        for it in player.list::<Notification>("/api/me/notifications").await? {
            let about = it.match_id.or(it.board_id).or(it.puzzle_id).unwrap_or_default();
            let news = News { kind: it.r#type, about, period: it.period };
            *found.entry(news).or_default().entry(player.uid.clone()).or_default() += 1;
        }
    }
    Ok(found)
}

async fn compare(round: &Round<'_>, found: &Counts) -> Checked {
    let dropped = round.dropped_records().await;
    let expected = round.inbox.0.borrow();
    let count = |counts: &Counts, news: &News, uid: &str| {
        counts.get(news).and_then(|by_uid| by_uid.get(uid)).copied().unwrap_or(0)
    };
    for (news, uid, times) in flatten(found) {
        let due = count(&expected, news, uid);
        require!(Notifications, times <= due, "{uid} has {news:?} {times} times, not {due}");
    }

    // One write of a board or a puzzle can carry several kinds of news, so this counts no more
    // records than must have been lost.
    let (mut lost_records, mut example) = (BTreeSet::new(), String::new());
    for (news, uid, due) in flatten(&expected) {
        for missing in count(found, news, uid)..due {
            example = format!("{uid} lacks {news:?}");
            require!(
                Notifications,
                !(ALL_OR_NONE.contains(&news.kind.as_str()) && found.contains_key(news)),
                "{example}, which others got"
            );
            lost_records.insert(match news.kind.as_str() {
                "board_entry" => format!("{} {uid} {missing}", news.about),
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

fn flatten(counts: &Counts) -> impl Iterator<Item = (&News, &str, usize)> {
    counts.iter().flat_map(|(news, by_uid)| {
        by_uid.iter().map(move |(uid, &times)| (news, uid.as_str(), times))
    })
}

async fn mark_one_read(round: &Round<'_>) -> Checked {
    let player = &round.crowd[0];
    let inbox = player.list::<Notification>("/api/me/notifications").await?;
    let Some(Notification { id, .. }) = inbox.first() else { return Ok(()) };
    let path = format!("/api/me/notifications/{id}/read");
    let read: Notification = player.post(&path, json!({})).await?;
    require!(Notifications, read.is_read, "{id} stays unread");
    Ok(())
}
