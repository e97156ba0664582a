//! The operator's route for bringing an existing app's couples over.

use axum::{Json, extract::Path};
use futures::try_join;
use parlor_platform::{Code, Context, Error, Result, http::Body, store::Tx};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Couple, Member, Standing, clear_away};
use crate::{memory::codes, players::Operator};

const LONGEST_ID: usize = 255;
const MOST_POINTS: u64 = 1_000_000_000_000;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImportCoupleRequest {
    /// One partner's uid. They need not have signed in yet.
    #[schema(required, value_type = String, min_length = 1, max_length = 255)]
    user1_id: Option<String>,
    /// The other's.
    #[schema(required, value_type = String, min_length = 1, max_length = 255)]
    user2_id: Option<String>,
    /// The points that they bring. What they have earned here is added to it.
    #[schema(minimum = 0, maximum = 1_000_000_000_000_i64)]
    love_points: Option<i64>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImportedCouple {
    couple_id: String,
    /// The uid that sorts first.
    user1_id: String,
    user2_id: String,
    love_points: u64,
}

/// Makes two players a couple under an id of the operator's choosing. It is safe to repeat.
#[utoipa::path(put, path = "/api/admin/couples/{coupleId}", tag = "Operator",
    params(("coupleId" = String, Path, max_length = 255)), request_body = ImportCoupleRequest,
    responses(
    (status = 200, description = "The couple", body = ImportedCouple),
    (status = 400, description = "`MISSING_FIELDS`"),
    (status = 409, description = "`ALREADY_IN_COUPLE` (with `uid`)")))]
pub async fn import_couple(
    ctx: Context,
    _: Operator,
    Path(id): Path<String>,
    Body(request): Body<ImportCoupleRequest>,
) -> Result<Json<ImportedCouple>> {
    let [first, second] =
        codes::required([("user1Id", &request.user1_id), ("user2Id", &request.user2_id)])?;
    check_id("coupleId", &id)?;
    check_id("user1Id", first)?;
    check_id("user2Id", second)?;
    if first == second {
        return Err(Error::invalid("`user1Id` and `user2Id` must be two different players."));
    }
    let points = request.love_points.map(check_points).transpose()?;
    let wanted = Couple::new(id, [first, second].map(PlayerId::new));

    // A couple that had this id and parted must be gone, or the new one would inherit its puzzles.
    clear_away(&ctx, Couple::key_of(&wanted.id)).await?;
    let couple = ctx.commit(async |tx| import(&tx, &wanted, points).await).await?;
    let [user1_id, user2_id] = couple.players.each_ref().map(PlayerId::to_string);
    let love_points = couple.love_points();
    Ok(Json(ImportedCouple { couple_id: couple.id, user1_id, user2_id, love_points }))
}

async fn import(tx: &Tx, wanted: &Couple, points: Option<u64>) -> Result<Couple> {
    let [first, second] = &wanted.players;
    let (existing, (), ()) = try_join!(
        tx.load::<Couple>(Couple::key_of(&wanted.id)),
        enrol(tx, first, &wanted.id),
        enrol(tx, second, &wanted.id)
    )?;
    let mut couple = existing.unwrap_or_else(|| wanted.clone());
    if couple.parted_at.is_some() {
        return Err(Error::unavailable("a couple parted while it was being imported"));
    }
    if couple.players != wanted.players {
        return Err(Code::ALREADY_EXISTS.because("`coupleId` is taken by another two players."));
    }
    couple.imported_points = points.unwrap_or(couple.imported_points);
    tx.put(&couple)?;
    Ok(couple)
}

async fn enrol(tx: &Tx, uid: &PlayerId, couple_id: &str) -> Result<()> {
    match Member::standing(tx, uid).await?.as_ref().and_then(Standing::couple_id) {
        None => {
            let standing = Standing::Coupled { couple_id: couple_id.to_owned(), joined_with: None };
            Member::set(tx, uid, Some(standing)).await
        }
        Some(current) if current == couple_id => Ok(()),
        Some(_) => Err(codes::ALREADY_IN_COUPLE
            .because("The player in `uid` is in another couple.")
            .with("uid", uid)),
    }
}

fn check_id(field: &str, id: &str) -> Result<()> {
    if (1..=LONGEST_ID).contains(&id.chars().count()) && !id.chars().any(char::is_control) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "`{field}` must be 1 to {LONGEST_ID} characters, with no control characters."
    )))
}

fn check_points(points: i64) -> Result<u64> {
    let points = u64::try_from(points).ok().filter(|&points| points <= MOST_POINTS);
    points.ok_or_else(|| Error::invalid(format!("`lovePoints` must be from 0 to {MOST_POINTS}.")))
}
