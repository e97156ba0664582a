//! A board's entries as an operator sees them, and voiding a player's.

use axum::{Json, extract::Path};
use chrono::{DateTime, Utc};
use parlor_core::{
    access::{Act, Reason, may},
    players::{self, Allowed},
};
use parlor_platform::{Code, Context, Result, http::Body, input::Bounded, store::Page};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    errors::sentence,
    rules::{Board, VoidError},
    stored::StoredBoard,
    views::BoardView,
};

type EntryNumber = Bounded<usize, 0, 1_000_000>;

/// One purchase on a board.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct BoardEntryView {
    /// Its number on this board, from 0.
    entry: usize,
    uid: String,
    display_name: String,
    indexes: Vec<u32>,
    amount_cents: i64,
    timestamp: DateTime<Utc>,
    #[schema(required)]
    voided_at: Option<DateTime<Utc>>,
}

/// A board's entries, voided or not, oldest first. With `only`, that player's.
async fn entries_of(
    ctx: &Context,
    board: &Board,
    only: Option<&PlayerId>,
) -> Result<Vec<BoardEntryView>> {
    let voided = (board.amendments().voids.iter()).flat_map(|void| {
        void.entries.iter().map(|(number, entry)| (*number, entry, Some(void.at)))
    });
    let standing = board.numbered_entries().map(|(number, entry)| (number, entry, None));
    let mut all: Vec<_> = standing.chain(voided).collect();
    all.retain(|(_, entry, _)| only.is_none_or(|uid| entry.player == *uid));
    all.sort_by_key(|(number, ..)| *number);

    let names = players::names(ctx, all.iter().map(|it| it.1.player.clone()).collect()).await?;
    let views = all.into_iter().map(|(number, entry, voided_at)| BoardEntryView {
        entry: number,
        uid: entry.player.to_string(),
        display_name: names.of(&entry.player).to_owned(),
        indexes: entry.selection.squares().iter().map(|square| square.get().into()).collect(),
        amount_cents: board.fee(&entry.selection).signed(),
        timestamp: entry.at,
        voided_at,
    });
    Ok(views.collect())
}

/// Who has entered a board, oldest entry first, all in one page.
#[utoipa::path(get, path = "/api/admin/boards/{id}/entries", tag = "Operator", params(("id" = String, Path)),
    responses((status = 200, description = "The entries, with those that were voided", body = Page<BoardEntryView>)))]
pub(super) async fn list_board_entries(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(id): Path<String>,
) -> Result<Json<Page<BoardEntryView>>> {
    let stored = StoredBoard::read(&ctx, &id).await?;
    Ok(Json(Page { items: entries_of(&ctx, &stored.board, None).await?, cursor: None }))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct VoidRequest {
    uid: String,
    /// The number of one entry of theirs. Without it, all that they have on the board.
    #[schema(inline)]
    entry: Option<EntryNumber>,
    reason: Option<Reason>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct VoidResult {
    board: BoardView,
    /// The entries that were asked for, whenever they were voided.
    entries: Vec<BoardEntryView>,
    /// Their fees.
    refunded_cents: i64,
}

/// Puts a player's squares on an open board back on sale, and refunds them.
#[utoipa::path(post, path = "/api/admin/boards/{id}/void", tag = "Operator", params(("id" = String, Path)),
    request_body = VoidRequest,
    responses((status = 200, description = "What was voided, the same on a repeat", body = VoidResult),
        (status = 400, description = "`FAILED_PRECONDITION`: the board has stopped selling"),
        (status = 404, description = "`NOT_FOUND`: no such board, or the player has no such entry"),
        (status = 409, description = "`ABORTED`: the player has entered again since a void, and `entry` is not given")))]
pub(super) async fn void_entry(
    ctx: Context,
    operator: Allowed<may::Manage>,
    Path(id): Path<String>,
    Body(request): Body<VoidRequest>,
) -> Result<Json<VoidResult>> {
    let (uid, number) = (PlayerId::new(request.uid.trim()), request.entry.map(Bounded::get));
    let voided = ctx.commit(async |tx| {
        let mut stored = StoredBoard::load(&tx, &id).await?;
        let void = stored.board.void(&uid, number, tx.now()).map_err(|error| match error {
            VoidError::NoSuchEntry => Code::NOT_FOUND.because(sentence(&error)),
            VoidError::EnteredAgain => Code::ABORTED.because(sentence(&error)),
            _ => Code::FAILED_PRECONDITION.because(sentence(&error)),
        })?;
        if let Some(refund) = void {
            stored.save(&tx).await?;
            let act = Act::new("board.void_entry", "board", &id).because(request.reason.as_ref());
            operator.log(&tx, act.with("uid", &uid).with("amountCents", refund)).await?;
        }
        Ok(stored)
    });
    let stored = voided.await?;

    let mut entries = entries_of(&ctx, &stored.board, Some(&uid)).await?;
    entries.retain(|it| number.is_none_or(|number| it.entry == number));
    let refunded_cents = entries.iter().map(|it| it.amount_cents).sum();
    Ok(Json(VoidResult { board: stored.into(), entries, refunded_cents }))
}
