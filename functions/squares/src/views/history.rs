//! A player's squares and wins, as they see them.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use parlor_core::{players, wallet::PeriodName};
use parlor_platform::{
    Context, Result,
    store::{Page, Paging},
};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    board::{BoardStatusName, SquareView},
    teams::{Teams, teams_of},
};
use crate::{
    rules::SquareIndex,
    stored::{Stake, Win, read_boards},
};

/// A square that the player owns.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct OwnSquareView {
    #[serde(flatten)]
    square: SquareView,
    board_status: BoardStatusName,
    #[serde(flatten)]
    #[schema(value_type = Teams)]
    teams: Option<Teams>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct WinView {
    board_id: String,
    game_id: String,
    #[serde(flatten)]
    #[schema(value_type = Teams)]
    teams: Option<Teams>,
    period: PeriodName,
    index: u8,
    /// The winning square's own digits.
    square: String,
    amount_cents: i64,
    timestamp: DateTime<Utc>,
}

impl WinView {
    fn new(win: Win, games: &BTreeMap<String, Teams>) -> Self {
        Self {
            teams: games.get(&win.game_id).cloned(),
            board_id: win.board_id,
            game_id: win.game_id,
            period: win.period.into(),
            index: win.square.get(),
            square: win.coordinate.to_string(),
            amount_cents: win.amount.signed(),
            timestamp: win.at,
        }
    }
}

/// A page of a player's wins, newest first.
pub(crate) async fn wins_of(
    ctx: &Context,
    uid: &PlayerId,
    paging: Paging,
) -> Result<Page<WinView>> {
    let wins = ctx.query::<Win>(Win::partition(uid)).reversed().page(&paging).await?;
    let games = teams_of(ctx, wins.items.iter().map(|win| win.game_id.clone()).collect()).await?;
    Ok(wins.map(|win| WinView::new(win, &games)))
}

/// A page of a player's squares: the newest entry first, and within an entry by index.
pub(crate) async fn squares_of(
    ctx: &Context,
    uid: &PlayerId,
    paging: Paging,
) -> Result<Page<OwnSquareView>> {
    // A page can end inside an entry, so the cursor names the entry and the last square of it.
    let (size, after) = (paging.size()?, paging.start::<(u64, u8)>()?);
    let newest = after.map_or(u64::MAX, |(number, _)| number);
    let stakes = Stake::numbered(ctx, uid, 0..=newest).reversed().first(size + 2).await?;
    let squares = (stakes.iter())
        .flat_map(|stake| stake.selection.squares().iter().map(move |&square| (stake, square)))
        .filter(|(stake, square)| {
            after.is_none_or(|(number, last)| stake.number < number || square.get() > last)
        });
    let Page { items, cursor } =
        Page::cut(squares.take(size + 1).collect(), size, |(stake, square)| {
            (stake.number, square.get())
        });
    Ok(Page { items: show(ctx, uid, &items).await?, cursor })
}

async fn show(
    ctx: &Context,
    uid: &PlayerId,
    squares: &[(&Stake, SquareIndex)],
) -> Result<Vec<OwnSquareView>> {
    let ids = squares.iter().map(|(stake, _)| stake.board_id.clone()).collect();
    let (boards, names) =
        futures::try_join!(read_boards(ctx, ids), players::names(ctx, vec![uid.clone()]))?;
    let games = boards.values().flatten().map(|board| board.game_id.clone()).collect();
    let games = teams_of(ctx, games).await?;
    let view = |&(stake, square): &(&Stake, SquareIndex)| {
        let stored = boards.get(&stake.board_id)?.as_ref()?;
        Some(OwnSquareView {
            square: SquareView::new(stored, square, stake.standing(stored)?, names.of(uid)),
            board_status: stored.board.status().into(),
            teams: games.get(&stored.game_id).cloned(),
        })
    };
    Ok(squares.iter().filter_map(view).collect())
}
