//! Every player's rating and record follow from their rated matches.

use parlor_platform::{Context, Result, store::Row};
use parlor_rules::{
    PlayerId,
    sudoku::{
        Match,
        elo::{self, Score},
    },
};

use super::{
    finding::{Finding, confirmed, gather, open},
    progress::{Progress, count},
};
use crate::{
    players::{OnlineStats, Profile},
    sudoku::{Played, StoredMatch, partition_of},
};

pub(super) async fn check(
    ctx: &Context,
    rows: &[Row],
    progress: &mut Progress,
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    let profiles: Vec<Profile> = open(rows, &mut findings);
    count(&mut progress.checked.ratings, profiles.len());
    let checks = (profiles.iter())
        .map(|it| confirmed(format!("rating {}", it.uid), move || check_player(ctx, it.clone())));
    gather(checks.collect(), &mut findings).await?;
    Ok(findings)
}

/// A match that is rated during the check changes the profile too, and the check starts again.
async fn check_player(ctx: &Context, mut profile: Profile) -> Result<((), Vec<String>)> {
    loop {
        let earned = replay(ctx, &profile).await?;
        if earned == profile.stats {
            return Ok(((), Vec::new()));
        }
        match ctx.get::<Profile>(Profile::key_of(&profile.uid)).await? {
            None => return Ok(((), Vec::new())),
            Some(newer) if newer.stats != profile.stats => profile = newer,
            Some(_) => {
                let (stated, earned) = (describe(profile.stats), describe(earned));
                return Ok((
                    (),
                    vec![format!("The profile has {stated}, but its matches give {earned}.")],
                ));
            }
        }
    }
}

async fn replay(ctx: &Context, profile: &Profile) -> Result<OnlineStats> {
    let played =
        ctx.query::<Played>(partition_of(&profile.uid)).prefix(Played::PREFIX).all().await?;
    let keys: Vec<_> = played.iter().map(|line| StoredMatch::key_of(&line.match_id)).collect();
    let mut matches: Vec<StoredMatch> = ctx.get_many(keys).await?;
    // The order matters only at the rating floor.
    matches.sort_by_key(|stored| (stored.duel.created_at, stored.duel.ended_at()));

    let mut stats = profile.imported.unwrap_or_default();
    for (change, score) in matches.iter().filter_map(|it| rated_result(&it.duel, &profile.uid)) {
        stats.elo = elo::apply(stats.elo, change);
        let tally = match score {
            Score::Win => &mut stats.wins,
            Score::Draw => &mut stats.draws,
            Score::Loss => &mut stats.losses,
        };
        *tally = tally.saturating_add(1);
        stats.games_played = stats.games_played.saturating_add(1);
    }
    Ok(stats)
}

fn rated_result(duel: &Match, uid: &PlayerId) -> Option<(i32, Score)> {
    let seat = duel.seat_of(uid)?;
    let ratings = duel.ratings().filter(|_| duel.is_rated())?;
    Some((ratings[seat.index()].change, duel.game()?.verdict()?.score(seat)))
}

fn describe(OnlineStats { elo, games_played, wins, losses, draws }: OnlineStats) -> String {
    format!("{elo} after {games_played} games ({wins} won, {losses} lost, {draws} drawn)")
}
