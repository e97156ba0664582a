//! Playing the same people again.

use std::collections::HashMap;

use axum::Json;
use parlor_core::{
    people::Blocks,
    players::{self, Caller, Profile},
};
use parlor_platform::{Code, Context, Result, store::Tx};
use parlor_rules::play::Seat;

use super::{path::MatchPath, queue::PlayMatchId};
use crate::{
    commits::{LoadedMatch, create_match, require_room, seated},
    stored::StoredMatch,
};

/// Asks for an unrated match of the same players, which starts once all have asked who were there
/// to the end. A bot takes the seat of any other who has not.
///
/// An offer can be made until the match's `rematchUntil`, and accepted for as long as it stands. It
/// lapses after five minutes, or in a slow match after as long as a turn.
#[utoipa::path(post, path = "/api/play/{game}/matches/{id}/rematch", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)),
    responses((status = 200, description = "The new match, once there is one", body = PlayMatchId),
        (status = 400, description = "`TOO_MANY_MATCHES`, `BLOCKED`. `FAILED_PRECONDITION` before the end, after `rematchUntil`, or if an opponent cannot play")))]
pub(super) async fn ask_play_rematch(
    ctx: Context,
    caller: Caller,
    MatchPath(game, id): MatchPath,
) -> Result<Json<PlayMatchId>> {
    let asked = ctx.commit(async |tx| {
        let (profile, (mut loaded, seat)) = futures::try_join!(
            players::require(&tx, &caller),
            LoadedMatch::by(&tx, game, &id, &caller.uid)
        )?;
        if loaded.stored.rematch_id.is_none() {
            profile.require_unsuspended(tx.now())?;
            game.switch().require_on(&ctx)?;
            if heed_blocks(&tx, seat, &mut loaded.stored).await? {
                offer(&tx, &mut loaded, seat).await?;
            }
        }
        loaded.save(&tx).await
    });
    Ok(Json(PlayMatchId { match_id: asked.await?.rematch_of(&caller.uid) }))
}

/// Takes back the caller's offer of a rematch. It is safe to repeat.
#[utoipa::path(delete, path = "/api/play/{game}/matches/{id}/rematch", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)),
    responses((status = 200, description = "No match, unless the offer was accepted first", body = PlayMatchId)))]
pub(super) async fn withdraw_play_rematch(
    ctx: Context,
    caller: Caller,
    MatchPath(game, id): MatchPath,
) -> Result<Json<PlayMatchId>> {
    let withdrawn = ctx.commit(async |tx| {
        let (mut loaded, seat) = LoadedMatch::by(&tx, game, &id, &caller.uid).await?;
        if loaded.stored.rematch_id.is_none() {
            loaded.stored.withdraw_rematch(seat);
        }
        loaded.save(&tx).await
    });
    Ok(Json(PlayMatchId { match_id: withdrawn.await?.rematch_of(&caller.uid) }))
}

/// Returns whether the caller's offer is to be taken.
///
/// A player who is blocked may offer as ever. What their blocker offered before is withdrawn, so
/// the rematch waits for someone who will not ask. But one whom the match went on without must not
/// hold up the others like that, and is passed over.
async fn heed_blocks(tx: &Tx, own: Seat, stored: &mut StoredMatch) -> Result<bool> {
    let mut party: Vec<_> = stored.humans().map(|(seat, uid)| (seat, uid.clone())).collect();
    party.retain(|&(seat, _)| seat == own || stored.rematch_party().any(|other| other == seat));
    if party.len() < 2 {
        return Ok(true);
    }
    let everyone: Vec<_> = party.iter().map(|(_, uid)| uid.clone()).collect();
    let blocks = Blocks::load(tx, &everyone).await?;
    let is_apart = |uid| everyone.iter().any(|other| blocks.separate(uid, other));
    let (passed_over, party): (Vec<_>, Vec<_>) =
        party.iter().partition(|(seat, uid)| stored.went_on_without(*seat) && is_apart(uid));
    let people: Vec<_> = party.iter().map(|(_, uid)| uid.clone()).collect();
    if let Some(caller) = stored.players[own].uid() {
        blocks.require_none_by(caller, &people)?;
    }
    let blockers = party.iter().filter(|(_, uid)| blocks.has_blocked_any(uid, &people));
    for (seat, _) in blockers.chain(&passed_over) {
        stored.withdraw_rematch(*seat);
    }
    Ok(passed_over.iter().all(|(seat, _)| *seat != own))
}

async fn offer(tx: &Tx, loaded: &mut LoadedMatch, seat: Seat) -> Result<()> {
    if loaded.stored.is_too_late_for_rematch(tx.now()) {
        return Err(Code::FAILED_PRECONDITION
            .because("This match ended too long ago for a rematch. Start a new one."));
    }
    let is_agreed = loaded.stored.offer_rematch(seat, tx.now()).map_err(|it| loaded.refusal(it))?;
    let profiles = profiles_today(tx, &loaded.stored).await?;
    if !is_agreed {
        return Ok(());
    }
    let (ctx, rules, mut today) = (tx.ctx(), &loaded.game.rules, HashMap::new());
    for (seat, profile) in profiles {
        let (player, ()) = futures::try_join!(
            seated(ctx, &profile, rules.id),
            require_room(tx, &profile.uid, rules.id)
        )?;
        today.insert(seat, player);
    }
    let next = loaded.stored.rematch(
        rules,
        |seat| today.get(&seat).cloned(),
        seat,
        &mut ctx.rng(),
        tx.now(),
    );
    let next = StoredMatch::new(&ctx.new_id(), next.map_err(|it| loaded.refusal(it))?);
    loaded.stored.rematch_id = Some(create_match(tx, loaded.game, next).await?.id);
    Ok(())
}

/// The profile of everyone who would play again, all of whom must still be able to.
async fn profiles_today(tx: &Tx, stored: &StoredMatch) -> Result<Vec<(Seat, Profile)>> {
    let cannot_play =
        || Code::FAILED_PRECONDITION.because("An opponent cannot play again just now.");
    let seats: Vec<_> = stored.rematch_party().collect();
    let keys = seats.iter().map(|&seat| stored.players[seat].uid().map(Profile::key_of));
    let keys = keys.collect::<Option<_>>().ok_or_else(cannot_play)?;
    let found = tx.load_many::<Profile>(keys).await?;
    let can_play = |profile: &Profile| profile.suspension_at(tx.now()).is_none();
    let profiles =
        found.into_iter().map(|profile| profile.filter(can_play)).collect::<Option<Vec<_>>>();
    Ok(seats.into_iter().zip(profiles.ok_or_else(cannot_play)?).collect())
}
