//! Playing the same opponent again.

use axum::{Json, extract::Path};
use futures::try_join;
use parlor_core::{
    invite::Lobby,
    people::Blocks,
    players::{self, Caller, Profile},
};
use parlor_platform::{Code, Context, Result, store::Tx};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    commits::{begin_practice, create_match, learn, note_offer, seated, withdraw_offer},
    errors::refusal,
    rules::{
        Kind, Match, MatchError, Player, bot,
        puzzle::{Puzzle, Seat},
    },
    stored::StoredMatch,
    switch::SWITCH,
    views::push_offer,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct RematchResult {
    /// Null until both players have asked.
    #[schema(required)]
    match_id: Option<String>,
}

/// Asks to play the opponent of a finished match again, unrated. A bot accepts at once.
///
/// An offer can be made until the match's `rematchUntil`, and accepted for as long as it stands. It
/// lapses after five minutes, or when its maker starts anything else.
#[utoipa::path(post, path = "/api/sudoku/matches/{id}/rematch", tag = "Sudoku Duo", params(("id" = String, Path)),
    responses((status = 200, description = "The new match, once there is one", body = RematchResult),
        (status = 400, description = "`BLOCKED`. `FAILED_PRECONDITION` before the end, after `rematchUntil`, or if the opponent has left")))]
pub(super) async fn ask_rematch(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<RematchResult>> {
    let match_id = ctx.commit(async |tx| {
        let (profile, (mut stored, seat)) =
            try_join!(players::require(&tx, &caller), StoredMatch::load_as(&tx, &id, &caller.uid))?;
        let version = stored.duel.version;
        if stored.rematch_id.is_none() {
            ask(&tx, &profile, &mut stored, seat).await?;
        }
        push_offer(&tx, stored.duel.version != version, &stored, &caller.uid);
        Ok(stored.rematch_id)
    });
    Ok(Json(RematchResult { match_id: match_id.await? }))
}

/// Takes back the caller's offer of a rematch. It is safe to repeat.
#[utoipa::path(delete, path = "/api/sudoku/matches/{id}/rematch", tag = "Sudoku Duo", params(("id" = String, Path)),
    responses((status = 200, description = "No match, unless the offer was accepted first", body = RematchResult)))]
pub(super) async fn withdraw_rematch(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<RematchResult>> {
    let match_id = ctx.commit(async |tx| {
        let (mut stored, _) = StoredMatch::load_as(&tx, &id, &caller.uid).await?;
        withdraw_offer(&tx, &mut stored, &caller.uid)?;
        Ok(stored.rematch_id)
    });
    Ok(Json(RematchResult { match_id: match_id.await? }))
}

async fn ask(tx: &Tx, profile: &Profile, stored: &mut StoredMatch, seat: Seat) -> Result<()> {
    profile.require_unsuspended(tx.now())?;
    SWITCH.require_on(tx.ctx())?;
    heed_blocks(tx, profile, stored, seat).await?;
    if stored.duel.is_too_late_for_rematch(tx.now()) {
        return Err(Code::FAILED_PRECONDITION
            .because("This match ended too long ago for a rematch. Start a new one."));
    }
    let agreed = stored.duel.ask_rematch(seat, tx.now()).map_err(refusal)?;
    let opponent = opponent_today(tx, stored, seat).await?;
    // Saved first, since a new practice match begins by looking at the last one.
    learn(tx, stored).await?;
    tx.put(stored)?;
    if agreed {
        stored.rematch_id = Some(start(tx, &stored.duel, profile, seat, opponent).await?.id);
        tx.put(stored)
    } else {
        note_offer(tx, &profile.uid, &stored.id).await
    }
}

/// A player who is blocked may offer as ever, but cannot accept what was offered before the block.
async fn heed_blocks(
    tx: &Tx,
    caller: &Profile,
    stored: &mut StoredMatch,
    seat: Seat,
) -> Result<()> {
    let people = stored.people();
    let [one, other] = &people[..] else { return Ok(()) };
    let blocks = Blocks::load(tx, &people).await?;
    blocks.require_none_by(&caller.uid, &people)?;
    if blocks.separate(one, other) {
        stored.duel.withdraw_rematch(seat.other(), tx.now());
    }
    Ok(())
}

/// A bot is as it was. A human has today's name and rating, and must still be able to play.
async fn opponent_today(tx: &Tx, stored: &StoredMatch, seat: Seat) -> Result<Player> {
    let then = stored.duel.player(seat.other()).ok_or_else(|| refusal(MatchError::NotStarted))?;
    let Some(uid) = &then.id else { return Ok(then.clone()) };
    let profile = tx.load::<Profile>(Profile::key_of(uid)).await?;
    let gone = || Code::FAILED_PRECONDITION.because("Your opponent has deleted their account.");
    let was_deleted = stored.was_deleted(tx.ctx(), seat.other()).await?;
    let profile = profile.filter(|_| !was_deleted).ok_or_else(gone)?;
    match profile.suspension_at(tx.now()) {
        Some(_) => Err(Code::FAILED_PRECONDITION.because("Your opponent cannot play just now.")),
        None => Ok(seated(&profile)),
    }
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
        return begin_practice(tx, caller, difficulty, None, &id, Some(&opponent.name)).await;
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
    create_match(tx, StoredMatch::new(&id, duel.with_plan(plan))).await
}
