//! A match's rating result, on request.

use parlor_core::players::Caller;
use parlor_platform::{
    Context, Result,
    http::{Callable, Data},
};
use parlor_rules::rating::Tier;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    commits::catch_up,
    errors::refusal,
    rules::{MatchError, puzzle::Seat},
    stored::StoredMatch,
    views::BySeat,
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct UpdateEloRequest {
    match_id: String,
}

/// For an unrated match, no change and the ratings at its start. A seat that nobody took is null.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct UpdateEloResult {
    player1_elo_change: i32,
    player2_elo_change: i32,
    new_elos: BySeat<Option<u32>>,
    /// The names of the tiers.
    new_ranks: BySeat<Option<String>>,
}

/// What a finished match did to the ratings, applying that first if nothing has yet.
#[utoipa::path(post, path = "/updateElo", tag = "Sudoku Duo", request_body = Data<UpdateEloRequest>,
    responses((status = 200, description = "The same result every time", body = Callable<UpdateEloResult>),
        (status = 400, description = "`FAILED_PRECONDITION` while the match is not over"),
        (status = 404, description = "`NOT_FOUND`")))]
pub(super) async fn update_elo(
    ctx: Context,
    caller: Caller,
    Data { data }: Data<UpdateEloRequest>,
) -> Result<Callable<UpdateEloResult>> {
    let id = data.match_id.trim();
    let (mut stored, _) =
        ctx.commit(async |tx| StoredMatch::load_as(&tx, id, &caller.uid).await).await?;
    if !stored.duel.status().is_over() {
        return Err(refusal(MatchError::NotOver));
    }
    if stored.duel.pending_settlement().is_some() {
        stored = catch_up(&ctx, id).await?.unwrap_or(stored);
    }

    let duel = &stored.duel;
    let (changes, ratings) = match stored.ratings() {
        Some(both) => (both.map(|rating| rating.change), both.map(|rating| Some(rating.new))),
        None => ([0, 0], Seat::ALL.map(|seat| duel.player(seat).map(|player| player.rating))),
    };
    let result = UpdateEloResult {
        player1_elo_change: changes[0],
        player2_elo_change: changes[1],
        new_elos: ratings.into(),
        new_ranks: ratings.map(|rating| Some(Tier::of(rating?).name().to_owned())).into(),
    };
    Ok(Callable { result })
}
