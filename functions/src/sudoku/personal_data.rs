//! Sudoku Duo's part in exporting and deleting an account.

use futures::future::try_join_all;
use parlor_platform::{
    Context, Result,
    store::{Record, Tx},
};
use parlor_rules::{
    PlayerId,
    puzzle::Seat,
    sudoku::{LOBBY_LIFE, TIME_LIMIT},
};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    commits::matches_of,
    moderation::{FORFEIT, RENAME},
    stored::{Latest, Played, PracticeBot, StoredMatch, Ticket, partition_of},
    views::{AiProfile, MatchMove, MatchSummary, push_views, summary},
};
use crate::{
    area::{ExportPart, PersonalData, Section, json},
    players::FORMER_PLAYER,
};

pub const PERSONAL_DATA: PersonalData = PersonalData::new(
    &[Section::new::<SudokuExport>("sudoku", |ctx, uid, part| json(export_part(ctx, uid, part)))],
    |ctx, uid| Box::pin(forget(ctx, uid)),
)
.forfeit_excess(|tx, uid| Box::pin(forfeit_excess(tx, uid)))
.end_play(|tx, uid| Box::pin(end_play(tx, uid)))
.on_suspension(FORFEIT)
.on_rename(RENAME);

/// How many matches forget a player at once.
const STEP: usize = 20;
const AT_ONCE: usize = PersonalData::MATCHES_AT_ONCE;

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

/// Everything that Sudoku Duo holds about a player.
pub async fn export(ctx: &Context, uid: &PlayerId) -> Result<SudokuExport> {
    export_part(ctx, uid, &mut ExportPart::whole()).await
}

async fn export_part(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<SudokuExport> {
    let exported = |(stored, seat): (StoredMatch, Seat)| {
        let moves = stored.duel.game().into_iter().flat_map(|game| &game.side(seat).moves);
        ExportedMatch { summary: summary(&stored, seat), moves: moves.map(Into::into).collect() }
    };
    let page = async |paging| Ok(matches_of(ctx, uid, &paging).await?.map(exported));
    let matches = part.list("matches", 50, page).await?;
    let practice_bot = ctx.get::<PracticeBot>(PracticeBot::key_of(uid)).await?;
    Ok(SudokuExport {
        matches,
        ai_profile: practice_bot.map(|practice_bot| practice_bot.profile.into()),
    })
}

/// The player's lines of the lobbies and matches that are not over.
async fn running(ctx: &Context, uid: &PlayerId) -> Result<Vec<Played>> {
    let since = (ctx.now() - LOBBY_LIFE - TIME_LIMIT).timestamp_millis();
    let first = format!("{}{since:015}", Played::PREFIX);
    let last = format!("{}{}", Played::PREFIX, char::MAX);
    let mut lines = Played::of_player(ctx, uid).between(first, last).all().await?;
    let keys: Vec<_> = lines.iter().map(|line| StoredMatch::key_of(&line.match_id)).collect();
    let mut matches = ctx.get_many::<StoredMatch>(keys).await?;
    matches.retain_mut(|stored| {
        stored.advance(ctx.now());
        !stored.duel.status().is_over()
    });
    lines.retain(|line| matches.iter().any(|stored| stored.id == line.match_id));
    Ok(lines)
}

async fn forfeit_excess(tx: &Tx, uid: &PlayerId) -> Result<()> {
    let lines = running(tx.ctx(), uid).await?;
    let excess = lines.iter().skip(AT_ONCE).take(AT_ONCE);
    let keys = excess.map(|line| StoredMatch::key_of(&line.match_id)).collect();
    for mut stored in tx.load_many::<StoredMatch>(keys).await?.into_iter().flatten() {
        if let Some(seat) = stored.duel.seat_of(uid) {
            stored.duel.resign(seat, tx.now());
        }
        save(tx, true, &stored)?;
    }
    Ok(())
}

async fn end_play(tx: &Tx, uid: &PlayerId) -> Result<()> {
    leave_queue(tx, uid).await?;
    for line in running(tx.ctx(), uid).await?.iter().take(AT_ONCE) {
        forget_in(tx, uid, line).await?;
    }
    Ok(())
}

async fn leave_queue(tx: &Tx, uid: &PlayerId) -> Result<()> {
    tx.delete_at::<Ticket>(Ticket::key_of(uid)).await.map(drop)
}

/// Ends a player's games and takes their name out of every match. It can be cut off and called
/// again: a match leaves the player's list in the commit that forgets them.
///
/// Their profile must be gone already, so that they can start nothing new.
pub async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    let partition = partition_of(uid);
    // First, since others could still seat the player through it.
    ctx.commit(async |tx| leave_queue(&tx, uid).await).await?;
    let forget_one =
        async |line: &Played| ctx.commit(async |tx| forget_in(&tx, uid, line).await).await;
    loop {
        // Newest first, for a match that began just as the profile went.
        let lines = Played::of_player(ctx, uid).reversed().first(STEP).await?;
        if lines.is_empty() {
            break;
        }
        try_join_all(lines.iter().map(forget_one).collect::<Vec<_>>()).await?;
    }
    ctx.delete_all::<Latest>(&partition).await?;
    ctx.delete_all::<PracticeBot>(&partition).await
}

async fn forget_in(tx: &Tx, uid: &PlayerId, line: &Played) -> Result<()> {
    let (listed, found) = futures::try_join!(
        tx.load::<Played>(line.key()),
        tx.load::<StoredMatch>(StoredMatch::key_of(&line.match_id))
    )?;
    if let Some(line) = listed {
        tx.delete(&line)?;
    }
    // A closed lobby may have expired meanwhile.
    let Some((seat, mut stored)) = found.and_then(|it| Some((it.duel.seat_of(uid)?, it))) else {
        return Ok(());
    };
    let was_running = !stored.duel.status().is_over();
    stored.duel.forget(seat, FORMER_PLAYER, tx.now());
    save(tx, was_running, &stored)
}

fn save(tx: &Tx, was_running: bool, stored: &StoredMatch) -> Result<()> {
    push_views(tx, was_running, stored);
    tx.put(stored)
}
