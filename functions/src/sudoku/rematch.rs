//! Playing the same opponent again.

use axum::Json;
use axum::extract::Path;
use futures::try_join;
use parlor_platform::store::Tx;
use parlor_platform::{Code, Context, Result};
use parlor_rules::puzzle::{Puzzle, Seat};
use parlor_rules::sudoku::{Kind, Match, MatchError, Player, bot};
use serde::Serialize;
use utoipa::ToSchema;

use super::entrant::seated;
use super::practice::{self, PracticeRequest};
use super::refusals::refusal;
use super::stored::StoredMatch;
use super::{settle, wire};
use crate::players::{self, Caller, Profile};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RematchResult {
    /// Null until both players have asked.
    #[schema(required)]
    match_id: Option<String>,
}

/// Asks to play the opponent of a finished match again, unrated. A bot accepts at once.
#[utoipa::path(post, path = "/api/sudoku/matches/{id}/rematch", tag = "Sudoku Duo", params(("id" = String, Path)),
    responses((status = 200, description = "The new match, once there is one", body = RematchResult),
        (status = 400, description = "`FAILED_PRECONDITION` before the end, or if the opponent has left")))]
pub async fn ask_rematch(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<RematchResult>> {
    let stored = ctx.commit(async |tx| ask(&tx, &caller, &id).await).await?;
    wire::push_views(&ctx, &stored).await;
    Ok(Json(RematchResult { match_id: stored.rematch_id }))
}

async fn ask(tx: &Tx, caller: &Caller, id: &str) -> Result<StoredMatch> {
    let (profile, (mut stored, seat)) =
        try_join!(players::require(tx, caller), StoredMatch::load_as(tx, id, &caller.uid))?;
    if stored.rematch_id.is_some() {
        return Ok(stored);
    }
    let agreed = stored.duel.ask_rematch(seat, tx.now()).map_err(refusal)?;
    let opponent = opponent_today(tx, &stored.duel, seat).await?;
    // Saved first, since a new practice match begins by looking at the last one.
    settle::learn(tx, &mut stored.duel).await?;
    tx.put(&stored)?;
    if agreed {
        stored.rematch_id = Some(start(tx, &stored.duel, &profile, seat, opponent).await?.id);
        tx.put(&stored)?;
    }
    Ok(stored)
}

/// A bot is as it was. A human has today's name and rating, and must still exist.
async fn opponent_today(tx: &Tx, duel: &Match, seat: Seat) -> Result<Player> {
    let then = duel.player(seat.other()).ok_or_else(|| refusal(MatchError::NotStarted))?;
    let Some(uid) = &then.id else { return Ok(then.clone()) };
    let profile = tx.load::<Profile>(Profile::key_of(uid)).await?;
    let gone = || Code::FAILED_PRECONDITION.because("Your opponent has deleted their account.");
    profile.as_ref().map(seated).ok_or_else(gone)
}

async fn start(
    tx: &Tx,
    last: &Match,
    caller: &Profile,
    seat: Seat,
    opponent: Player,
) -> Result<StoredMatch> {
    let (id, difficulty) = (tx.ctx().new_id(), last.difficulty);
    if last.kind == Kind::Practice {
        let again = PracticeRequest { difficulty, personality: None };
        return practice::begin(tx, caller, &again, &id, Some(&opponent.name)).await;
    }
    let mut rng = tx.ctx().rng();
    let puzzle = Puzzle::generate(difficulty, &mut rng);
    let plan = if opponent.is_bot() {
        bot::ranked_at(opponent.rating, &puzzle, difficulty, Seat::Two, &mut rng).plan
    } else {
        Vec::new()
    };
    let players = match seat {
        Seat::One => [seated(caller), opponent],
        Seat::Two => [opponent, seated(caller)],
    };
    let duel = Match::start(Kind::Rematch, difficulty, puzzle, players, tx.now());
    StoredMatch::new(&id, duel.with_plan(plan)).create(tx)
}
