//! A game's side of the ranked queue.

use parlor_core::{
    area::Switch,
    players::{self, Caller},
    queue::{Entrant, Place, Queue},
    ranked::wait_after_no_show,
};
use parlor_platform::{
    Context, Result,
    store::{Key, Tx},
};
use parlor_rules::{
    PlayerId,
    play::engine::{Player, Setup},
};

use super::{
    loaded::{caught_up, create_match},
    ratings::seated,
};
use crate::{
    errors::refusal,
    hosted::HostedGame,
    stored::{PerGame, StoredMatch, Ticket},
};

/// One caller's search for a ranked match.
pub(crate) struct RankedQueue<'a> {
    pub caller: &'a Caller,
    pub game: &'static HostedGame,
    pub setup: Setup,
    pub seats: usize,
}

impl Queue for RankedQueue<'_> {
    type Ticket = Ticket;
    type Match = StoredMatch;

    fn switch(&self) -> Switch {
        self.game.switch()
    }

    fn ticket_key(&self, uid: &PlayerId) -> Key {
        Ticket::key_of(uid, self.game.rules.id)
    }

    fn ticket(&self, uid: &PlayerId, place: Place<String>) -> Ticket {
        Ticket { uid: uid.clone(), game: self.game.rules.id.to_owned(), place }
    }

    fn seats(&self) -> usize {
        self.seats
    }

    async fn searcher(&self, tx: &Tx) -> Result<(String, u32)> {
        let profile = players::require_unsuspended(tx, self.caller).await?;
        seated(tx.ctx(), &profile, self.game.rules.id).await.map(|it| (it.name, it.rating))
    }

    async fn seat(
        &self,
        tx: &Tx,
        first: &Entrant<String>,
        second: Option<&Entrant<String>>,
    ) -> Result<(String, StoredMatch)> {
        self.seat_table(tx, &Vec::from_iter([first].into_iter().chain(second).cloned())).await
    }

    async fn seat_table(
        &self,
        tx: &Tx,
        entrants: &[Entrant<String>],
    ) -> Result<(String, StoredMatch)> {
        let id = tx.ctx().new_id();
        let human = |it: &Entrant<String>| Player::human(it.uid.clone(), &it.name, it.rating);
        let people = entrants.iter().map(human).collect();
        let started = self.setup.ranked(people, self.seats, &mut tx.ctx().rng(), tx.now());
        let started = started.map_err(refusal)?;
        let stored = create_match(tx, self.game, StoredMatch::new(&id, started)).await?;
        Ok((id, stored))
    }

    async fn read(&self, ctx: &Context, id: &str) -> Result<Option<StoredMatch>> {
        ctx.get(StoredMatch::key_of(id)).await
    }

    async fn running(&self, ctx: &Context, id: &str) -> Result<Option<StoredMatch>> {
        let Some(last) = caught_up(ctx, self.game, id).await? else { return Ok(None) };
        let Some(seat) = last.seat_of(&self.caller.uid) else { return Ok(None) };
        let Some(over_at) = last.players[seat].left_at.or(last.ended_at) else {
            return Ok(Some(last));
        };
        if last.is_no_show(seat) && !last.is_annulled() {
            wait_after_no_show(ctx, self.caller, &last.game, id, over_at).await?;
        }
        Ok(None)
    }
}
