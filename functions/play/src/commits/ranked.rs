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
        let (id, mut rng) = (tx.ctx().new_id(), tx.ctx().rng());
        let human = |it: &Entrant<String>| Player::human(it.uid.clone(), &it.name, it.rating);
        let started = match second {
            Some(second) => self.setup.ranked(vec![human(first), human(second)], 2, &mut rng, tx.now()),
            None => self.setup.ranked(vec![human(first)], 2, &mut rng, tx.now()),
        };
        let started = started.map_err(refusal)?;
        let stored = create_match(tx, self.game, StoredMatch::new(&id, started)).await?;
        Ok((id, stored))
    }

    async fn read(&self, ctx: &Context, id: &str) -> Result<Option<StoredMatch>> {
        ctx.get(StoredMatch::key_of(id)).await
    }

    async fn running(&self, ctx: &Context, id: &str) -> Result<Option<StoredMatch>> {
        let Some(last) = caught_up(ctx, self.game, id).await? else { return Ok(None) };
        let Some(ended_at) = last.ended_at else { return Ok(Some(last)) };
        let seat = last.seat_of(&self.caller.uid);
        if seat.is_some_and(|seat| last.is_no_show(seat)) && !last.is_annulled() {
            wait_after_no_show(ctx, self.caller, &last.game, id, ended_at).await?;
        }
        Ok(None)
    }
}
