//! All of one player's matches: listing, exporting and forgetting them.

use std::collections::HashMap;

use axum::Json;
use futures::future::try_join_all;
use parlor_platform::http::Params;
use parlor_platform::store::{Page, Paging, Query, Record};
use parlor_platform::{Context, Result};
use parlor_rules::PlayerId;
use parlor_rules::puzzle::Seat;
use serde::Serialize;
use utoipa::ToSchema;

use super::practice::AiProfile;
use super::stored::{Latest, Played, StoredMatch, Ticket, Trainer, partition_of};
use super::wire::{self, MatchMove, MatchSummary};
use crate::players::{Caller, FORMER_PLAYER};

/// How many matches forget a player at once.
const STEP: usize = 20;

/// Everything that Sudoku Duo holds about a player.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SudokuExport {
    /// Newest first.
    matches: Vec<ExportedMatch>,
    /// Null for a player who has never practised.
    #[schema(required)]
    ai_profile: Option<AiProfile>,
}

#[derive(Serialize, ToSchema)]
pub struct ExportedMatch {
    #[serde(flatten)]
    summary: MatchSummary,
    /// The player's own moves.
    moves: Vec<MatchMove>,
}

/// The caller's matches, newest first, without their boards.
#[utoipa::path(get, path = "/api/sudoku/matches", tag = "Sudoku Duo", params(Paging),
    responses((status = 200, description = "A page of matches", body = Page<MatchSummary>)))]
pub async fn list_matches(
    ctx: Context,
    caller: Caller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<MatchSummary>>> {
    let Page { items, cursor } = list_of(&ctx, &caller.uid).page(&paging).await?;
    let matches = open(&ctx, &caller.uid, &items).await?;
    let items = matches.iter().map(|(stored, seat)| wire::summary(stored, *seat)).collect();
    Ok(Json(Page { items, cursor }))
}

/// Everything that Sudoku Duo holds about a player.
pub async fn export(ctx: &Context, uid: &PlayerId) -> Result<SudokuExport> {
    let exported = |(stored, seat): (StoredMatch, Seat)| {
        let moves = stored.duel.game().into_iter().flat_map(|game| &game.side(seat).moves);
        ExportedMatch {
            summary: wire::summary(&stored, seat),
            moves: moves.map(Into::into).collect(),
        }
    };
    let matches = open(ctx, uid, &list_of(ctx, uid).all().await?).await?;
    let trainer = ctx.get::<Trainer>(Trainer::key_of(uid)).await?;
    Ok(SudokuExport {
        matches: matches.into_iter().map(exported).collect(),
        ai_profile: trainer.map(|trainer| trainer.profile.into()),
    })
}

/// Ends a player's games and takes their name out of every match. It can be cut off and called
/// again: a match leaves the player's list in the commit that forgets them.
///
/// Their profile must be gone already, so that they can start nothing new.
pub async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    let partition = partition_of(uid);
    // First, since others could still seat the player through it.
    ctx.commit(async |tx| {
        tx.load::<Ticket>(Ticket::key_of(uid))
            .await?
            .iter()
            .try_for_each(|ticket| tx.delete(ticket))
    })
    .await?;
    loop {
        let lines = list_of(ctx, uid).first(STEP).await?;
        if lines.is_empty() {
            break;
        }
        try_join_all(lines.iter().map(|line| forget_in(ctx, uid, line)).collect::<Vec<_>>())
            .await?;
    }
    ctx.delete_all::<Latest>(&partition).await?;
    ctx.delete_all::<Trainer>(&partition).await
}

async fn forget_in(ctx: &Context, uid: &PlayerId, line: &Played) -> Result<()> {
    let resigned = ctx.commit(async |tx| {
        let (listed, (mut stored, seat)) = futures::try_join!(
            tx.load::<Played>(line.key()),
            StoredMatch::load_as(&tx, &line.match_id, uid)
        )?;
        listed.iter().try_for_each(|line| tx.delete(line))?;
        let was_running = !stored.duel.status().is_over();
        stored.duel.forget(seat, FORMER_PLAYER, tx.now());
        tx.put(&stored)?;
        Ok(was_running.then_some(stored))
    });
    if let Some(stored) = resigned.await? {
        wire::push_views(ctx, &stored).await;
    }
    Ok(())
}

fn list_of<'a>(ctx: &'a Context, uid: &PlayerId) -> Query<'a, Played> {
    ctx.query(partition_of(uid)).prefix(Played::PREFIX).reversed()
}

/// The listed matches as they stand now, in order, with the player's seat in each.
async fn open(ctx: &Context, uid: &PlayerId, lines: &[Played]) -> Result<Vec<(StoredMatch, Seat)>> {
    let keys: Vec<_> = lines.iter().map(|line| StoredMatch::key_of(&line.match_id)).collect();
    let found: Vec<StoredMatch> = ctx.get_many(keys).await?;
    let mut by_id: HashMap<_, _> =
        found.into_iter().map(|stored| (stored.id.clone(), stored)).collect();

    let mut matches = Vec::with_capacity(lines.len());
    for line in lines {
        let Some(mut stored) = by_id.remove(&line.match_id) else { continue };
        let saved_status = stored.duel.status();
        stored.advance(ctx.now());
        // A move may be racing this ending, so it is saved before it is shown.
        if stored.duel.status() != saved_status {
            stored = ctx
                .commit(async |tx| StoredMatch::load_as(&tx, &line.match_id, uid).await)
                .await?
                .0;
        }
        matches.extend(stored.duel.seat_of(uid).map(|seat| (stored, seat)));
    }
    Ok(matches)
}
