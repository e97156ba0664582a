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
    store::{Cursor, Key, Page, Paging, Query, Record, Tx},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    commits::remove_rating,
    moderation::{RENAME, SUSPEND},
    stored::{PerGame, Played, Rating, StoredMatch, Ticket, Unfinished},
    views::{PlayRating, PlayRecord},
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

/// One part of a long match's log is about 200 KB of an export.
const MATCHES_PER_PAGE: i64 = 4;
const AT_ONCE: usize = PersonalData::MATCHES_AT_ONCE;

/// All that the games under `/api/play` hold about a player.
#[derive(Serialize, ToSchema)]
pub(crate) struct PlayExport {
    ratings: Vec<PlayRating>,
    /// By game, and then newest first. A long match is given again for each further part of its log.
    matches: Vec<PlayRecord>,
}

/// A player's record in each game under `/api/play` in which they have had a rated match.
#[derive(Serialize, ToSchema)]
pub(crate) struct PlayRatings(Vec<PlayRating>);

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<PlayExport> {
    let is_own = !part.is_for_operator;
    let page = async |paging| export_page(ctx, uid, is_own, paging).await;
    let matches = part.list("playMatches", MATCHES_PER_PAGE, page).await?;
    Ok(PlayExport { ratings: PlayRating::all_of(ctx, uid).await?, matches })
}

/// Where an export has got to.
#[derive(Default, Serialize, Deserialize)]
struct Place {
    /// The matches that have been begun, and how many entries of each have been given.
    begun: Vec<(String, usize)>,
    /// The cursor of the player's history, unless it is at its end.
    history: Option<String>,
}

/// The next part of a match that has been begun, or else the next few matches.
async fn export_page(
    ctx: &Context,
    uid: &PlayerId,
    is_own: bool,
    paging: Paging,
) -> Result<Page<PlayRecord>> {
    let mut place: Place = paging.start()?.unwrap_or_default();
    let (mut matches, after) = match place.begun.pop() {
        Some((id, after)) => (Vec::from_iter(ctx.get(StoredMatch::key_of(&id)).await?), after),
        None => {
            let paging = Paging { cursor: place.history.take(), ..paging };
            let Page { items, cursor } = Played::page(ctx, uid, None, &paging).await?;
            place.history = cursor;
            (items, 0)
        }
    };
    // A cursor can be forged.
    matches.retain(|stored: &StoredMatch| stored.seat_of(uid).is_some());
    let mut items = Vec::new();
    for stored in matches {
        let stored = stored.shown_to(ctx, uid).await?;
        let stored = if is_own { stored } else { stored.without_code() };
        let seat = stored.seat_of(uid);
        let record = PlayRecord::read(ctx, &stored, seat, seat.filter(|_| is_own), after).await?;
        place.begun.extend(record.more_after.map(|after| (stored.id, after)));
        items.push(record);
    }
    let goes_on = !place.begun.is_empty() || place.history.is_some();
    Ok(Page { items, cursor: goes_on.then(|| Cursor(place).encode()) })
}

/// The lobbies and matches that the player has not left.
async fn running(ctx: &Context, uid: &PlayerId) -> Result<Vec<StoredMatch>> {
    let ids = Unfinished::all_of(ctx, uid).await?.into_iter().flat_map(|list| list.match_ids);
    let keys: Vec<_> = ids.map(|id| StoredMatch::key_of(&id)).collect();
    let mut matches = ctx.get_many::<StoredMatch>(keys).await?;
    matches.retain(|stored| {
        let is_staying =
            |seat| stored.is_still_in(seat) && stored.players[seat].leaves_at.is_none();
        stored.seat_of(uid).is_some_and(is_staying)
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
