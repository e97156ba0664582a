//! The operator's routes for importing an existing app's couples, one or many at a time.

use axum::{Json, extract::Path};
use futures::{StreamExt, stream, try_join};
use parlor_core::{
    access::{Act, Actor, Reason, may},
    import::{
        ImportOutcome, ImportResults, MOST_IMPORTED_POINTS, RECORDS_PER_REQUEST, check_count,
        check_couple_id,
    },
    players::{Allowed, has_deleted_account},
};
use parlor_platform::{
    Code, Context, Error, Result,
    http::Body,
    input::Bounded,
    store::{Record, Tx},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    commits::delete_parted,
    errors,
    stored::{Couple, CoupleImportMark, Member, Membership},
};

/// Each is a line of the log, whose one partition takes about 500 a second.
const AT_ONCE: usize = 8;

type LovePoints = Bounded<u64, 0, { MOST_IMPORTED_POINTS as i64 }>;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct ImportCoupleRequest {
    /// One partner's uid. They need not have signed in yet.
    #[schema(required, value_type = String, min_length = 1, max_length = 255)]
    user1_id: Option<String>,
    /// The other's.
    #[schema(required, value_type = String, min_length = 1, max_length = 255)]
    user2_id: Option<String>,
    /// The points that they bring. What they have earned here is added to it.
    #[schema(inline)]
    love_points: Option<LovePoints>,
    reason: Option<Reason>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct ImportedCouple {
    couple_id: String,
    /// The uid that sorts first.
    user1_id: String,
    user2_id: String,
    love_points: u64,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct ImportCouplesRequest {
    #[schema(max_items = 250)]
    couples: Vec<CoupleToImport>,
    reason: Option<Reason>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CoupleToImport {
    #[schema(min_length = 1, max_length = 255)]
    couple_id: String,
    /// One partner's uid. They need not have signed in yet.
    user1_id: String,
    /// The other's.
    user2_id: String,
    /// The points that they bring. What they have earned here is added to it.
    #[schema(inline)]
    love_points: Option<LovePoints>,
}

/// Makes two players a couple under an id of the operator's choosing. It is safe to repeat.
#[utoipa::path(put, path = "/api/admin/couples/{coupleId}", tag = "Operator",
    params(("coupleId" = String, Path, max_length = 255)), request_body = ImportCoupleRequest,
    responses(
    (status = 200, description = "The couple", body = ImportedCouple),
    (status = 400, description = "`MISSING_FIELDS`"),
    (status = 409, description = "`ALREADY_IN_COUPLE` (with `uid`)")))]
pub(super) async fn import_couple(
    ctx: Context,
    operator: Allowed<may::Manage>,
    Path(id): Path<String>,
    Body(request): Body<ImportCoupleRequest>,
) -> Result<Json<ImportedCouple>> {
    let [first, second] =
        errors::required([("user1Id", &request.user1_id), ("user2Id", &request.user2_id)])?;
    let wanted = checked_couple("", id, [first, second])?;
    let reason = request.reason.as_ref();
    let import = Import { wanted, points: request.love_points, operator: &operator, reason };
    // A couple that had this id and parted must be gone, or the new one would inherit its puzzles.
    delete_parted(&ctx, import.wanted.key()).await?;
    let couple = ctx.commit(async |tx| import.stage(&tx).await).await?;
    let [user1_id, user2_id] = couple.players.each_ref().map(PlayerId::to_string);
    let love_points = couple.love_points();
    Ok(Json(ImportedCouple { couple_id: couple.id, user1_id, user2_id, love_points }))
}

/// Imports up to 250 couples. It is safe to repeat, and never pairs again a couple that it has
/// imported and that has parted since.
#[utoipa::path(post, path = "/api/admin/import/couples", tag = "Operator",
    request_body = ImportCouplesRequest,
    responses((status = 200, description = "What became of each record", body = ImportResults)))]
