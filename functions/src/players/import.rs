//! Bringing an existing app's players over.

use std::ops::RangeInclusive;

use axum::{Json, extract::Path};
use parlor_platform::{Code, Context, Error, Result, http::Body, store::Tx};
use parlor_rules::{PlayerId, sudoku::elo};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    Departure, DisplayName, OnlineStats, Operator, Profile, ProfileView,
    identity::{Identity, IdentityId, UID_FORM, plain_uid},
    oidc::primary_issuer,
};

const RATINGS: RangeInclusive<u32> = elo::FLOOR..=5000;
const COUNTS: RangeInclusive<u32> = 0..=1_000_000;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImportPlayerRequest {
    display_name: Option<DisplayName>,
    online_stats: Option<ImportedStats>,
}

/// A count that is left out is 0, and a rating 1000.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImportedStats {
    #[schema(minimum = 100, maximum = 5000)]
    elo: Option<i64>,
    /// At least the sum of the other counts, and that sum if left out.
    #[schema(minimum = 0, maximum = 1_000_000)]
    games_played: Option<i64>,
    #[schema(minimum = 0, maximum = 1_000_000)]
    wins: Option<i64>,
    #[schema(minimum = 0, maximum = 1_000_000)]
    losses: Option<i64>,
    #[schema(minimum = 0, maximum = 1_000_000)]
    draws: Option<i64>,
}

impl ImportedStats {
    fn checked(&self) -> Result<OnlineStats> {
        let wins = within("wins", self.wins, COUNTS)?.unwrap_or(0);
        let losses = within("losses", self.losses, COUNTS)?.unwrap_or(0);
        let draws = within("draws", self.draws, COUNTS)?.unwrap_or(0);
        let decided = wins + losses + draws;
        let games_played = within("gamesPlayed", self.games_played, COUNTS)?.unwrap_or(decided);
        if games_played < decided {
            return Err(Error::invalid(format!(
                "`onlineStats.gamesPlayed` must be at least wins + losses + draws, which is {decided}."
            )));
        }
        let elo = within("elo", self.elo, RATINGS)?.unwrap_or(elo::STARTING_RATING);
        Ok(OnlineStats { elo, games_played, wins, losses, draws })
    }
}

fn within(field: &str, value: Option<i64>, range: RangeInclusive<u32>) -> Result<Option<u32>> {
    let check = |value: i64| {
        u32::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
            let (low, high) = (range.start(), range.end());
            Error::invalid(format!("`onlineStats.{field}` must be from {low} to {high}."))
        })
    };
    value.map(check).transpose()
}

/// Creates or corrects a player under the uid that the primary issuer knows them by. Sending the
/// same record again is harmless, also after they have played here.
#[utoipa::path(put, path = "/api/admin/users/{uid}", tag = "Operator", params(("uid" = String, Path)),
    request_body = ImportPlayerRequest, responses(
    (status = 200, description = "The profile", body = ProfileView),
    (status = 409, description = "The player was deleted, has another uid, or has rated games that other `onlineStats` would erase")))]
pub async fn import_player(
    ctx: Context,
    _: Operator,
    Path(uid): Path<String>,
    Body(request): Body<ImportPlayerRequest>,
) -> Result<Json<ProfileView>> {
    let uid =
        plain_uid(&uid).ok_or_else(|| Error::invalid(format!("`uid` must be {UID_FORM}.")))?;
    let stats = request.online_stats.as_ref().map(ImportedStats::checked).transpose()?;
    let profile = ctx.commit(async |tx| {
        let mut profile = match tx.load::<Profile>(Profile::key_of(&uid)).await? {
            Some(profile) => profile,
            None => new_profile(&tx, &uid).await?,
        };
        if let Some(name) = &request.display_name {
            profile.display_name = name.clone().into();
        }
        if let Some(stats) = stats.filter(|&stats| profile.imported != Some(stats)) {
            if !profile.by_difficulty.is_empty() {
                return Err(Code::ALREADY_EXISTS.because(
                    "`onlineStats` cannot be replaced: this player has played rated games here.",
                ));
            }
            (profile.stats, profile.imported) = (stats, Some(stats));
        }
        profile.save(&tx).await?;
        Ok(profile)
    });
    Ok(Json(profile.await?.into()))
}

async fn new_profile(tx: &Tx, uid: &PlayerId) -> Result<Profile> {
    if tx.load::<Departure>(Departure::key_of(uid)).await?.is_some() {
        return Err(Code::ALREADY_EXISTS.because("`uid` is of a player who deleted their account."));
    }
    if let Some(issuer) = primary_issuer(tx.ctx())
        && let Some(identity) =
            tx.load::<Identity>(IdentityId::new(issuer, uid.as_str()).key()).await?
    {
        let message = "`uid` has signed in before, as the player named in `linkedUid`.";
        return Err(Code::ALREADY_EXISTS.because(message).with("linkedUid", identity.uid));
    }
    Ok(Profile::new(uid.clone(), DisplayName::numbered("Player", &mut tx.ctx().rng()), tx.now()))
}
