//! A player's squares and wins.

use axum::Json;
use chrono::{DateTime, Utc};
use parlor_platform::{
    Code, Context, Error, Result,
    http::Params,
    store::{Key, Page, Paging, Query, Record, Table, Tx},
};
use parlor_rules::{
    PlayerId, Time,
    squares::{Cents, Coordinate, Payout, Period, Selection, SquareIndex},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{StoredBoard, board_view::SquareView, read_boards};
use crate::{
    players::{self, Caller},
    tables,
    wallet::Account,
};

/// One entry, filed under its player. Numbers and names are read from where they change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Stake {
    uid: PlayerId,
    number: u64,
    board_id: String,
    selection: Selection,
}

impl Stake {
    /// The entry that `account` has just counted.
    pub fn new(account: &Account, board: &StoredBoard, selection: &Selection) -> Self {
        let (uid, number) = (account.uid.clone(), account.entries);
        Self { uid, number, board_id: board.id.clone(), selection: selection.clone() }
    }

    fn partition(uid: &PlayerId) -> String {
        format!("stakes#{uid}")
    }

    fn sort_key(number: u64) -> String {
        format!("{number:020}")
    }

    /// A player's stakes up to number `newest`, newest first.
    fn back_from<'a>(ctx: &'a Context, uid: &PlayerId, newest: u64) -> Query<'a, Self> {
        ctx.query(Self::partition(uid))
            .between(Self::sort_key(0), Self::sort_key(newest))
            .reversed()
    }
}

impl Record for Stake {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "stake";

    fn key(&self) -> Key {
        Key::new(Self::partition(&self.uid), Self::sort_key(self.number))
    }
}

/// What one square won in one period, filed under its player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Win {
    uid: PlayerId,
    board_id: String,
    game_id: String,
    period: Period,
    square: SquareIndex,
    coordinate: Coordinate,
    amount: Cents,
    at: Time,
}

impl Win {
    /// One for each square that `payout` gave money to.
    pub fn all_of(board: &StoredBoard, payout: &Payout) -> impl Iterator<Item = Self> {
        payout.prizes.iter().filter(|prize| !prize.amount.is_zero()).map(|prize| Self {
            uid: prize.player.clone(),
            board_id: board.id.clone(),
            game_id: board.game_id.clone(),
            period: payout.period,
            square: prize.square,
            coordinate: prize.coordinate,
            amount: prize.amount,
            at: payout.at,
        })
    }

    fn partition(uid: &PlayerId) -> String {
        format!("wins#{uid}")
    }
}

impl Record for Win {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "win";

    fn key(&self) -> Key {
        let (at, period) = (self.at.timestamp_millis(), self.period as u8);
        let sk = format!("{at:015}#{}#{period}#{:02}", self.board_id, self.square.get());
        Key::new(Self::partition(&self.uid), sk)
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WinView {
    board_id: String,
    game_id: String,
    /// `q1`, `q2`, `q3` or `final`.
    period: &'static str,
    index: u8,
    /// The winning square's own digits.
    square: String,
    amount_cents: i64,
    timestamp: DateTime<Utc>,
}

impl From<Win> for WinView {
    fn from(win: Win) -> Self {
        Self {
            board_id: win.board_id,
            game_id: win.game_id,
            period: win.period.name(),
            index: win.square.get(),
            square: win.coordinate.to_string(),
            amount_cents: win.amount.signed(),
            timestamp: win.at,
        }
    }
}

fn squares_of(stakes: &[Stake]) -> Vec<(&Stake, SquareIndex)> {
    stakes
        .iter()
        .flat_map(|stake| stake.selection.squares().iter().map(move |&s| (stake, s)))
        .collect()
}

async fn show(
    ctx: &Context,
    uid: &PlayerId,
    squares: &[(&Stake, SquareIndex)],
) -> Result<Vec<SquareView>> {
    let ids = squares.iter().map(|(stake, _)| stake.board_id.clone()).collect();
    let (boards, names) =
        futures::try_join!(read_boards(ctx, ids), players::names(ctx, vec![uid.clone()]))?;
    let view = |&(stake, square): &(&Stake, SquareIndex)| {
        let stored = boards.get(&stake.board_id)?.as_ref()?;
        let entry =
            stored.board.entries().iter().find(|entry| entry.selection == stake.selection)?;
        Some(SquareView::new(stored, square, entry, names.of(uid)))
    };
    Ok(squares.iter().filter_map(view).collect())
}

/// The caller's squares: the newest entry first, and within an entry by index.
#[utoipa::path(get, path = "/api/me/squares", tag = "Squares", params(Paging),
    responses((status = 200, description = "A page of squares", body = Page<SquareView>)))]
