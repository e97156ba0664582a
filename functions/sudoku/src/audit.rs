//! Every player's rating and record follow from their rated matches, and from adjustments.

use parlor_core::{
    area::{Check, Step, confirmed, gather},
    players::{OnlineStats, Profile, RatingAdjustment},
};
use parlor_platform::{
    Context, Result,
    store::{Page, Paging, Row},
};
use parlor_rules::{PlayerId, rating::Score};
use serde::{Deserialize, Serialize};

use super::{
    stored::{Played, StoredMatch},
    switch::SWITCH,
};
use crate::rules::Match;

pub(crate) const CHECKS: &[Check] = &[Check {
    table: parlor_core::tables::PLAYERS,
    items_per_unit: 1,
    counts: &["ratings"],
    run: |ctx, rows, step| Box::pin(check(ctx, rows, step)),
}];

/// A player whose matches take more than one step. It is short until it is begun, since the cursor
/// may have to hold many.
#[derive(Clone, Serialize, Deserialize)]
struct Waiting(PlayerId, Option<Replay>);

/// A player's matches, played through from the oldest.
#[derive(Clone, Serialize, Deserialize)]
struct Replay {
    /// What the profile said when the replay began.
    stated: OnlineStats,
    earned: OnlineStats,
    cursor: Option<String>,
}

async fn check(ctx: &Context, rows: &[Row], step: &mut Step) -> Result<()> {
    let profiles: Vec<Profile> = step.open(rows);
    step.count("ratings", profiles.len());
    let mut waiting: Vec<Waiting> = step.take_left_over()?;
    let new = profiles.iter().map(|it| Waiting(it.uid.clone(), Some(Replay::of(it))));
    let now: Vec<_> = waiting.pop().into_iter().chain(new).collect();

    let size = step.size;
    let checks = now
        .iter()
        .map(|it| confirmed(format!("rating {}", it.0), move || go_on(ctx, it.clone(), size)));
    let unfinished = gather(checks.collect(), &mut step.findings).await?;
    // Only the last is taken up next, so only its replay is worth its room in the cursor.
    waiting.extend(unfinished.into_iter().flatten());
    waiting.iter_mut().rev().skip(1).for_each(|it| it.1 = None);
    step.leave(&waiting);
    Ok(())
}

/// Replays the player's next matches. Returns the player if there is more to do.
async fn go_on(
    ctx: &Context,
    Waiting(uid, replay): Waiting,
    size: u16,
) -> Result<(Option<Waiting>, Vec<String>)> {
    let profile = async || ctx.get::<Profile>(Profile::key_of(&uid)).await;
    let mut replay = match replay {
        Some(replay) => replay,
        None => match profile().await? {
            Some(profile) => Replay::of(&profile),
            None => return Ok((None, Vec::new())),
        },
    };
    replay.add_page(ctx, &uid, size).await?;
    if replay.cursor.is_some() {
        return Ok((Some(Waiting(uid, Some(replay))), Vec::new()));
    }
    if replay.earned == replay.stated {
        return Ok((None, Vec::new()));
    }
    Ok(match profile().await?.filter(|profile| profile.stats != replay.earned) {
        None => (None, Vec::new()),
        // A match that is rated during the replay changes the profile too, so it starts again.
        Some(newer) if newer.stats != replay.stated => (Some(Waiting(uid, None)), Vec::new()),
        Some(_) => {
            let (stated, earned) = (replay.stated, replay.earned);
            (None, vec![format!("The profile has {stated}, but its matches give {earned}.")])
        }
    })
}

impl Replay {
    fn of(profile: &Profile) -> Self {
        Self { stated: profile.stats, earned: profile.imported.unwrap_or_default(), cursor: None }
    }

    async fn add_page(&mut self, ctx: &Context, uid: &PlayerId, size: u16) -> Result<()> {
        let paging = Paging { limit: Some(size.into()), cursor: self.cursor.take() };
        let (Page { items, cursor }, adjustments) = futures::try_join!(
            Played::of_player(ctx, uid).page(&paging),
            RatingAdjustment::of_player(ctx, uid, SWITCH.id).all()
        )?;
        let keys: Vec<_> = items.iter().map(|line| StoredMatch::key_of(&line.match_id)).collect();
        let mut matches: Vec<StoredMatch> = ctx.get_many(keys).await?;
        // The order matters only at the rating floor.
        matches.sort_by_key(|stored| (stored.duel.created_at, stored.duel.ended_at()));
        for (change, score) in matches.iter().filter_map(|it| rated_result(&it.duel, uid)) {
            self.adjust(&adjustments);
            self.earned.add_game(score, change);
        }
        if cursor.is_none() {
            self.adjust(&adjustments);
            // Last, since an adjustment's place counts the annulled games too.
            for score in adjustments.iter().filter_map(|it| it.annulled) {
                self.earned.remove_game(score);
            }
        }
        self.cursor = cursor;
        Ok(())
    }

    /// Applies the adjustments that were made between the last game so far and the next.
    fn adjust(&mut self, adjustments: &[RatingAdjustment]) {
        let here = adjustments.iter().filter(|it| it.after_games == self.earned.games_played);
        let change = here.fold(0, |sum: i32, it| sum.saturating_add(it.applied));
        self.earned.elo = self.earned.elo.saturating_add_signed(change);
    }
}

fn rated_result(duel: &Match, uid: &PlayerId) -> Option<(i32, Score)> {
    let seat = duel.seat_of(uid)?;
    let ratings = duel.ratings().filter(|_| duel.is_rated())?;
    Some((ratings[seat.index()].change, duel.game()?.verdict()?.score(seat)))
}
