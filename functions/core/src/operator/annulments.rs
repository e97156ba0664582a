//! Annulling one match, or all that a clock decided during an outage.

use std::time::Duration;

use axum::{
    Json,
    extract::{Path, State},
};
use chrono::TimeDelta;
use parlor_platform::{
    Context, Error, Result,
    http::{Body, Routes},
    input::InputTime,
    store::{Cursor, Tx},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{ladders::Ladders, moderation::tell};
use crate::{
    access::{Act, Actor, Reason, Why, may},
    area::{Amendment, Ladder, RatedSide},
    players::{Allowed, Profile, RatingAdjustment},
};

const ACTION: &str = "match.annul";
/// Starts the reference of an annulment's adjustments. No operator's can hold a tab.
const BY_ANNULMENT: &str = "\tvoid#";
/// A sweep plays out a clock within a minute, and the index follows it.
const SETTLED_AFTER: TimeDelta = TimeDelta::minutes(2);
/// No page is begun with less time left than this.
const RESERVE: Duration = Duration::from_secs(15);

pub(super) fn routes(ladders: Ladders) -> Routes {
    OpenApiRouter::new()
        .routes(routes!(annul_match))
        .routes(routes!(annul_timeouts))
        .with_state(ladders)
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Annulment {
    match_id: String,
    game: String,
    /// For each player whose record the match had gone into.
    rating_changes: Vec<RatingRestored>,
}

#[derive(Serialize, ToSchema)]
struct RatingRestored {
    #[schema(value_type = String)]
    uid: PlayerId,
    /// What the annulment moved their rating by.
    change: i32,
    /// The rating that it left.
    elo: u32,
}

/// Makes a match of any game count for nothing: its players get back their ratings and records. One
/// that is under way ends with no result.
#[utoipa::path(post, path = "/api/admin/matches/{id}/annul", tag = "Operator",
    params(("id" = String, Path), Why),
    responses((status = 200, description = "What was undone, the same on a repeat", body = Annulment)))]
async fn annul_match(
    State(ladders): State<Ladders>,
    ctx: Context,
    operator: Allowed<may::Moderate>,
    Path(id): Path<String>,
    Why(reason): Why,
) -> Result<Json<Annulment>> {
    annul(&ctx, &ladders, &operator, &id, reason.as_ref()).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
struct AnnulTimeoutsRequest {
    /// The first instant, which is included.
    from: InputTime,
    /// The last instant, which is included.
    until: InputTime,
    /// Every game unless given.
    game: Option<String>,
    /// The `cursor` of the answer before.
    cursor: Option<String>,
    reason: Option<Reason>,
}

#[derive(Serialize, ToSchema)]
struct Annulments {
    /// The matches that this request annulled.
    items: Vec<Annulment>,
    /// Null unless there is more. Then send the same request with it.
    #[schema(required)]
    cursor: Option<String>,
    /// False while there is a `cursor`, or `until` is under two minutes ago, since a clock that ran out may not have been noticed yet. Send the request again then.
    complete: bool,
}

/// Annuls every ranked match that a clock decided between two instants. It is safe to repeat.
#[utoipa::path(post, path = "/api/admin/annulments", tag = "Operator", request_body = AnnulTimeoutsRequest,
    responses((status = 200, description = "What was undone", body = Annulments)))]
async fn annul_timeouts(
    State(ladders): State<Ladders>,
    ctx: Context,
    operator: Allowed<may::Moderate>,
    Body(request): Body<AnnulTimeoutsRequest>,
) -> Result<Json<Annulments>> {
    let span = request.from.0..=request.until.0;
    if span.is_empty() {
        return Err(Error::invalid("`until` must not be before `from`."));
    }
    let only = request.game.as_ref().map(|game| game.trim().to_lowercase());
    only.as_deref().map(|game| ladders.of(game)).transpose()?;
    let is_settled = *span.end() + SETTLED_AFTER <= ctx.now();

    let start = request.cursor.as_deref().map(Cursor::decode).transpose()?;
    let (mut nth, mut place): (usize, Option<String>) = start.unwrap_or_default();
    let mut items = Vec::new();
    while let Some(ladder) = ladders.0.get(nth) {
        if ctx.time_left() < RESERVE {
            let cursor = Some(Cursor((nth, place)).encode());
            return Ok(Json(Annulments { items, cursor, complete: false }));
        }
        let page = ladder.ended_on_time(&ctx, &span, place.as_deref()).await?;
        for (game, id) in &page.items {
            if only.as_ref().is_none_or(|only| only == game) {
                items.push(annul(&ctx, &ladders, &operator, id, request.reason.as_ref()).await?);
            }
        }
        place = page.cursor;
        nth += usize::from(place.is_none());
    }
    Ok(Json(Annulments { items, cursor: None, complete: is_settled }))
}

async fn annul(
    ctx: &Context,
    ladders: &Ladders,
    operator: &Actor,
    id: &str,
    reason: Option<&Reason>,
) -> Result<Annulment> {
    let annulled = ctx.commit(async |tx| {
        let found = ladders.load(&tx, id).await?;
        let (ladder, rated) = found.ok_or_else(|| Error::not_found("There is no such match."))?;
        let mut acts =
            vec![Act::new(ACTION, "match", id).because(reason).with("game", &rated.game)];
        let mut rating_changes = Vec::new();
        for side in &rated.sides {
            if !rated.is_annulled {
                restore(&tx, ladder, &rated.game, id, side).await?;
            }
            let key = RatingAdjustment::key_of(&side.uid, &rated.game, &reference_of(id));
            if let Some(RatingAdjustment { uid, applied, elo, .. }) = tx.load(key).await? {
                let act = Act::on_player(ACTION, &uid).because(reason).with("game", &rated.game);
                acts.push(act.with("matchId", id).with("amount", applied));
                rating_changes.push(RatingRestored { uid, change: applied, elo });
            }
        }
        if !rated.is_annulled {
            ladder.annul(&tx, id).await?;
        }
        operator.log_together(&tx, acts).await?;
        Ok(Annulment { match_id: id.to_owned(), game: rated.game, rating_changes })
    });
    let annulment = annulled.await?;
    for RatingRestored { uid, .. } in &annulment.rating_changes {
        tell(ctx, uid).await;
    }
    Ok(annulment)
}

/// Takes the match off one player's record. Points that were given back for it are not given twice.
async fn restore(
    tx: &Tx,
    ladder: &dyn Ladder,
    game: &str,
    id: &str,
    side: &RatedSide,
) -> Result<()> {
    let (profile, given_back) = futures::try_join!(
        tx.load::<Profile>(Profile::key_of(&side.uid)),
        tx.load::<RatingAdjustment>(RatingAdjustment::key_of(&side.uid, game, id))
    )?;
    if profile.is_none() {
        return Ok(());
    }
    let points = -side.change - given_back.map_or(0, |it| it.applied);
    let amendment = Amendment {
        uid: side.uid.clone(),
        game: game.to_owned(),
        reference: reference_of(id),
        amount: points,
        points,
        annulled: Some(side.score),
    };
    ladder.amend(tx, &amendment).await
}

fn reference_of(match_id: &str) -> String {
    format!("{BY_ANNULMENT}{match_id}")
}