pub async fn list_my_squares(
    ctx: Context,
    caller: Caller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<SquareView>>> {
    // A page can end inside an entry, so the cursor names the entry and the square to go on from.
    let parse = |cursor: &str| {
        let (number, square) = cursor.split_once('-')?;
        Some((number.parse::<u64>().ok()?, square.parse::<u8>().ok()?))
    };
    let size = paging.size()?;
    let (newest, from) = (paging.cursor.as_deref().map_or(Some((u64::MAX, 0)), parse))
        .ok_or_else(|| Error::invalid("`cursor` must be one that this list returned."))?;

    let stakes = Stake::back_from(&ctx, &caller.uid, newest).first(size + 1).await?;
    let mut squares = squares_of(&stakes);
    squares.retain(|(stake, square)| stake.number < newest || square.get() >= from);
    let cursor = squares.get(size).map(|(stake, square)| format!("{}-{square}", stake.number));
    squares.truncate(size);
    Ok(Json(Page { items: show(&ctx, &caller.uid, &squares).await?, cursor }))
}

/// The caller's wins, newest first.
#[utoipa::path(get, path = "/api/me/wins", tag = "Squares", params(Paging),
    responses((status = 200, description = "A page of wins", body = Page<WinView>)))]
pub async fn list_my_wins(
    ctx: Context,
    caller: Caller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<WinView>>> {
    let wins = ctx.query::<Win>(Win::partition(&caller.uid)).reversed().page(&paging).await?;
    Ok(Json(wins.map(WinView::from)))
}

/// A player's whole history in Squares.
#[derive(Serialize, ToSchema)]
pub struct SquaresExport {
    squares: Vec<SquareView>,
    wins: Vec<WinView>,
}

/// All that Squares holds about a player.
pub async fn export(ctx: &Context, uid: &PlayerId) -> Result<SquaresExport> {
    let (stakes, wins) = futures::try_join!(
        Stake::back_from(ctx, uid, u64::MAX).all(),
        ctx.query::<Win>(Win::partition(uid)).reversed().all(),
    )?;
    let squares = show(ctx, uid, &squares_of(&stakes)).await?;
    Ok(SquaresExport { squares, wins: wins.into_iter().map(WinView::from).collect() })
}

/// Refuses while the player has a balance, or squares on a board that may still pay them. Every
/// entry and credit writes the account that this loads, so the commit cannot race one.
pub async fn require_nothing_at_stake(tx: &Tx, uid: &PlayerId) -> Result<()> {
    let balance = Account::load(tx, uid).await?.wallet.balance;
    if !balance.is_zero() {
        let message = format!("The wallet still has a balance of {balance}. It must be 0 first.");
        return Err(Code::FAILED_PRECONDITION.because(message).with("balanceCents", balance));
    }
    let stakes = Stake::back_from(tx.ctx(), uid, u64::MAX).all().await?;
    let mut boards =
        read_boards(tx.ctx(), stakes.into_iter().map(|stake| stake.board_id).collect()).await?;
    boards.retain(|_, found| !found.as_ref().is_some_and(|it| it.board.status().is_settled()));
    if boards.is_empty() {
        return Ok(());
    }
    let message = "There is still a live stake on a board. It must be paid out or refunded first.";
    Err(Code::FAILED_PRECONDITION.because(message).with("boardIds", Vec::from_iter(boards.keys())))
}

/// Deletes a player's history. Boards keep the bare uid, without which a draw cannot be checked.
pub async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.delete_all::<Stake>(&Stake::partition(uid)).await?;
    ctx.delete_all::<Win>(&Win::partition(uid)).await
}
