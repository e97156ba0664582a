//! Buying squares.

use parlor_core::{
    players::{Caller, require},
    wallet::{self, Account},
};
use parlor_platform::{
    Context, Error, Result,
    http::{Callable, Data},
    input::Bounded,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    errors::{paused, refusal},
    rules::{BoardStatus, Buyer, Entered, EntryError, Selection},
    stored::{Stake, StoredBoard, StoredGame},
    switch::SWITCH,
    views::SquareView,
};

type SelectedNumber = Bounded<i64, 0, 99>;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnterBoardRequest {
    board_id: String,
    /// Different whole numbers from 0 to 99. Required, unless there is a `selectedNumber`.
    #[schema(min_items = 1, max_items = 100)]
    selected_square_indexes: Option<Vec<i64>>,
    /// One square's index. It is read only if there is no `selectedSquareIndexes`.
    #[schema(inline)]
    selected_number: Option<SelectedNumber>,
}

impl EnterBoardRequest {
    fn selection(&self) -> Result<Selection> {
        match (&self.selected_square_indexes, self.selected_number) {
            (Some(indexes), _) => Selection::new(indexes.iter().copied())
                .map_err(|error| Error::invalid(format!("`selectedSquareIndexes` {error}."))),
            (None, Some(index)) => Selection::new([index.get()]).map_err(Error::internal),
            (None, None) => {
                Err(Error::invalid("`selectedSquareIndexes` is required, or `selectedNumber`."))
            }
        }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnterBoardResult {
    success: bool,
    /// The squares that were asked for, in index order.
    squares: Vec<SquareView>,
    balance_cents: i64,
}

/// Buys all the listed squares, or none. Sending it again charges nothing.
#[utoipa::path(post, path = "/enterBoard", tag = "Squares", request_body = Data<EnterBoardRequest>,
    responses((status = 200, description = "The squares are the caller's", body = Callable<EnterBoardResult>),
        (status = 400, description = "`BOARD_FULL`, `GAME_STARTED` (with `paused` if selling may resume), `INSUFFICIENT_BALANCE`, `FREE_BOARD_LIMIT`, `GUESTS_NOT_ALLOWED`"),
        (status = 404, description = "`NOT_FOUND`"),
        (status = 409, description = "`SQUARES_TAKEN`, with `indexes`")))]
pub(super) async fn enter_board(
    ctx: Context,
    caller: Caller,
    Data { data }: Data<EnterBoardRequest>,
) -> Result<Callable<EnterBoardResult>> {
    let selection = data.selection()?;
    let board_id = data.board_id.trim();
    if board_id.is_empty() {
        return Err(Error::invalid("`boardId` must be a board's id, not empty."));
    }

    let entry = ctx.commit(async |tx| {
        let (profile, mut stored, mut account) = futures::try_join!(
            require(&tx, &caller),
            StoredBoard::load(&tx, board_id),
            Account::load(&tx, &caller.uid),
        )?;
        // After the board, so that whoever sees a board that a refusal saved also sees the reason.
        let StoredGame { game, .. } = StoredGame::load_unguarded(&tx, &stored.game_id).await?;
        let balance = account.wallet.balance;
        let buyer = Buyer { id: caller.uid.clone(), is_guest: profile.is_guest, balance };

        let entered = stored.board.enter(&buyer, &selection, &game, tx.now());
        // A repeat must still learn that the first copy was charged.
        if !matches!(entered, Ok(Entered::Already)) {
            profile.require_unsuspended(tx.now())?;
        }
        let balance = match entered {
            Ok(Entered::Now) => {
                SWITCH.require_on(&ctx)?;
                account.entries += 1;
                tx.put(&account)?;
                tx.put(&Stake::new(&account, &stored, &selection, tx.now()))?;
                stored.save(&tx).await?;
                Account::load(&tx, &caller.uid).await?.wallet.balance.signed()
            }
            // The account may have been read just before a duplicate of this request was charged.
            Ok(Entered::Already) => wallet::balance(&ctx, &caller.uid).await?,
            // The game is read without a guard, so a duplicate that read it a moment earlier could still
            // land after this refusal. Saving the board, frozen or only paused, makes its write fail.
            Err(error) if stored.board.stop_selling_if_late(&game, tx.now()) => {
                tx.put(&stored)?;
                return Err(tx.save_and_refuse(refusal(error)));
            }
            Err(error @ (EntryError::GameStarted | EntryError::GameCancelled))
                if stored.board.status() == BoardStatus::Open =>
            {
                tx.rewrite(&stored)?;
                return Err(tx.save_and_refuse(paused(error)));
            }
            Err(error) => return Err(refusal(error)),
        };
        Ok((stored, profile.display_name, balance))
    });
    let (stored, name, balance_cents) = entry.await?;

    let bought = stored.board.sold().filter(|(square, _)| selection.squares().contains(square));
    let squares = bought.map(|(square, entry)| SquareView::new(&stored, square, entry, &name));
    Ok(Callable {
        result: EnterBoardResult { success: true, squares: squares.collect(), balance_cents },
    })
}
