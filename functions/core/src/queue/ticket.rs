//! What a game gives the queue: a ticket to store, and a way to seat entrants.

use std::fmt::Display;

use parlor_platform::{
    Context, Error, Result,
    store::{Key, Record, Tx},
};
use parlor_rules::{PlayerId, Time, queue::Search};
use serde::{Deserialize, Serialize};

use super::position::position;
use crate::area::Switch;

/// A player who is searching.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entrant<Bucket> {
    pub uid: PlayerId,
    /// Tells this search from one that replaced it.
    pub search_id: String,
    pub name: String,
    pub rating: u32,
    #[serde(rename = "pool")]
    pub bucket: Bucket,
    pub since: Time,
    pub until: Time,
    /// Whether bots may fill their table. It is for other searchers to know, so a search for two
    /// seats does not say. Release 0.2.0 drops it, which at worst leaves them to their own call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allows_bot: Option<bool>,
}

impl<Bucket: Clone + PartialEq> Entrant<Bucket> {
    /// The search as the rules take it.
    pub fn search(&self) -> Search<Bucket> {
        let Self { uid, bucket, rating, since, until, .. } = self.clone();
        let shares_bots = self.allows_bot == Some(true);
        Search { player: uid, bucket, rating, since, until, shares_bots }
    }
}

/// Whether a player is searching or seated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Place<Bucket> {
    /// In the queue, for anyone to pick.
    Waiting(Entrant<Bucket>),
    /// Out of time. Only the call that made it can still turn it into a match.
    Lapsed(Entrant<Bucket>),
    /// In the ranked match with this id, which may be over by now.
    Seated(String),
}

impl<Bucket: Clone + PartialEq + Display> Place<Bucket> {
    /// For its ticket's [`Record::advance`]: a search lapses when its time is up.
    pub fn advance(&mut self, now: Time) {
        if let Some(entrant) = self.waiting().filter(|it| it.search().closes_at() <= now) {
            *self = Self::Lapsed(entrant.clone());
        }
    }

    /// For its ticket's [`Record::next_deadline`]. A call that was cut off leaves its ticket in the
    /// queue, where it would hide live ones unless a sweep loaded it.
    pub fn next_deadline(&self) -> Option<Time> {
        self.waiting().map(|entrant| entrant.search().closes_at())
    }

    /// For its ticket's [`Record::lookup_key`].
    pub fn lookup_key(&self) -> Option<Key> {
        self.waiting().map(|entrant| position(&entrant.search()))
    }

    fn waiting(&self) -> Option<&Entrant<Bucket>> {
        match self {
            Self::Waiting(entrant) => Some(entrant),
            Self::Lapsed(_) | Self::Seated(_) => None,
        }
    }
}

/// A player's one [`Place`] in a game, so that one condition keeps them to one search and one ranked match.
///
/// While it waits, its lookup key is [`position`](super::position), and it lapses when its search closes.
pub trait QueueTicket: Record {
    /// What entrants must share to meet. It is written into keys.
    type Bucket: Clone + PartialEq + Display + Send + Sync;

    fn place(&self) -> Place<Self::Bucket>;
}

/// A game's side of one player's search.
#[expect(
    async_fn_in_trait,
    reason = "a handler names the type, so its futures are seen to be Send"
)]
pub trait Queue: Sync {
    type Ticket: QueueTicket;
    type Match: Send;

    fn switch(&self) -> Switch;
    fn ticket_key(&self, uid: &PlayerId) -> Key;
    fn ticket(&self, uid: &PlayerId, place: Place<Bucket<Self>>) -> Self::Ticket;

    /// How many a match is for. It must be the same for every search of one bucket. A queue for more
    /// than two also implements [`Queue::seat_table`].
    fn seats(&self) -> usize {
        2
    }

    /// The searcher's name and rating, read so that the commit lands only while they exist.
    async fn searcher(&self, tx: &Tx) -> Result<(String, u32)>;

    /// Creates the match of `first` and `second`, or of `first` and a bot, and returns its id too.
    async fn seat(
        &self,
        tx: &Tx,
        first: &Entrant<Bucket<Self>>,
        second: Option<&Entrant<Bucket<Self>>>,
    ) -> Result<(String, Self::Match)>;

    /// Creates the match of `entrants`, of whom the first has waited longest, and returns its id too.
    /// Bots take any other seats.
    async fn seat_table(
        &self,
        tx: &Tx,
        entrants: &[Entrant<Bucket<Self>>],
    ) -> Result<(String, Self::Match)> {
        match entrants {
            [first] => self.seat(tx, first, None).await,
            [first, second] => self.seat(tx, first, Some(second)).await,
            _ => Err(Error::internal("a queue for more than two must implement `seat_table`")),
        }
    }

    /// The match `id`, as it was saved.
    async fn read(&self, ctx: &Context, id: &str) -> Result<Option<Self::Match>>;

    /// The match `id`, unless it is over or goes on without the searcher. One that is over is rated
    /// first, so that the new search uses the rating that it left.
    async fn running(&self, ctx: &Context, id: &str) -> Result<Option<Self::Match>>;
}

pub(super) type Bucket<Q> = <<Q as Queue>::Ticket as QueueTicket>::Bucket;
