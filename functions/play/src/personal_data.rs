//! This area's part in exporting and deleting an account.

use parlor_core::{
    area::{ExportPart, PersonalData, Section, json},
    players::{
        FORMER_PLAYER, Profile,
        mentions::{self, Mention},
    },
};
use parlor_platform::{
    Context, Result,
    store::{Key, Query, Record, Tx},
};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    commits::remove_rating,
    moderation::{RENAME, SUSPEND},
    stored::{PerGame, Played, Rating, StoredMatch, Ticket, Unfinished},
    views::{PlayRating, PlayRecord, page_shown_to},
};

pub(crate) const PERSONAL_DATA: PersonalData = PersonalData::new(
    &[Section::new::<PlayExport>("play", |ctx, uid, part| json(export(ctx, uid, part)))],
    |ctx, uid| Box::pin(forget(ctx, uid)),
)
.overview(&[Section::new::<PlayRatings>("playRatings", |ctx, uid, _| {
    json(async { PlayRating::all_of(ctx, uid).await.map(PlayRatings) })
})])
.forfeit_excess(|tx, uid| Box::pin(forfeit_excess(tx, uid)))
.end_play(|tx, uid| Box::pin(end_play(tx, uid)))
.on_suspension(SUSPEND)
.on_rename(RENAME);

/// A match with 2,000 actions is about 200 KB of an export.
const MATCHES_PER_PAGE: i64 = 4;
const AT_ONCE: usize = PersonalData::MATCHES_AT_ONCE;

/// All that the games under `/api/play` hold about a player.
#[derive(Serialize, ToSchema)]
pub(crate) struct PlayExport {
    ratings: Vec<PlayRating>,
    /// By game, and then newest first.
    matches: Vec<PlayRecord>,
}

/// A player's record in each game under `/api/play` in which they have had a rated match.
#[derive(Serialize, ToSchema)]
pub(crate) struct PlayRatings(Vec<PlayRating>);

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<PlayExport> {
    let is_own = !part.is_for_operator;
    let record = |stored: StoredMatch| {
        let stored = if is_own { stored } else { stored.without_code() };
        let seat = stored.seat_of(uid);
        PlayRecord::new(ctx, &stored, seat, seat.filter(|_| is_own))
    };
    let page = async |paging| {
        let saved = Played::page(ctx, uid, None, &paging).await?;
        Ok(page_shown_to(ctx, uid, saved).await?.map(record))
    };
    let matches = part.list("playMatches", MATCHES_PER_PAGE, page).await?;
    Ok(PlayExport { ratings: PlayRating::all_of(ctx, uid).await?, matches })
}

/// The lobbies and matches that the player has not left.
async fn running(ctx: &Context, uid: &PlayerId) -> Result<Vec<StoredMatch>> {
    let ids = Unfinished::all_of(ctx, uid).await?.into_iter().flat_map(|list| list.match_ids);
    let keys: Vec<_> = ids.map(|id| StoredMatch::key_of(&id)).collect();
    let mut matches = ctx.get_many::<StoredMatch>(keys).await?;
    matches.retain(|stored| {
        let player = stored.seat_of(uid).map(|seat| &stored.players[seat]);
        !stored.is_over() && player.is_some_and(|it| it.left_at.or(it.leaves_at).is_none())
    });
    Ok(matches)
}

async fn forfeit_excess(tx: &Tx, uid: &PlayerId) -> Result<()> {
    let matches = running(tx.ctx(), uid).await?;
    let keys = matches.iter().skip(AT_ONCE).take(AT_ONCE).map(Record::key).collect();
    for mut stored in tx.load_many::<StoredMatch>(keys).await?.into_iter().flatten() {
        if let Some(seat) = stored.seat_of(uid) {
            stored.dismiss(seat, tx.now());
        }
        tx.put(&stored)?;
    }
    Ok(())
}

async fn end_play(tx: &Tx, uid: &PlayerId) -> Result<()> {
    // Others could still seat the player through a ticket.
    delete_all::<Ticket>(tx, uid).await?;
    for stored in running(tx.ctx(), uid).await?.iter().take(AT_ONCE) {
        mentions::forget_in(tx, uid, &Played::new(uid, stored)).await?;
    }
    Ok(())
}

/// Takes a player whose profile is gone out of every match.
async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    // Once more, for a search or a match that began just as the profile went.
    ctx.commit(async |tx| end_play(&tx, uid).await).await?;
    for rating in Rating::all_of(ctx, uid).await? {
        ctx.commit(async |tx| remove_rating(&tx, rating.key()).await).await?;
    }
    mentions::forget_all::<Played>(ctx, uid).await?;
    ctx.commit(async |tx| delete_all::<Unfinished>(&tx, uid).await).await
}

async fn delete_all<T: PerGame>(tx: &Tx, uid: &PlayerId) -> Result<()> {
    let keys: Vec<Key> = T::all_of(tx.ctx(), uid).await?.iter().map(T::key).collect();
    tx.load_many::<T>(keys).await?.iter().flatten().try_for_each(|it| tx.delete(it))
}

impl Mention for Played {
    type Item = StoredMatch;

    fn list<'a>(ctx: &'a Context, uid: &PlayerId) -> Query<'a, Self> {
        Self::of_player(ctx, uid, None)
    }

    fn item_key(&self) -> Key {
        StoredMatch::key_of(&self.match_id)
    }

    async fn forget(tx: &Tx, uid: &PlayerId, mut stored: StoredMatch) -> Result<()> {
        let Some(seat) = stored.seat_of(uid) else { return Ok(()) };
        stored.forget(seat, FORMER_PLAYER, tx.now());
        if let Some(step) = stored.ratings.get_mut(seat) {
            step.after = None;
            step.previous = None;
        }
        tx.put(&stored)
    }

    fn rename(tx: &Tx, mut stored: StoredMatch, profile: Profile) -> Result<()> {
        if let Some(seat) = stored.seat_of(&profile.uid) {
            stored.rename(seat, &profile.display_name);
        }
        tx.put(&stored)
    }
}
