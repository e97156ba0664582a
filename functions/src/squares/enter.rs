//! Buying squares.

use std::sync::OnceLock;

use parlor_platform::{
    Code, Context, Error, Result, Status,
    http::{Callable, Data},
};
use parlor_rules::squares::{Buyer, Entered, EntryError, Selection};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{StoredBoard, StoredGame, board_view::SquareView, history::Stake, sentence};
use crate::{
    players::{Caller, require},
    wallet::{self, Account},
};

const BOARD_FULL: Code = Code::new("BOARD_FULL", Status::FailedPrecondition);
const GAME_STARTED: Code = Code::new("GAME_STARTED", Status::FailedPrecondition);
const FREE_BOARD_LIMIT: Code = Code::new("FREE_BOARD_LIMIT", Status::FailedPrecondition);
const GUESTS_NOT_ALLOWED: Code = Code::new("GUESTS_NOT_ALLOWED", Status::FailedPrecondition);
const SQUARES_TAKEN: Code = Code::new("SQUARES_TAKEN", Status::AlreadyExists);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EnterBoardRequest {
    board_id: String,
    /// Different whole numbers from 0 to 99.
    #[schema(min_items = 1, max_items = 100)]
    selected_square_indexes: Vec<i64>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EnterBoardResult {
    success: bool,
    /// The squares that were asked for, in index order.
    squares: Vec<SquareView>,
    balance_cents: i64,
}

/// Buys all the listed squares, or none. Sending it again charges nothing.
#[utoipa::path(post, path = "/enterBoard", tag = "Squares", request_body = Data<EnterBoardRequest>,
    responses((status = 200, description = "The squares are the caller's", body = Callable<EnterBoardResult>),
        (status = 400, description = "`BOARD_FULL`, `GAME_STARTED`, `INSUFFICIENT_BALANCE`, `FREE_BOARD_LIMIT`, `GUESTS_NOT_ALLOWED`"),
        (status = 404, description = "`NOT_FOUND`"),
        (status = 409, description = "`SQUARES_TAKEN`, with `indexes`")))]
pub async fn enter_board(
    ctx: Context,
    caller: Caller,
    Data { data }: Data<EnterBoardRequest>,
) -> Result<Callable<EnterBoardResult>> {
    let selection = Selection::new(data.selected_square_indexes.iter().copied())
        .map_err(|error| Error::invalid(format!("`selectedSquareIndexes` {error}.")))?;
    let board_id = data.board_id.trim();
    if board_id.is_empty() {
        return Err(Error::invalid("`boardId` must be a board's id, not empty."));
    }

    // Only the first try has to wait for the board to learn its game. Reading both at once after
    // that shortens the time in which another buyer can get in between.
    let game_id = OnceLock::<String>::new();
    let game_if_known = async || match game_id.get() {
        Some(id) => StoredGame::read(&ctx, id).await.map(Some),
        None => Ok(None),
    };
    let entry = ctx.commit(async |tx| {
        let (profile, mut stored, mut account, game) = futures::try_join!(
            require(&tx, &caller),
            StoredBoard::load(&tx, board_id),
            Account::load(&tx, &caller.uid),
            game_if_known(),
        )?;
        let StoredGame { game, .. } = match game {
            Some(game) => game,
            None => StoredGame::read(&ctx, game_id.get_or_init(|| stored.game_id.clone())).await?,
        };
        let balance = account.wallet.balance;
        let buyer = Buyer { id: caller.uid.clone(), is_guest: profile.is_guest, balance };

        let balance = match stored.board.enter(&buyer, &selection, &game, tx.now()) {
            Ok(Entered::Now) => {
                account.entries += 1;
                tx.put(&account)?;
                tx.put(&Stake::new(&account, &stored, &selection))?;
                stored.save(&tx).await?;
                Account::load(&tx, &caller.uid).await?.wallet.balance.signed()
            }
            // The account may have been read just before a twin of this request was charged.
            Ok(Entered::Already) => wallet::balance(&ctx, &caller.uid).await?,
            // The game is read without a guard, so a twin that read it a moment earlier could still
            // land after this refusal. Saving the frozen board shuts the twin out.
            Err(error) if stored.board.stop_selling_if_late(&game, tx.now()) => {
                return tx.put(&stored).map(|()| Err(refusal(error)));
            }
            Err(error) => return Err(refusal(error)),
        };
        Ok(Ok((stored, profile.display_name, balance)))
    });
    let (stored, name, balance_cents) = entry.await??;

    let bought = stored.board.sold().filter(|(square, _)| selection.squares().contains(square));
    let squares = bought.map(|(square, entry)| SquareView::new(&stored, square, entry, &name));
    Ok(Callable {
        result: EnterBoardResult { success: true, squares: squares.collect(), balance_cents },
    })
}

pub(super) fn refusal(error: EntryError) -> Error {
    let message = sentence(&error);
    match error {
        EntryError::Full => BOARD_FULL.because(message),
        EntryError::GameStarted => GAME_STARTED.because(message),
        EntryError::GameCancelled | EntryError::BoardCancelled => {
            Code::FAILED_PRECONDITION.because(message)
        }
        EntryError::GuestsNotAllowed => GUESTS_NOT_ALLOWED.because(message),
        EntryError::FreeBoardLimit => FREE_BOARD_LIMIT.because(message),
        EntryError::Taken(squares) => SQUARES_TAKEN.because(message).with("indexes", squares),
        EntryError::Wallet(error) => wallet::refusal(error),
    }
}
