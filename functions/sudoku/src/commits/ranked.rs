//! Sudoku Duo's side of the ranked queue.

use parlor_core::{
    area::Switch,
    players::{self, Caller, DisplayName},
    queue::{Entrant, Place, Queue},
    ranked::wait_after_no_show,
};
use parlor_platform::{
    Context, Result,
    store::{Key, Tx},
};
use parlor_rules::{Difficulty, PlayerId};

use super::{entrant::rename, matches::create_match, offers::withdraw_offers, settle::catch_up};
use crate::{
    rules::{
        Kind, Match, Player, bot,
        puzzle::{Puzzle, Seat},
    },
    stored::{StoredMatch, Ticket},
    switch::SWITCH,
    views::push_views,
};

/// One caller's search for a ranked match.
pub(crate) struct RankedQueue<'a> {
    pub caller: &'a Caller,
    /// Replaces the name in their profile.
    pub name: Option<&'a DisplayName>,
}

impl Queue for RankedQueue<'_> {
    type Ticket = Ticket;
    type Match = StoredMatch;

    fn switch(&self) -> Switch {
        SWITCH
    }

    fn ticket_key(&self, uid: &PlayerId) -> Key {
        Ticket::key_of(uid)
    }

    fn ticket(&self, uid: &PlayerId, place: Place<Difficulty>) -> Ticket {
        Ticket::new(uid, place)
    }

    async fn searcher(&self, tx: &Tx) -> Result<(String, u32)> {
        let (profile, ()) = futures::try_join!(
            players::require_unsuspended(tx, self.caller),
            withdraw_offers(tx, vec![&self.caller.uid])
        )?;
        let profile = rename(tx, profile, self.name).await?;
        Ok((profile.display_name, profile.stats.elo))
    }

    async fn seat(
        &self,
        tx: &Tx,
        first: &Entrant<Difficulty>,
        second: Option<&Entrant<Difficulty>>,
    ) -> Result<(String, StoredMatch)> {
        let (difficulty, mut rng) = (first.bucket, tx.ctx().rng());
        let puzzle = Puzzle::generate(difficulty, &mut rng);
        let human = |it: &Entrant<Difficulty>| Player::human(it.uid.clone(), &it.name, it.rating);
        let (opponent, plan) = match second {
            Some(second) => (human(second), Vec::new()),
            None => {
                let bot = bot::ranked(first.rating, &puzzle, difficulty, Seat::Two, &mut rng);
                (Player::bot(bot.name, bot.rating), bot.plan)
            }
        };
        let started =
            Match::start(Kind::Ranked, difficulty, puzzle, [human(first), opponent], tx.now());
        let stored =
            create_match(tx, StoredMatch::new(&tx.ctx().new_id(), started.with_plan(plan))).await?;
        push_views(tx, true, &stored);
        Ok((stored.id.clone(), stored))
    }

    async fn read(&self, ctx: &Context, id: &str) -> Result<Option<StoredMatch>> {
        ctx.get(StoredMatch::key_of(id)).await
    }

    async fn running(&self, ctx: &Context, id: &str) -> Result<Option<StoredMatch>> {
        let Some(last) = catch_up(ctx, id).await? else { return Ok(None) };
        let Some(ended_at) = last.duel.ended_at() else { return Ok(Some(last)) };
        let seat = last.duel.seat_of(&self.caller.uid);
        if seat.is_some_and(|seat| last.duel.is_no_show(seat)) && !last.is_annulled() {
            wait_after_no_show(ctx, self.caller, SWITCH.id, id, ended_at).await?;
        }
        Ok(None)
    }
}
