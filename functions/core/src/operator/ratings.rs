//! Correcting a player's rating, in any game.

use axum::{
    Json,
    extract::{Path, State},
};
use chrono::{DateTime, Utc};
use parlor_platform::{
    Code, Context, Error, Result,
    http::{Body, Routes},
    input::Bounded,
    store::Tx,
};
use parlor_rules::{PlayerId, rating::FLOOR};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{ladders::Ladders, moderation::tell};
use crate::{
    access::{Act, Reason, checked_reference, may},
    area::{Amendment, RatedMatch},
    players::{Allowed, PROFILE_GAME, Profile, RatingAdjustment},
};

type RatingPoints = Bounded<i32, -5000, 5000>;

pub(super) fn routes(ladders: Ladders) -> Routes {
    OpenApiRouter::new().routes(routes!(adjust_rating)).with_state(ladders)
}

#[derive(Deserialize, ToSchema)]
struct AdjustRatingRequest {
    /// Positive to give points, negative to take them, and not 0. Without it, what the match in `reference` did is undone.
    #[schema(inline)]
    amount: Option<RatingPoints>,
    /// The operator's own name for this adjustment, such as the id of the match that it makes up for.
    #[schema(min_length = 1, max_length = 200)]
    reference: String,
    /// Whose rating to move. Unless given, the game of the match in `reference`, or else `sudoku`.
    game: Option<String>,
    reason: Option<Reason>,
}

#[derive(Serialize, ToSchema)]
struct RatingAdjustmentView {
    game: String,
    reference: String,
    amount: i32,
    /// Less than `amount` if the rating meets its floor of 100, or met it in the match that is given back.
    applied: i32,
    /// The rating that it left.
    elo: u32,
    timestamp: DateTime<Utc>,
}

/// Moves a player's rating in one game. A reference applies to that rating once.
#[utoipa::path(post, path = "/api/admin/users/{uid}/rating-adjustments", tag = "Operator",
    params(("uid" = String, Path)), request_body = AdjustRatingRequest,
    responses((status = 200, description = "The adjustment, the same on a repeat", body = RatingAdjustmentView),
        (status = 409, description = "`ALREADY_EXISTS`: the reference was used for another amount, or is a match that is annulled")))]
async fn adjust_rating(
    State(ladders): State<Ladders>,
    ctx: Context,
    operator: Allowed<may::Moderate>,
    Path(uid): Path<String>,
    Body(request): Body<AdjustRatingRequest>,
) -> Result<Json<RatingAdjustmentView>> {
    let uid = PlayerId::new(uid);
    let reference = checked_reference(&request.reference)?;
    let adjusted = ctx.commit(async |tx| {
        let (_, found) =
            futures::try_join!(Profile::load(&tx, &uid), ladders.load(&tx, reference))?;
        let named = found.map(|(_, named)| named);
        let amendment = request.amendment(&uid, reference, named.as_ref())?;
        let made = amend_once(&tx, &ladders, &amendment, named.as_ref()).await?;
        let act = Act::on_player("player.adjust_rating", &uid)
            .because(request.reason.as_ref())
            .with("game", &amendment.game)
            .with("amount", amendment.amount)
            .with("reference", reference);
        operator.log(&tx, act).await.map(|()| (amendment.game, made))
    });
    let (game, RatingAdjustment { reference, amount, applied, elo, at, .. }) = adjusted.await?;
    tell(&ctx, &uid).await;
    Ok(Json(RatingAdjustmentView { game, reference, amount, applied, elo, timestamp: at }))
}

impl AdjustRatingRequest {
    /// `named` is the match whose id is the reference, if there is one.
    fn amendment(
        &self,
        uid: &PlayerId,
        reference: &str,
        named: Option<&RatedMatch>,
    ) -> Result<Amendment> {
        let asked = self.game.as_ref().map(|game| game.trim().to_lowercase());
        let game = match (asked, named.map(|it| &it.game)) {
            (Some(asked), Some(played)) if asked != *played => {
                return Err(Error::invalid(format!(
                    "`reference` is a match of {played}, so `game` must be that, or left out."
                )));
            }
            (Some(game), _) => game,
            (None, played) => played.map_or(PROFILE_GAME, String::as_str).to_owned(),
        };
        let side = named.and_then(|it| it.sides.iter().find(|side| side.uid == *uid));
        let amount = match (self.amount.map(RatingPoints::get), side) {
            (Some(0), _) => return Err(Error::invalid("`amount` must not be 0.")),
            (Some(amount), _) => amount,
            (None, Some(side)) if side.change != 0 => -side.change,
            (None, _) => {
                return Err(Error::invalid(
                    "`amount` is needed, unless `reference` is a match that moved this player's rating.",
                ));
            }
        };
        // The floor kept part of the loss from happening, so that part cannot be given back.
        let lost_at_floor = side.filter(|side| side.after == FLOOR).map(|side| -side.change);
        Ok(Amendment {
            uid: uid.clone(),
            game,
            reference: reference.to_owned(),
            amount,
            points: lost_at_floor.map_or(amount, |lost| amount.min(lost)),
            annulled: None,
        })
    }
}

async fn amend_once(
    tx: &Tx,
    ladders: &Ladders,
    amendment: &Amendment,
    named: Option<&RatedMatch>,
) -> Result<RatingAdjustment> {
    let Amendment { uid, game, reference, .. } = amendment;
    let ladder = ladders.of(game)?;
    let key = RatingAdjustment::key_of(uid, game, reference);
    match tx.load::<RatingAdjustment>(key.clone()).await? {
        Some(made) if made.amount == amendment.amount => Ok(made),
        Some(RatingAdjustment { amount, .. }) => Err(Code::ALREADY_EXISTS.because(format!(
            "`reference` was already used for this player, with `amount` {amount}."
        ))),
        None if named.is_some_and(|it| it.is_annulled) => Err(Code::ALREADY_EXISTS
            .because("`reference` is a match that was annulled, which undid all that it did.")),
        None => {
            ladder.amend(tx, amendment).await?;
            tx.load(key).await?.ok_or_else(|| Error::internal("an amendment left no adjustment"))
        }
    }
}
