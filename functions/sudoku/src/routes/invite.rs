//! Looking at an invite before taking it.

use axum::{Json, extract::Path};
use chrono::{DateTime, Utc};
use parlor_core::{invite::InviteCode, players::ExistingCaller};
use parlor_platform::{Context, Result};
use parlor_rules::Difficulty;
use serde::Serialize;
use utoipa::ToSchema;

use super::lobby::{LobbyHost, try_code, update_host_name};
use crate::{
    rules::{LOBBY_LIFE, Status},
    views::schema,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct InvitePreview {
    /// Whether the second seat is still free.
    is_open: bool,
    #[schema(value_type = schema::Difficulty)]
    difficulty: Difficulty,
    host: LobbyHost,
    expires_at: DateTime<Utc>,
    /// Null unless the caller is the host, or has joined.
    #[schema(required)]
    match_id: Option<String>,
}

/// Who is inviting, and to what. It joins nothing, and a wrong code counts as it does in joining.
#[utoipa::path(get, path = "/api/sudoku/invites/{code}", tag = "Sudoku Duo", params(("code" = String, Path)),
    responses((status = 200, description = "The invite", body = InvitePreview),
        (status = 400, description = "`BLOCKED`"),
        (status = 404, description = "`NOT_FOUND`: the code is unknown or has expired"),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: too many wrong codes within a minute")))]
pub(super) async fn preview_invite(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Path(code): Path<String>,
) -> Result<Json<InvitePreview>> {
    let code = InviteCode::parse("code", &code)?;
    let (_, mut stored) = ctx.commit(async |tx| try_code(&tx, &caller, &code).await).await?;
    update_host_name(&ctx, &mut stored.duel, ctx.now()).await?;
    let duel = &stored.duel;
    Ok(Json(InvitePreview {
        is_open: duel.status() == Status::Lobby,
        difficulty: duel.difficulty,
        host: LobbyHost::of(duel)?,
        expires_at: duel.created_at + LOBBY_LIFE,
        match_id: duel.seat_of(&caller.uid).map(|_| stored.id.clone()),
    }))
}
