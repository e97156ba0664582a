//! Everything that is held about a player.

use axum::{Json, response::IntoResponse};
use chrono::{DateTime, Utc};
use parlor_platform::{Context, Error, Result, http::Params};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::parts::{self, Piece};
use crate::{
    memory::{self, MemoryExport},
    notify::{self, NotificationView},
    players::{
        self, Caller, PlayerExport,
        documents::{self, DocumentExport},
    },
    squares::{self, SquaresExport},
    sudoku::{self, SudokuExport},
    wallet::{self, WalletExport},
};

/// Lambda answers with at most 6 MB, in an envelope that can double the size of the JSON.
const BYTES_PER_PART: usize = 2_500_000;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Holdings {
    exported_at: DateTime<Utc>,
    profile: PlayerExport,
    documents: Vec<DocumentExport>,
    notifications: Vec<NotificationView>,
    wallet: WalletExport,
    sudoku: SudokuExport,
    squares: SquaresExport,
    memory_flip: MemoryExport,
}

#[derive(Serialize, ToSchema)]
pub struct Export {
    #[serde(flatten)]
    #[schema(value_type = Holdings, inline)]
    holdings: Piece,
    /// Null unless the export is too large for one answer. The next part has the same shape, and
    /// its lists go on where these stop.
    #[schema(required)]
    cursor: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportPart {
    /// The `cursor` of the part before.
    cursor: Option<String>,
}

/// Everything that is held about the caller.
#[utoipa::path(get, path = "/api/me/export", tag = "Players", params(ExportPart),
    responses((status = 200, description = "The export, or a part of it", body = Export)))]
pub async fn export_me(
    ctx: Context,
    Caller { uid, .. }: Caller,
    Params(request): Params<ExportPart>,
) -> Result<impl IntoResponse> {
    let part = request.cursor.map_or(Ok(0), |cursor| cursor.parse::<u16>());
    let part =
        part.map_err(|_| Error::invalid("`cursor` must be one that the export returned."))?;
    let (profile, documents, notifications, wallet, sudoku, squares, memory_flip) = futures::try_join!(
        Box::pin(players::export(&ctx, &uid)),
        Box::pin(documents::export(&ctx, &uid)),
        Box::pin(notify::export(&ctx, &uid)),
        Box::pin(wallet::export(&ctx, &uid)),
        Box::pin(sudoku::export(&ctx, &uid)),
        Box::pin(squares::export(&ctx, &uid)),
        Box::pin(memory::export(&ctx, &uid)),
    )?;
    let exported_at = ctx.now();
    let whole = Holdings {
        exported_at,
        profile,
        documents,
        notifications,
        wallet,
        sudoku,
        squares,
        memory_flip,
    };
    let (part, next) = (usize::from(part), usize::from(part) + 1);
    let (holdings, size) = parts::cut(&whole, part * BYTES_PER_PART..next * BYTES_PER_PART)
        .map_err(Error::internal)?;
    let cursor = (size > next * BYTES_PER_PART).then(|| next.to_string());
    Ok(Json(Export { holdings, cursor }))
}
