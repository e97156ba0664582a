//! Drawing a board as soon as it is full.

use parlor_platform::{Context, Result, store::Change};

use crate::{commits::settle, rules::BoardStatus, stored::StoredBoard};

/// Draws a board that the stream says has sold out.
pub(crate) async fn board_full(ctx: Context, change: Change) -> Result<()> {
    match change.after::<StoredBoard>()? {
        Some(stored) if stored.board.status() == BoardStatus::SoldOut => {
            settle(&ctx, &stored.id).await.map(drop)
        }
        _ => Ok(()),
    }
}
