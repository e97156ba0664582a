//! The commits that make and consume tickets.

use parlor_platform::{
    Result, Unit,
    store::{Key, Tx},
};
use parlor_rules::{PlayerId, Time};

use super::ticket::{Bucket, Entrant, Place, Queue, QueueTicket};
use crate::people::is_blocked_pair;

/// One call's search.
pub(super) struct Call<'a, Q: Queue> {
    queue: &'a Q,
    /// The ticket's terms when the call made or joined it.
    pub entrant: Entrant<Bucket<Q>>,
    /// When this call stops waiting. A second call may keep the same ticket for longer.
    pub deadline: Time,
}

/// Where a call's search stands.
pub(super) enum Progress<Q: Queue> {
    /// It goes on.
    Open(Entrant<Bucket<Q>>),
    /// This commit seated the player.
    Made(Q::Match),
    /// Another commit seated them, in the match with this id.
    Seated(String),
    /// It was cancelled, replaced or given up.
    Ended,
}

/// What came of trying to pair with one other search.
pub(super) enum Pairing<Q: Queue> {
    /// This call's search is over, by this commit or by another.
    Decided(Progress<Q>),
    /// The other search is gone, or no longer fits.
    Lost,
    /// One of the two players has blocked the other.
    Blocked,
}

impl<'a, Q: Queue> Call<'a, Q> {
    /// Puts `new` in the queue. A search of theirs in the same bucket is joined, and keeps its place;
    /// any other is replaced.
    pub(super) fn enqueue(
        queue: &'a Q,
        tx: &Tx,
        new: Entrant<Bucket<Q>>,
        before: Option<Place<Bucket<Q>>>,
    ) -> Result<Self> {
        let deadline = new.until;
        let entrant = match before {
            Some(Place::Waiting(old)) if old.bucket == new.bucket => Entrant {
                search_id: old.search_id,
                since: old.since,
                until: old.until.max(deadline),
                ..new
            },
            // The first call may be just about to take its bot, which then serves both.
            Some(Place::Lapsed(old)) if old.bucket == new.bucket => {
                Entrant { search_id: old.search_id, ..new }
            }
            _ => new,
        };
        tx.put(&queue.ticket(&entrant.uid, Place::Waiting(entrant.clone())))?;
        Ok(Self { queue, entrant, deadline })
    }

    /// Takes up a search that is in the queue already.
    pub(super) fn resume(queue: &'a Q, entrant: Entrant<Bucket<Q>>) -> Self {
        Self { queue, deadline: entrant.until, entrant }
    }

    pub(super) fn ticket_key(&self) -> Key {
        self.queue.ticket_key(&self.entrant.uid)
    }

    /// What the player's ticket means for this call.
    pub(super) fn progress(&self, ticket: Option<&Q::Ticket>) -> Progress<Q> {
        match ticket.map(QueueTicket::place) {
            Some(Place::Seated(match_id)) => Progress::Seated(match_id),
            Some(Place::Waiting(now) | Place::Lapsed(now))
                if now.search_id == self.entrant.search_id =>
            {
                Progress::Open(now)
            }
            _ => Progress::Ended,
        }
    }

    /// Seats the player with `other`, if both tickets still allow it and neither has blocked the
    /// other. Whoever has waited longer takes seat one.
    pub(super) async fn pair_with(&self, tx: &Tx, other: &PlayerId) -> Result<Pairing<Q>> {
        let (tickets, is_blocked) = futures::try_join!(
            tx.load_many::<Q::Ticket>(vec![self.ticket_key(), self.queue.ticket_key(other)]),
            is_blocked_pair(tx, &self.entrant.uid, other)
        )?;
        let mine = match self.progress(tickets[0].as_ref()) {
            Progress::Open(mine) => mine,
            decided => return Ok(Pairing::Decided(decided)),
        };
        match tickets[1].as_ref().map(QueueTicket::place) {
            _ if is_blocked => Ok(Pairing::Blocked),
            Some(Place::Waiting(theirs)) if mine.search().may_pick(&theirs.search(), tx.now()) => {
                let (first, second) =
                    if mine.since < theirs.since { (mine, theirs) } else { (theirs, mine) };
                self.seat(tx, &first, Some(&second)).await.map(Pairing::Decided)
            }
            _ => Ok(Pairing::Lost),
        }
    }

    /// Ends the wait: with a bot if one is allowed, and otherwise by leaving the queue.
    pub(super) async fn stop(&self, tx: &Tx, allow_bot: bool) -> Result<Progress<Q>> {
        let ticket = tx.load::<Q::Ticket>(self.ticket_key()).await?;
        match self.progress(ticket.as_ref()) {
            Progress::Open(mine) if allow_bot => self.seat(tx, &mine, None).await,
            Progress::Open(mine) => {
                if let Some(ticket) = ticket.filter(|_| mine.until <= self.deadline) {
                    tx.delete(&ticket)?;
                }
                Ok(Progress::Ended)
            }
            decided => Ok(decided),
        }
    }

    /// Creates the match and consumes its players' tickets, which the commit has loaded.
    async fn seat(
        &self,
        tx: &Tx,
        first: &Entrant<Bucket<Q>>,
        second: Option<&Entrant<Bucket<Q>>>,
    ) -> Result<Progress<Q>> {
        let (id, made) = self.queue.seat(tx, first, second).await?;
        let mut waits = Vec::new();
        for entrant in [first].into_iter().chain(second) {
            tx.put(&self.queue.ticket(&entrant.uid, Place::Seated(id.clone())))?;
            waits.push((tx.now() - entrant.since).num_milliseconds().max(0));
        }
        let (ctx, has_bot) = (tx.ctx().clone(), second.is_none());
        tx.after_commit(async move {
            for waited in waits {
                ctx.metric("MatchmakingWait", waited as f64, Unit::Milliseconds);
                ctx.metric("BotShare", f64::from(has_bot), Unit::None);
            }
        });
        Ok(Progress::Made(made))
    }
}
