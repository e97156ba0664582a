//! Entries, as an operator reviews them.

use axum::{Json, extract::Path};
use chrono::{DateTime, Utc};
use parlor_core::{
    access::may,
    players::{Allowed, Profile},
};
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Page, Paging},
};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    stored::{Stake, StoredBoard, read_boards},
    views::BoardStatusName,
};

/// One purchase of squares.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayerEntry {
    /// Its number on its board, by which it can be voided.
    entry: usize,
    board_id: String,
    game_id: String,
    board_status: BoardStatusName,
    indexes: Vec<u32>,
    /// What it cost.
    amount_cents: i64,
    timestamp: DateTime<Utc>,
    /// Present if an operator has voided it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    voided_at: Option<DateTime<Utc>>,
}

impl PlayerEntry {
    fn new(stake: &Stake, stored: &StoredBoard) -> Option<Self> {
        let (number, entry, voided_at) = stake.entry(stored)?;
        Some(Self {
            entry: number,
            board_id: stored.id.clone(),
            game_id: stored.game_id.clone(),
            board_status: stored.board.status().into(),
            indexes: entry.selection.squares().iter().map(|square| square.get().into()).collect(),
            amount_cents: stored.board.fee(&entry.selection).signed(),
            timestamp: entry.at,
            voided_at,
        })
    }
}

/// A player's entries, newest first.
#[utoipa::path(get, path = "/api/admin/users/{uid}/entries", tag = "Operator",
    params(("uid" = String, Path), Paging),
    responses((status = 200, description = "A page of entries", body = Page<PlayerEntry>)))]
pub(super) async fn list_player_entries(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(uid): Path<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PlayerEntry>>> {
    let profile = Profile::read(&ctx, &PlayerId::new(uid)).await?;
    let stakes = Stake::numbered(&ctx, &profile.uid, 0..=u64::MAX).reversed();
    let Page { items, cursor } = stakes.page(&paging).await?;
    let boards = read_boards(&ctx, items.iter().map(|it| it.board_id.clone()).collect()).await?;
    let entry = |stake: &Stake| PlayerEntry::new(stake, boards.get(&stake.board_id)?.as_ref()?);
    Ok(Json(Page { items: items.iter().filter_map(entry).collect(), cursor }))
}
