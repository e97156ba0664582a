//! What a game gives the queue: a ticket to store, and a way to seat two entrants.

use std::fmt::Display;

use parlor_platform::{
    Context, Result,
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
}

impl<Bucket: Clone + PartialEq> Entrant<Bucket> {
    /// The search as the pairing rule takes it.
    pub fn search(&self) -> Search<Bucket> {
        let Self { uid, bucket, rating, since, until, .. } = self.clone();
        Search { player: uid, bucket, rating, since, until }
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
        if let Some(entrant) = self.waiting().filter(|entrant| entrant.until <= now) {
            *self = Self::Lapsed(entrant.clone());
        }
    }

    /// For its ticket's [`Record::next_deadline`]. A call that was cut off leaves its ticket in the
    /// queue, where it would hide live ones unless a sweep loaded it.
    pub fn next_deadline(&self) -> Option<Time> {
        self.waiting().map(|entrant| entrant.until)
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
/// While it waits, its lookup key is [`position`](super::position), and it lapses at its `until`.
pub trait QueueTicket: Record {
    /// What entrants must share to be paired. It is written into keys.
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

    /// The searcher's name and rating, read so that the commit lands only while they exist.
    async fn searcher(&self, tx: &Tx) -> Result<(String, u32)>;

    /// Creates the match of `first` and `second`, or of `first` and a bot, and returns its id too.
    async fn seat(
        &self,
        tx: &Tx,
        first: &Entrant<Bucket<Self>>,
        second: Option<&Entrant<Bucket<Self>>>,
    ) -> Result<(String, Self::Match)>;

    /// The match `id`, as it was saved.
    async fn read(&self, ctx: &Context, id: &str) -> Result<Option<Self::Match>>;

    /// The match `id`, unless it is over. One that is over is rated first, so that the new search
    /// uses the rating that it left.
    async fn running(&self, ctx: &Context, id: &str) -> Result<Option<Self::Match>>;
}

pub(super) type Bucket<Q> = <<Q as Queue>::Ticket as QueueTicket>::Bucket;
