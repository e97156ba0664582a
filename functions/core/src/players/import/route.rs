//! The operator's route for one player. It is a correction, so unlike a merge it
//! replaces a name that the player chose.

use axum::{Json, extract::Path};
use parlor_platform::{
    Context, Error, Result,
    http::{Body, Routes},
};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    load_or_new,
    stats::{ImportedStats, import_stats},
};
use crate::{
    access::{Act, Reason, may},
    players::{
        changes::rename, listing, me::ProfileView, name::DisplayName, operator::Allowed,
        uid::checked_uid,
    },
};

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(import_player))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ImportPlayerRequest {
    display_name: Option<DisplayName>,
    profile: Option<ImportedProfile>,
    online_stats: Option<ImportedStats>,
    reason: Option<Reason>,
}

/// Where a Firebase app's user record has the name.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ImportedProfile {
    /// Counts if there is no `displayName` beside `profile`. An empty one means none.
    display_name: Option<String>,
    /// Whether they are shown as a guest until their first sign-in, whose token then decides.
    is_anonymous: Option<bool>,
}

impl ImportPlayerRequest {
    fn name(&self) -> Result<Option<DisplayName>> {
        let nested = self.profile.as_ref().and_then(|it| it.display_name.clone());
        match (&self.display_name, nested.filter(|name| !name.trim().is_empty())) {
            (None, Some(nested)) => DisplayName::try_from(nested)
                .map(Some)
                .map_err(|problem| Error::invalid(format!("`profile.displayName` {problem}."))),
            (name, _) => Ok(name.clone()),
        }
    }
}

/// Creates or corrects a player under the uid that the primary issuer knows them by. What they
/// have won or lost here goes on top of `onlineStats`, so sending a record again is harmless.
#[utoipa::path(put, path = "/api/admin/users/{uid}", tag = "Operator", params(("uid" = String, Path)),
    request_body = ImportPlayerRequest, responses(
    (status = 200, description = "The profile", body = ProfileView),
    (status = 409, description = "The player was deleted, or has another uid")))]
async fn import_player(
    ctx: Context,
    operator: Allowed<may::Manage>,
    Path(uid): Path<String>,
    Body(request): Body<ImportPlayerRequest>,
) -> Result<Json<ProfileView>> {
    let uid = checked_uid(&uid).map_err(|problem| Error::invalid(format!("`uid` {problem}.")))?;
    let stats = request.online_stats.as_ref().map(|it| it.checked("onlineStats")).transpose()?;
    let name = request.name()?;
    let is_anonymous = request.profile.as_ref().and_then(|it| it.is_anonymous);
    let profile = ctx.commit(async |tx| {
        let mut profile = load_or_new(&tx, &uid).await?;
        if let Some(stats) = stats {
            import_stats(&tx, &mut profile, stats).await?;
        }
        if let Some(name) = &name {
            profile.imported.get_or_insert_default();
            rename(&tx, &mut profile, name.clone()).await?;
        }
        if profile.is_unclaimed() {
            profile.is_guest = is_anonymous.unwrap_or(profile.is_guest);
        }
        listing::save(&tx, &profile).await?;
        let act = Act::on_player("player.import", &uid).because(request.reason.as_ref());
        operator.log(&tx, act).await.map(|()| profile)
    });
    Ok(Json(ProfileView::at(profile.await?, ctx.now())))
}
