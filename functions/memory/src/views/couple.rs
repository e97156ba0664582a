//! A couple and an invite, as their players see them.

use chrono::{DateTime, Utc};
use parlor_core::players::Profile;
use parlor_platform::{Context, Result};
use parlor_rules::{PlayerId, Time};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    errors, settings,
    stored::{Couple, Membership},
};

/// Stands in for an imported partner who has not signed in yet.
const UNNAMED: &str = "Your partner";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CoupleView {
    couple_id: String,
    partner_id: String,
    partner_name: String,
    love_points: u64,
    /// How soon flips come back. Present only if that is not five hours.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    recharge_seconds: Option<i64>,
}

/// The couple as `uid` sees it.
pub(crate) async fn couple_view(
    ctx: &Context,
    couple: &Couple,
    uid: &PlayerId,
) -> Result<CoupleView> {
    let partner = couple.partner_of(uid).ok_or_else(errors::no_couple)?;
    let profile = ctx.get::<Profile>(Profile::key_of(partner)).await?;
    Ok(CoupleView {
        couple_id: couple.id.clone(),
        partner_id: partner.to_string(),
        partner_name: profile.map_or_else(|| UNNAMED.to_owned(), |profile| profile.display_name),
        love_points: couple.love_points(),
        recharge_seconds: settings::recharge(ctx)?.map(|wait| wait.num_seconds()),
    })
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = CoupleInvite)]
pub(crate) struct InviteView {
    pub code: String,
    pub expires_at: DateTime<Utc>,
}

impl InviteView {
    /// The invite of a player with this membership, if it is still good.
    pub(crate) fn open(membership: &Membership, now: Time) -> Option<Self> {
        match membership {
            Membership::Inviting { code, expires_at } if now < *expires_at => {
                Some(Self { code: code.to_string(), expires_at: *expires_at })
            }
            _ => None,
        }
    }
}
