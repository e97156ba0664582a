//! Which notifications an area's events lead to, and what they say.

use futures::future::BoxFuture;
use parlor_platform::{Context, Result};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use strum::VariantNames;
use utoipa::ToSchema;

use super::schemas::{Describe, describe};

/// What an area's notifications store: an enum that is tagged with `type`, and holds no player's
/// name, so that a new name or a deletion shows in old notifications too.
pub trait NotificationContent: Serialize + DeserializeOwned + VariantNames {
    /// The `detail` of the events that it may follow from.
    type Event: DeserializeOwned;
    /// The fields that say what a notification concerns.
    type About: Serialize + ToSchema;

    /// One notice for each player whom the event concerns.
    fn notices(event: Self::Event) -> Vec<Notice<Self>>;

    /// What the player reads. `other` is the name of [`Notice::other`].
    fn wording(self, other: Option<&str>) -> Wording<Self::About>;

    /// Whether a notice of `event` also rings its player's phones. One should if it asks something
    /// of a player who may be away, or tells them of money.
    fn rings(_notice: &Notice<Self>, _event: &Self::Event) -> bool {
        false
    }

    /// Who caused a notice of `event`, which decides how many such notices get through. As given,
    /// that is the player whom it names, so a new type is limited until you say otherwise.
    fn sender(notice: &Notice<Self>, _event: &Self::Event) -> Sender {
        notice.other.clone().map_or(Sender::Unknown, Sender::Player)
    }

    /// What this is news of. Without a subject, it replaces nothing and is never replaced.
    fn subject(&self) -> Option<Subject> {
        None
    }

    /// Of the messages that have one tag, a phone shows only the latest. As given, each subject has one.
    fn tag(&self) -> Option<String> {
        let Subject { topic, part } = self.subject()?;
        Some(format!("{topic} {}", part.unwrap_or_default()))
    }

    /// Tells the later of two events that have one subject or tag, and one `time`.
    fn version(_event: &Self::Event) -> u64 {
        0
    }

    /// When a message of `event`, which happened at `time`, is of no more use on a phone. Without a
    /// deadline, that is after a day.
    fn deadline(_event: &Self::Event, _time: Time) -> Option<Time> {
        None
    }

    /// The type that this is a reminder of. Muting that type mutes this too.
    fn reminds_of(&self) -> Option<&'static str> {
        None
    }

    /// Whether `uid` has yet to do what this asked of them at `time`. If not, a reminder is dropped,
    /// and so is a message to a phone that would be late.
    fn is_pending<'a>(
        &self,
        _ctx: &'a Context,
        _uid: &'a PlayerId,
        _time: Time,
    ) -> BoxFuture<'a, Result<bool>> {
        Box::pin(async { Ok(true) })
    }
}

/// Who caused a notice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sender {
    /// This player. Ten of their notices an hour reach one recipient, and none while they are suspended,
    /// or blocked by the recipient.
    Player(PlayerId),
    /// This player, in a game that the recipient is in. It counts among their ten. It is not held
    /// back by their suspension, which may be what ended the game.
    Opponent(PlayerId),
    /// Perhaps a player. Ten such notices of a type an hour reach one recipient.
    Unknown,
    /// It calls the recipient to a turn, and cannot come again until they have acted. It is not
    /// limited, and replaces earlier news of its subject on the phone alone.
    RealTurn,
    /// An operator, the system, or the recipient's own request. It is not limited.
    NoOtherPlayer,
}

/// What a notification is news of.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub(crate) topic: String,
    pub(crate) part: Option<String>,
}

impl Subject {
    /// A pool, a match or the like, as `pool:ID`. A player can mute a topic.
    pub fn topic(topic: impl Into<String>) -> Self {
        Self { topic: topic.into(), part: None }
    }

    /// Something in the topic that can change. The inbox too keeps only the latest news of a part,
    /// and news of `prizes` also replaces that of `prizes/q1`.
    pub fn part(self, part: impl Into<String>) -> Self {
        Self { part: Some(part.into()), ..self }
    }
}

