//! The commits that make and consume tickets.

use parlor_platform::{
    Result, Unit,
    store::{Key, Tx},
};
use parlor_rules::{PlayerId, Time, queue::Search};

use super::ticket::{Bucket, Entrant, Place, Queue, QueueTicket};
use crate::people::blocked_pairs;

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

/// What came of trying to sit down with some other searches.
pub(super) enum Seating<Q: Queue> {
    /// This call's search is over, by this commit or by another.
    Decided(Progress<Q>),
    /// These searches are gone, or no longer fit.
    Lost(Vec<Search<Bucket<Q>>>),
    /// In each of these pairs, one has blocked the other.
    Blocked(Vec<[PlayerId; 2]>),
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

    pub(super) fn seats(&self) -> usize {
        self.queue.seats()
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

    /// Seats the player with `company`, if all their tickets still allow it and none has blocked
    /// another. Bots take any other seats.
    pub(super) async fn sit_with(
        &self,
        tx: &Tx,
        company: &[&Search<Bucket<Q>>],
    ) -> Result<Seating<Q>> {
        let mut players = vec![&self.entrant.uid];
        players.extend(company.iter().map(|other| &other.player));
        let keys = players.iter().map(|uid| self.queue.ticket_key(uid)).collect();
        let (tickets, blocked) =
            futures::try_join!(tx.load_many::<Q::Ticket>(keys), blocked_pairs(tx, &players))?;
        let mine = match self.progress(tickets[0].as_ref()) {
            Progress::Open(mine) => mine,
            decided => return Ok(Seating::Decided(decided)),
        };
        if !blocked.is_empty() {
            return Ok(Seating::Blocked(blocked));
        }

        let has_bots = players.len() < self.seats();
        let fits = |seated: &Entrant<Bucket<Q>>, next: &Entrant<Bucket<Q>>| {
            let (seated, next) = (seated.search(), next.search());
            seated.may_pick(&next, tx.now())
                && (!has_bots || (seated.shares_bots && next.shares_bots))
        };
        let mut table = vec![mine];
        let mut lost = Vec::new();
        for (&listed, ticket) in company.iter().zip(&tickets[1..]) {
            match ticket.as_ref().map(QueueTicket::place) {
                Some(Place::Waiting(next)) if table.iter().all(|seated| fits(seated, &next)) => {
                    table.push(next);
                }
                _ => lost.push(listed.clone()),
            }
        }
        if !lost.is_empty() {
            return Ok(Seating::Lost(lost));
        }
        // Of those who began at one instant, the caller came last.
        table.rotate_left(1);
        table.sort_by_key(|entrant| entrant.since);
        self.seat(tx, &table).await.map(Seating::Decided)
    }

    /// Ends the wait: alone with bots if the call and the ticket allow them, and otherwise by
    /// leaving the queue.
    pub(super) async fn stop(&self, tx: &Tx, allow_bot: bool) -> Result<Progress<Q>> {
        let ticket = tx.load::<Q::Ticket>(self.ticket_key()).await?;
        match self.progress(ticket.as_ref()) {
            Progress::Open(mine) if allow_bot && mine.allows_bot != Some(false) => {
                self.seat(tx, &[mine]).await
            }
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
    async fn seat(&self, tx: &Tx, entrants: &[Entrant<Bucket<Q>>]) -> Result<Progress<Q>> {
        let (id, made) = self.queue.seat_table(tx, entrants).await?;
        let mut waits = Vec::new();
        for entrant in entrants {
            tx.put(&self.queue.ticket(&entrant.uid, Place::Seated(id.clone())))?;
            waits.push((tx.now() - entrant.since).num_milliseconds().max(0));
        }
        let ctx = tx.ctx().clone();
        let has_bot = entrants.len() < self.seats();
        tx.after_commit(async move {
            for waited in waits {
                ctx.metric("MatchmakingWait", waited as f64, Unit::Milliseconds);
                ctx.metric("BotShare", f64::from(has_bot), Unit::None);
            }
        });
        Ok(Progress::Made(made))
    }
}
