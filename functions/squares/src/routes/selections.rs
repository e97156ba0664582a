//! The caller's own squares on one board, as a callable.

use parlor_core::players::ExistingCaller;
use parlor_platform::{
    Context, Error, Result,
    http::{Callable, Data},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::stored::StoredBoard;

/// The board's id is required, in either spelling.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SelectionsRequest {
    board_id: Option<String>,
    #[serde(rename = "boardID")]
    board_id_in_capitals: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SelectionsResult {
    /// In order.
    selected_indexes: Vec<u8>,
}

/// The squares that the caller holds on a board.
#[utoipa::path(post, path = "/getBoardUserSelections", tag = "Squares", request_body = Data<SelectionsRequest>,
    responses((status = 200, description = "The caller's squares", body = Callable<SelectionsResult>),
        (status = 404, description = "`NOT_FOUND`")))]
pub(super) async fn get_board_user_selections(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Data { data }: Data<SelectionsRequest>,
) -> Result<Callable<SelectionsResult>> {
    let id = data.board_id_in_capitals.or(data.board_id).unwrap_or_default();
    if id.trim().is_empty() {
        return Err(Error::invalid("`boardID` or `boardId` must be a board's id."));
    }
    let stored = StoredBoard::read(&ctx, id.trim()).await?;
    let own = stored.board.sold().filter(|(_, entry)| entry.player == caller.uid);
    let selected_indexes = own.map(|(square, _)| square.get()).collect();
    Ok(Callable { result: SelectionsResult { selected_indexes } })
}
