//! What becomes of a player's matches when an operator suspends or renames them.

use parlor_core::{
    area::Walk,
    players::{
        Profile,
        mentions::{self, Mention},
    },
};
use parlor_platform::{
    Context, Result,
    store::{Page, Paging, Tx},
};
use parlor_rules::PlayerId;

use super::{
    commits::withdraw_offers,
    stored::{Place, Played, StoredMatch, Ticket},
    views::push_views,
};
use crate::rules::{LOBBY_LIFE, TIME_LIMIT};

/// Takes the player out of the queue, closes their lobbies and forfeits their matches.
pub(crate) const FORFEIT: Walk =
    Walk { name: "forfeit-matches", step: |ctx, uid, cursor| Box::pin(forfeit(ctx, uid, cursor)) };

/// Puts the player's name of today in all their matches.
pub(crate) const RENAME: Walk =
    Walk { name: "rename-in-matches", step: |ctx, uid, cursor| Box::pin(rename(ctx, uid, cursor)) };

const MATCHES_PER_STEP: i64 = 50;

async fn forfeit(ctx: &Context, uid: &PlayerId, cursor: Option<String>) -> Result<Option<String>> {
    // First, since others could still seat the player through their ticket.
    ctx.commit(async |tx| leave_queue(&tx, uid).await).await?;

    let paging = Paging { limit: Some(MATCHES_PER_STEP), cursor };
    let Page { items, cursor } = Played::list(ctx, uid).page(&paging).await?;
    let may_be_running = |line: &&Played| ctx.now() < line.created_at + LOBBY_LIFE + TIME_LIMIT;
    let keys: Vec<_> = items.iter().filter(may_be_running).map(Played::item_key).collect();
    let reached_older_ones = keys.len() < items.len();
    mentions::change_each(ctx, uid, keys, forfeit_in).await?;
    Ok(cursor.filter(|_| !reached_older_ones))
}

async fn leave_queue(tx: &Tx, uid: &PlayerId) -> Result<()> {
    let ticket = tx.load::<Ticket>(Ticket::key_of(uid)).await?;
    // Unguarded and after the ticket, as in `mentions::change_each`.
    let profile = tx.ctx().get::<Profile>(Profile::key_of(uid)).await?;
    if profile.is_none_or(|it| it.suspension_at(tx.now()).is_none()) {
        return Ok(());
    }
    if let Some(searching) = ticket.filter(|it| !matches!(it.place, Place::Seated(_))) {
        tx.delete(&searching)?;
    }
    withdraw_offers(tx, vec![uid]).await
}

fn forfeit_in(tx: &Tx, mut stored: StoredMatch, profile: Profile) -> Result<()> {
    let forfeits = !stored.duel.status().is_over() && profile.suspension_at(tx.now()).is_some();
    if forfeits && let Some(seat) = stored.duel.seat_of(&profile.uid) {
        stored.duel.resign(seat, tx.now());
    }
    push_views(tx, forfeits, &stored);
    tx.put(&stored)
}

async fn rename(ctx: &Context, uid: &PlayerId, cursor: Option<String>) -> Result<Option<String>> {
    if cursor.is_none() {
        mentions::change_each(ctx, uid, vec![Ticket::key_of(uid)], rename_in_queue).await?;
    }
    mentions::rename_page::<Played>(ctx, uid, cursor).await
}

/// A match takes its names from the tickets that it is made of.
fn rename_in_queue(tx: &Tx, mut ticket: Ticket, profile: Profile) -> Result<()> {
    if let Place::Waiting(searching) | Place::Lapsed(searching) = &mut ticket.place {
        searching.name = profile.display_name;
    }
    tx.put(&ticket)
}
