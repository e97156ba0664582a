//! Choosing company from the queue, and trying one choice after another.

use std::collections::BTreeSet;

use parlor_platform::{Context, Result, store::Tx};
use parlor_rules::{
    PlayerId, Time,
    queue::{self, Search},
};
use rand::seq::SliceRandom;

use super::{
    call::{Call, Progress, Seating},
    index,
    ticket::{Bucket, Queue},
};

/// How many blocked neighbours one look reads past.
const MOST_BLOCKED_NEIGHBOURS: usize = 100;
/// Enough to pass those. Neighbours who have all blocked each other could otherwise cost a try a pair.
const MOST_TRIES: usize = 128;

/// Who is to take a table's other seats.
#[derive(Clone, Copy, PartialEq)]
enum Fill {
    People,
    /// As many people as would share it with bots.
    PeopleAndBots,
}

/// One call's looks at the queue, and what it has tried in vain.
pub(super) struct Lookout<'a, Q: Queue> {
    call: &'a Call<'a, Q>,
    mine: Search<Bucket<Q>>,
    /// Those that were gone when tried, which a lagging index may go on listing.
    lost: Vec<Search<Bucket<Q>>>,
    /// Each pair in order.
    blocked: BTreeSet<[PlayerId; 2]>,
}

impl<'a, Q: Queue> Lookout<'a, Q> {
    pub(super) fn new(call: &'a Call<'a, Q>) -> Self {
        Self { call, mine: call.entrant.search(), lost: Vec::new(), blocked: BTreeSet::new() }
    }

    /// Tries the best table of people, within a commit that has other work.
    pub(super) async fn try_best(&self, tx: &Tx) -> Result<Option<Q::Match>> {
        let others = self.neighbours(tx.ctx(), tx.now()).await?;
        let Some(company) = self.choose(tx.ctx(), &others, Fill::People, tx.now()) else {
            return Ok(None);
        };
        Ok(match self.call.sit_with(tx, &company).await? {
            Seating::Decided(Progress::Made(made)) => Some(made),
            _ => None,
        })
    }

    /// Looks for a table of people. `None` if the search goes on.
    pub(super) async fn look(&mut self, ctx: &Context) -> Result<Option<Progress<Q>>> {
        self.try_each(ctx, Fill::People).await
    }

    /// Ends the wait. With `allow_bot`, whoever else would take bots comes along.
    pub(super) async fn finish(&mut self, ctx: &Context, allow_bot: bool) -> Result<Progress<Q>> {
        if allow_bot
            && self.mine.shares_bots
            && let Some(decided) = self.try_each(ctx, Fill::PeopleAndBots).await?
        {
            return Ok(decided);
        }
        let call = self.call;
        ctx.commit(async |tx| call.stop(&tx, allow_bot).await).await
    }

    /// Tries the neighbours in the queue until the search is decided or no choice is left.
    async fn try_each(&mut self, ctx: &Context, fill: Fill) -> Result<Option<Progress<Q>>> {
        let call = self.call;
        let mut read_past = self.further();
        let mut others = self.neighbours(ctx, ctx.now()).await?;
        for _ in 0..MOST_TRIES {
            let Some(company) = self.choose(ctx, &others, fill, ctx.now()) else {
                if read_past == self.further() {
                    break;
                }
                read_past = self.further();
                others = self.neighbours(ctx, ctx.now()).await?;
                continue;
            };
            match ctx.commit(async |tx| call.sit_with(&tx, &company).await).await? {
                Seating::Decided(progress) => return Ok(Some(progress)),
                Seating::Lost(searches) => self.lost.extend(searches),
                Seating::Blocked(pairs) => self.blocked.extend(pairs),
            }
        }
        Ok(None)
    }

    async fn neighbours(&self, ctx: &Context, now: Time) -> Result<Vec<Search<Bucket<Q>>>> {
        let seats = self.call.seats();
        index::neighbours::<Q::Ticket>(ctx, &self.mine, seats, self.further(), now).await
    }

    /// How many more tickets to read, so that blocked ones hide nobody behind them.
    fn further(&self) -> usize {
        self.blocked.len().min(MOST_BLOCKED_NEIGHBOURS)
    }

    fn choose<'o>(
        &self,
        ctx: &Context,
        others: &'o [Search<Bucket<Q>>],
        fill: Fill,
        now: Time,
    ) -> Option<Vec<&'o Search<Bucket<Q>>>> {
        let mut candidates = self.mine.candidates(others, now);
        candidates.retain(|other| {
            !self.lost.contains(other)
                && !self.is_blocked(&self.mine.player, &other.player)
                && (fill == Fill::People || other.shares_bots)
        });
        // After a lost race, the best are those whom a crowd is chasing.
        if !self.lost.is_empty() {
            candidates.shuffle(&mut ctx.rng());
        }
        let empty_seats = self.call.seats() - 1;
        let company = queue::company(&candidates, empty_seats, |one, other| {
            one.may_pick(other, now) && !self.is_blocked(&one.player, &other.player)
        });
        let fewest = if fill == Fill::People { empty_seats } else { 1 };
        (company.len() >= fewest).then_some(company)
    }

    fn is_blocked(&self, one: &PlayerId, other: &PlayerId) -> bool {
        self.blocked.contains(&[one.min(other).clone(), one.max(other).clone()])
    }
}
