//! Exporting a profile, and ending one.

use chrono::{DateTime, Utc};
use parlor_platform::{
    Context, Result,
    store::{Key, Tx},
};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    caller::Caller,
    deletion::Deletion,
    documents::{self, Documents},
    given_name::GivenName,
    identity::{Identity, IdentityId},
    import::ImportMark,
    leaderboard::whole_seconds,
    listing,
    me::ProfileView,
    moderation::is_name_locked,
    profile::{Profile, gone},
    rating_adjustment::RatingAdjustment,
    session::Sessions,
    suspension::Outstanding,
    way_in::WayInAdded,
};
use crate::area::{PersonalData, Section, json};

/// The profile goes in the commit that decides a deletion. Adjustments of the rating are exported
/// with the log.
pub(super) const PERSONAL_DATA: PersonalData = PersonalData::new(
    &[
        Section::new::<PlayerExport>("profile", |ctx, uid, _| json(export(ctx, uid))),
        Section::new::<Documents>("documents", |ctx, uid, part| {
            json(documents::export(ctx, uid, part))
        }),
    ],
    |ctx, uid| Box::pin(forget(ctx, uid)),
);

async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    documents::forget(ctx, uid).await?;
    let partition = Profile::key_of(uid).pk;
    ctx.delete_all::<Sessions>(&partition).await?;
    ctx.delete_all::<WayInAdded>(&partition).await?;
    ctx.delete_all::<GivenName>(&partition).await?;
    ctx.delete_all::<ImportMark>(&partition).await?;
    ctx.delete_all::<RatingAdjustment>(&partition).await
}

/// All that a profile holds, except the hash of the refresh token.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayerExport {
    #[serde(flatten)]
    #[schema(inline)]
    profile: ProfileView,
    created_at: DateTime<Utc>,
    name_locked: bool,
    /// The issuers whose tokens sign in as this player.
    issuers: Vec<String>,
    #[schema(inline)]
    by_difficulty: Vec<DifficultyExport>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct DifficultyExport {
    difficulty: &'static str,
    wins: u32,
    fastest_win_seconds: Option<u32>,
}

/// A player's profile for their export, or `UNAUTHENTICATED` if they are gone.
pub(super) async fn export(ctx: &Context, uid: &PlayerId) -> Result<PlayerExport> {
    let profile = ctx.get::<Profile>(Profile::key_of(uid)).await?.ok_or_else(gone)?;
    let issuers = issuers_of(ctx, &profile).await?;
    let by_difficulty = profile.by_difficulty.iter().map(|(difficulty, stats)| DifficultyExport {
        difficulty: difficulty.name(),
        wins: stats.wins,
        fastest_win_seconds: stats.fastest_ms.map(whole_seconds),
    });
    Ok(PlayerExport {
        created_at: profile.created_at,
        name_locked: is_name_locked(ctx, uid).await?,
        issuers,
        by_difficulty: by_difficulty.collect(),
        profile: ProfileView::at(profile, ctx.now()),
    })
}

/// The issuers of a player's identities.
pub(crate) async fn issuers_of(ctx: &Context, profile: &Profile) -> Result<Vec<String>> {
    let keys: Vec<Key> = profile.identities.iter().map(IdentityId::key).collect();
    let identities = ctx.get_many::<Identity>(keys).await?;
    let mut issuers: Vec<_> = identities.into_iter().map(|identity| identity.issuer).collect();
    issuers.sort();
    Ok(issuers)
}

/// Stages the end of a profile: its places on the leaderboards go, and so does every way to sign in
/// as it. A suspension stays with its identities. `caller` is the player, if they asked for it.
pub(crate) async fn remove(tx: &Tx, uid: &PlayerId, caller: Option<&Caller>) -> Result<Deletion> {
    let profile = Profile::load(tx, uid).await?;
    // People often sign in just before they leave, and their issuer's clock may be ahead of ours.
    let signed_in_at = caller.and_then(|it| it.outside.as_ref()).map(|it| it.person.issued_at);
    let now = tx.ctx().wall_time().timestamp().max(signed_in_at.unwrap_or(0));
    for mut identity in Identity::load_all(tx, &profile.identities).await? {
        identity.revoke(now);
        tx.put(&identity)?;
        if let Some(suspension) = profile.suspension_at(tx.now()).cloned() {
            Outstanding { identity: identity.id, suspension }.leave(tx).await?;
        }
    }
    listing::follow(tx, Some(&profile), None).await?;
    tx.delete(&profile)?;
    let deletion = Deletion {
        uid: profile.uid,
        identities: profile.identities,
        left_at: tx.now(),
        is_finished: false,
    };
    tx.put(&deletion)?;
    Ok(deletion)
}
