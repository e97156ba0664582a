//! A pool's link as a QR code, for a room to scan.

use axum::{Json, extract::Path};
use parlor_core::{players::ExistingCaller, qr::QrCode};
use parlor_platform::{Context, Result};

use super::answer::read;
use crate::pools::views::link;

/// The pool's link as a QR code. Nothing in the request is encoded.
#[utoipa::path(get, path = "/api/pools/{code}/qr", tag = "Pools", params(("code" = String, Path)),
    responses((status = 200, description = "The code", body = QrCode)))]
pub(super) async fn get_pool_qr(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Path(code): Path<String>,
) -> Result<Json<QrCode>> {
    let pool = read(&ctx, &code, Some(&caller.uid)).await?;
    QrCode::of(link(&ctx, &pool.stored.code())).map(Json)
}