pub(super) async fn import_couples(
    ctx: Context,
    operator: Allowed<may::Manage>,
    Body(request): Body<ImportCouplesRequest>,
) -> Result<Json<ImportResults>> {
    check_count("couples", request.couples.len(), RECORDS_PER_REQUEST)?;
    let reason = request.reason.as_ref();
    let mut imports = Vec::new();
    for (nth, record) in request.couples.into_iter().enumerate() {
        let partners = [record.user1_id.as_str(), &record.user2_id];
        let wanted = checked_couple(&format!("couples[{nth}]."), record.couple_id, partners)?;
        let import = Import { wanted, points: record.love_points, operator: &operator, reason };
        imports.push(import.unless_undone(&ctx));
    }
    let outcomes: Vec<_> = stream::iter(imports).buffered(AT_ONCE).collect().await;
    let results = outcomes.into_iter().map(|outcome| outcome.or_else(ImportOutcome::refused));
    Ok(Json(ImportResults { results: results.collect::<Result<_>>()? }))
}

/// One couple's import.
struct Import<'a> {
    wanted: Couple,
    points: Option<LovePoints>,
    operator: &'a Actor,
    reason: Option<&'a Reason>,
}

impl Import<'_> {
    /// A file may be older than what its players have done here, so it skips where one request insists.
    async fn unless_undone(self, ctx: &Context) -> Result<ImportOutcome> {
        delete_parted(ctx, self.wanted.key()).await?;
        ctx.commit(async |tx| {
            if let Some(why) = why_not(&tx, &self.wanted).await? {
                return Ok(ImportOutcome::skipped(why));
            }
            self.stage(&tx).await?;
            let is_changed = tx.has_changes();
            tx.put(&CoupleImportMark::of(&self.wanted))?;
            Ok(ImportOutcome::done(is_changed, Vec::new()))
        })
        .await
    }

    async fn stage(&self, tx: &Tx) -> Result<Couple> {
        let wanted = &self.wanted;
        let [first, second] = &wanted.players;
        let (existing, (), ()) = try_join!(
            tx.load::<Couple>(wanted.key()),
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
        couple.imported_points = self.points.map_or(couple.imported_points, LovePoints::get);
        tx.put(&couple)?;
        let act = Act::new("couple.import", "couple", &couple.id).because(self.reason);
        self.operator.log(tx, act).await?;
        Ok(couple)
    }
}

/// What the two have done here that an import must not undo.
async fn why_not(tx: &Tx, wanted: &Couple) -> Result<Option<&'static str>> {
    let [first, second] = &wanted.players;
    let (couple, mark, first_is_gone, second_is_gone) = try_join!(
        tx.load::<Couple>(wanted.key()),
        tx.load::<CoupleImportMark>(CoupleImportMark::of(wanted).key()),
        has_deleted_account(tx, first),
        has_deleted_account(tx, second)
    )?;
    Ok(if couple.is_some_and(|it| it.partner_of(first) == Some(second)) {
        None
    } else if first_is_gone || second_is_gone {
        Some("A partner has deleted their account.")
    } else {
        mark.map(|_| "The couple has parted since it was imported.")
    })
}

async fn enrol(tx: &Tx, uid: &PlayerId, couple_id: &str) -> Result<()> {
    match Member::membership(tx, uid).await?.as_ref().and_then(Membership::couple_id) {
        None => {
            let membership =
                Membership::Coupled { couple_id: couple_id.to_owned(), joined_with: None };
            Member::set(tx, uid, Some(membership)).await
        }
        Some(current) if current == couple_id => Ok(()),
        Some(_) => Err(errors::ALREADY_IN_COUPLE
            .because("The player in `uid` is in another couple.")
            .with_details(errors::Coupled { uid: uid.to_string() })),
    }
}

/// The couple whose fields start with `path` in the request.
fn checked_couple(path: &str, id: String, [first, second]: [&str; 2]) -> Result<Couple> {
    for (field, id) in [("coupleId", id.as_str()), ("user1Id", first), ("user2Id", second)] {
        check_couple_id(id)
            .map_err(|problem| Error::invalid(format!("`{path}{field}` {problem}.")))?;
    }
    if first == second {
        let message = format!("`{path}user1Id` and `user2Id` must be two different players.");
        return Err(Error::invalid(message));
    }
    Ok(Couple::new(id, [first, second].map(PlayerId::new)))
}