/// A notification that is yet to be filed.
pub struct Notice<C> {
    /// Whose it is.
    pub uid: PlayerId,
    /// The opponent or partner, unless it is a bot.
    pub other: Option<PlayerId>,
    /// What happened.
    pub content: C,
}

impl<C> Notice<C> {
    /// A notice that names nobody.
    pub fn to(uid: PlayerId, content: C) -> Self {
        Self { uid, other: None, content }
    }

    /// A notice for each of one or two players, which names the other.
    pub fn to_both(players: &[PlayerId], content: impl Fn(&PlayerId) -> C) -> Vec<Self> {
        let other = |uid| players.iter().find(|&other| other != uid).cloned();
        players
            .iter()
            .map(|uid| Self { uid: uid.clone(), other: other(uid), content: content(uid) })
            .collect()
    }
}

/// A notification as its player reads it.
pub struct Wording<About> {
    /// A few words.
    pub title: &'static str,
    /// A sentence or two.
    pub message: String,
    /// What it concerns.
    pub about: About,
}

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
    Drew,
}

impl Outcome {
    /// Without a winner or a draw, a bot has won.
    pub fn of(uid: &PlayerId, winner: Option<&PlayerId>, draw: bool) -> Self {
        match winner {
            _ if draw => Self::Drew,
            Some(winner) if winner == uid => Self::Won,
            _ => Self::Lost,
        }
    }
}

/// A [`Notice`] with its type erased, and what its area says of it.
pub(crate) struct ErasedNotice {
    pub notice: Notice<Value>,
    pub sender: Sender,
    pub subject: Option<Subject>,
    pub version: u64,
    pub rings: bool,
    pub deadline: Option<Time>,
}

/// What an area says of a notification's content.
#[derive(Default)]
pub(crate) struct Labels {
    pub subject: Option<Subject>,
    pub tag: Option<String>,
    pub reminds_of: Option<&'static str>,
}

type IsPending =
    for<'a> fn(&Value, &'a Context, &'a PlayerId, Time) -> Option<BoxFuture<'a, Result<bool>>>;

/// A [`NotificationContent`] with its types erased.
#[derive(Clone, Copy)]
pub struct Notifier {
    pub(crate) types: &'static [&'static str],
    /// Another area's event gives none.
    pub(crate) notices: fn(&Value, Time) -> Vec<ErasedNotice>,
    /// Another area's content gives `None`.
    pub(crate) wording: fn(&Value, Option<&str>) -> Option<Wording<Value>>,
    /// Another area's content gives `None`.
    pub(crate) labels: fn(&Value) -> Option<Labels>,
    /// Another area's content gives `None`.
    pub(crate) is_pending: IsPending,
    pub(crate) describe_about: Describe,
}

impl Notifier {
    pub(super) const fn of<C: NotificationContent>() -> Self {
        Self {
            types: C::VARIANTS,
            notices: |detail, time| {
                let Ok(event) = C::Event::deserialize(detail) else { return Vec::new() };
                let notices = C::Event::deserialize(detail).map(C::notices).unwrap_or_default();
                let erase = |it: Notice<C>| ErasedNotice {
                    sender: C::sender(&it, &event),
                    subject: C::subject(&it.content),
                    version: C::version(&event),
                    rings: C::rings(&it, &event),
                    deadline: C::deadline(&event, time),
                    notice: Notice { uid: it.uid, other: it.other, content: json!(it.content) },
                };
                notices.into_iter().map(erase).collect()
            },
            wording: |content, other| {
                let Wording { title, message, about } =
                    C::deserialize(content).ok()?.wording(other);
                Some(Wording { title, message, about: json!(about) })
            },
            labels: |content| {
                let it = C::deserialize(content).ok()?;
                Some(Labels { subject: it.subject(), tag: it.tag(), reminds_of: it.reminds_of() })
            },
            is_pending: |content, ctx, uid, time| {
                Some(C::deserialize(content).ok()?.is_pending(ctx, uid, time))
            },
            describe_about: describe::<C::About>,
        }
    }
}
