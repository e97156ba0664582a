//! What becomes of a player's matches and ratings when an operator suspends or renames them.

use parlor_core::{
    area::Walk,
    players::{Profile, mentions},
    queue::Place,
};
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Tx},
};
use parlor_rules::PlayerId;

use super::{
    commits::review_rating,
    stored::{PerGame, Played, Rating, StoredMatch, Ticket, Unfinished},
};

/// Takes a suspended player out of the queues, their matches and the leaderboards, and puts one whose
/// suspension is lifted back on those. Each step is one game's matches.
pub(crate) const SUSPEND: Walk =
    Walk { name: "suspend-in-play", step: |ctx, uid, cursor| Box::pin(suspend(ctx, uid, cursor)) };

/// Puts the player's name of today in all their matches.
pub(crate) const RENAME: Walk =
    Walk { name: "rename-in-play", step: |ctx, uid, cursor| Box::pin(rename(ctx, uid, cursor)) };

async fn suspend(ctx: &Context, uid: &PlayerId, done: Option<String>) -> Result<Option<String>> {
    if done.is_none() {
        // First, since others could still seat the player through a ticket.
        mentions::change_each(ctx, uid, ticket_keys(ctx, uid).await?, leave_queue).await?;
        for rating in Rating::all_of(ctx, uid).await? {
            ctx.commit(async |tx| review_rating(&tx, rating.key()).await).await?;
        }
    }
    let lists = Unfinished::all_of(ctx, uid).await?;
    let Some(next) =
        lists.into_iter().find(|list| done.as_ref().is_none_or(|done| *done < list.game))
    else {
        return Ok(None);
    };
    let keys = next.match_ids.iter().map(|id| StoredMatch::key_of(id)).collect();
    mentions::change_each(ctx, uid, keys, dismiss).await?;
    Ok(Some(next.game))
}

fn leave_queue(tx: &Tx, ticket: Ticket, profile: Profile) -> Result<()> {
    if profile.suspension_at(tx.now()).is_some() && !matches!(ticket.place, Place::Seated(_)) {
        tx.delete(&ticket)?;
    }
    Ok(())
}

fn dismiss(tx: &Tx, mut stored: StoredMatch, profile: Profile) -> Result<()> {
    if profile.suspension_at(tx.now()).is_some()
        && let Some(seat) = stored.seat_of(&profile.uid)
    {
        stored.dismiss(seat, tx.now());
    }
    tx.put(&stored)
}

async fn rename(ctx: &Context, uid: &PlayerId, cursor: Option<String>) -> Result<Option<String>> {
    if cursor.is_none() {
        mentions::change_each(ctx, uid, ticket_keys(ctx, uid).await?, rename_in_queue).await?;
    }
    mentions::rename_page::<Played>(ctx, uid, cursor).await
}

/// A match takes its names from the tickets that it is made of.
fn rename_in_queue(tx: &Tx, mut ticket: Ticket, profile: Profile) -> Result<()> {
    if let Place::Waiting(entrant) | Place::Lapsed(entrant) = &mut ticket.place {
        entrant.name = profile.display_name;
    }
    tx.put(&ticket)
}

async fn ticket_keys(ctx: &Context, uid: &PlayerId) -> Result<Vec<Key>> {
    Ok(Ticket::all_of(ctx, uid).await?.iter().map(Ticket::key).collect())
}
