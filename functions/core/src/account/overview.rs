//! A player, as the operator sees them.

use std::{collections::BTreeMap, sync::Arc};

use axum::{
    Json,
    extract::{Path, State},
};
use chrono::{DateTime, Utc};
use parlor_platform::{Context, Result, http::Routes};
use parlor_rules::PlayerId;
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    access::{Permission, may},
    area::{ExportPart, Section},
    players::{Allowed, Profile, ProfileView, is_name_locked},
};

pub(super) fn routes(sections: Arc<[Section]>) -> Routes {
    OpenApiRouter::new().routes(routes!(get_player)).with_state(sections)
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayerOverview {
    #[serde(flatten)]
    #[schema(inline)]
    profile: ProfileView,
    created_at: DateTime<Utc>,
    /// Whether only an operator can change the name.
    name_locked: bool,
    #[serde(flatten)]
    #[schema(ignore)]
    sections: BTreeMap<&'static str, Box<RawValue>>,
}

/// A player's profile and balance. A cashier is not shown their suspension.
#[utoipa::path(get, path = "/api/admin/users/{uid}", tag = "Operator", params(("uid" = String, Path)),
    responses((status = 200, description = "The player", body = PlayerOverview)))]
async fn get_player(
    State(all): State<Arc<[Section]>>,
    ctx: Context,
    operator: Allowed<may::Balances>,
    Path(uid): Path<String>,
) -> Result<Json<PlayerOverview>> {
    let uid = PlayerId::new(uid);
    let (profile, name_locked) =
        futures::try_join!(Profile::read(&ctx, &uid), is_name_locked(&ctx, &uid))?;
    let created_at = profile.created_at;
    let profile = match operator.may(Permission::Read) {
        true => ProfileView::at(profile, ctx.now()),
        false => profile.into(),
    };
    let mut sections = BTreeMap::new();
    for section in all.iter() {
        sections
            .insert(section.field, (section.read)(&ctx, &uid, &mut ExportPart::default()).await?);
    }
    Ok(Json(PlayerOverview { profile, created_at, name_locked, sections }))
}
