//! What reaches an inbox. Sockets and phones are told only what is newly filed here.
//!
//! | News that is | Is | And the notification that it replaces |
//! | --- | --- | --- |
//! | A repeat, or older than what is known | Ignored | Stays |
//! | Muted, or from a suspended or blocked player | Not filed | Is deleted |
//! | Past its sender's allowance | Not filed | Takes its words, and nobody is told |
//! | Anything else | Filed | Is deleted |

use futures::{StreamExt, stream, try_join};
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Tx},
};
use parlor_rules::PlayerId;

use super::{
    allowance::Allowance,
    news::News,
    notification::Notification,
    topic::{Latest, Topic},
    unread::ReadMark,
};
use crate::{
    area::{Notifier, Sender, Subject},
    mute::Mute,
    people::Blocks,
    players::Profile,
};

const AT_ONCE: usize = 10;

/// News, with what is known of its recipient and its sender.
struct Filing<'a> {
    news: &'a News,
    notification: Notification,
    is_silenced: bool,
}

/// Returns, for each piece of news, whether this call filed it.
pub(super) async fn file_all(
    ctx: &Context,
    news: &[News],
    notifiers: &[Notifier],
) -> Result<Vec<Result<bool>>> {
    let marks: Vec<_> = news.iter().map(|it| ReadMark::key_of(&it.notification.uid)).collect();
    let mutes: Vec<_> = news.iter().filter_map(mute_key).collect();
    let senders: Vec<_> = news.iter().filter_map(sender_key).collect();
    let from_players = news.iter().filter(|it| sending_player(it).is_some());
    let recipients: Vec<_> = from_players.map(|it| it.notification.uid.clone()).collect();
    let (marks, mutes, senders, blocks) = try_join!(
        ctx.get_many::<ReadMark>(marks),
        ctx.get_many::<Mute>(mutes),
        ctx.get_many::<Profile>(senders),
        Blocks::read(ctx, &recipients)
    )?;

    let mut filings = Vec::new();
    for news in news {
        let Notification { uid, time, .. } = &news.notification;
        let after_marks = marks.iter().find(|mark| mark.uid == *uid).map(|mark| mark.count);
        let is_muted = mutes.iter().any(|mute| Some(mute.key()) == mute_key(news));
        let sender = senders.iter().find(|profile| Some(profile.key()) == sender_key(news));
        let is_suspended = sender.is_some_and(|sender| sender.suspension_at(*time).is_some());
        let is_blocked = sending_player(news).is_some_and(|it| blocks.has_blocked(uid, it));
        filings.push(Filing {
            news,
            notification: Notification { after_marks, ..news.notification.clone() },
            is_silenced: is_muted || is_suspended || is_blocked,
        });
    }
    let commits: Vec<_> = filings.iter().map(|it| it.commit(ctx, notifiers)).collect();
    Ok(stream::iter(commits).buffered(AT_ONCE).collect().await)
}

fn mute_key(news: &News) -> Option<Key> {
    Some(Mute::key_of(&news.notification.uid, &news.subject.as_ref()?.topic))
}

/// The player whose suspension would silence it, as would a block of them.
fn sending_player(news: &News) -> Option<&PlayerId> {
    let Sender::Player(uid) = &news.sender else { return None };
    Some(uid)
}

fn sender_key(news: &News) -> Option<Key> {
    sending_player(news).map(Profile::key_of)
}

impl Filing<'_> {
    async fn commit(&self, ctx: &Context, notifiers: &[Notifier]) -> Result<bool> {
        ctx.commit(async |tx| {
            if tx.load::<Notification>(self.notification.key()).await?.is_some() {
                return Ok(false);
            }
            match &self.news.subject {
                Some(Subject { topic, part: Some(part) }) => {
                    let topic = Topic::load(&tx, &self.notification.uid, topic, notifiers).await?;
                    self.replace_earlier(&tx, topic, part).await
                }
                _ => self.file_if_allowed(&tx).await,
            }
        })
        .await
    }

    async fn file_if_allowed(&self, tx: &Tx) -> Result<bool> {
        let is_allowed = match self.news.charged_to() {
            _ if self.is_silenced => false,
            Some(sender) => Allowance::take(tx, &self.notification.uid, &sender).await?,
            None => true,
        };
        if is_allowed {
            tx.put(&self.notification)?;
        } else {
            tx.release::<Notification>(self.notification.key());
        }
        Ok(is_allowed)
    }

    async fn replace_earlier(&self, tx: &Tx, mut topic: Topic, part: &str) -> Result<bool> {
        let mut latest = Latest::new(part, &self.notification, self.news.version);
        if topic.has_heard(&latest) {
            return Ok(false);
        }
        let replaced = tx.load_many::<Notification>(topic.replaced_by(&latest)).await?;
        let mut replaced: Vec<_> = replaced.into_iter().flatten().collect();

        let is_filed = self.file_if_allowed(tx).await?;
        if !is_filed {
            latest.shown_in = None;
            if let Some(earlier) = replaced.pop_if(|_| !self.is_silenced) {
                latest.shown_in = Some(earlier.id.clone());
                let Notification { other, content, .. } = self.notification.clone();
                tx.put(&Notification { other, content, ..earlier })?;
            }
        }
        for earlier in &replaced {
            tx.delete(earlier)?;
        }
        topic.hear(latest);
        tx.put(&topic).map(|()| is_filed)
    }
}
