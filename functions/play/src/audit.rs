//! Every rating is what its last link left, which is a rated match or an adjustment. Every such
//! match left what the link before it did, and its own result. So no check reads a history. A log is
//! checked in the same way: a match and each of its pages need the page before.

use parlor_core::{
    area::{Check, Step, confirmed, gather},
    players::{OnlineStats, Profile, RatingAdjustment},
    tables,
};
use parlor_platform::{Context, Result, store::Row};
use parlor_rules::{PlayerId, play::Seat};

use super::stored::{Link, PerGame, Rating, StoredMatch, StoredPage};

pub(crate) const CHECKS: &[Check] = &[Check {
    table: tables::PLAY,
    items_per_unit: 1,
    counts: &["playRatings", "playMatches"],
    run: |ctx, rows, step| Box::pin(check(ctx, rows, step)),
}];

async fn check(ctx: &Context, rows: &[Row], step: &mut Step) -> Result<()> {
    let (ratings, matches): (Vec<Rating>, Vec<StoredMatch>) = (step.open(rows), step.open(rows));
    step.count("playRatings", ratings.len());
    step.count("playMatches", matches.len());

    let pages: Vec<StoredPage> = step.open(rows);
    let ends = matches.iter().map(|stored| (&stored.id, stored.log.paged));
    let ends = ends.chain(pages.iter().map(|it| (&it.match_id, it.page.run.after())));
    let checks = ends
        .filter(|&(_, end)| end > 0)
        .map(|(id, end)| confirmed(format!("match {id}"), move || check_page(ctx, id, end)));
    gather(checks.collect(), &mut step.findings).await?;

    let checks = ratings.iter().map(|Rating { uid, game, .. }| {
        confirmed(format!("rating {uid} in {game}"), move || check_rating(ctx, uid, game))
    });
    gather(checks.collect(), &mut step.findings).await?;
    let is_owed = |it: &StoredMatch| it.is_ranked && it.verdict.is_some() && it.unrated.is_none();
    let rated = matches.iter().filter(|it| is_owed(it) || !it.ratings.is_empty());
    let checks = rated.flat_map(|stored| {
        stored.humans().map(move |(seat, uid)| {
            confirmed(format!("rating {uid} in {}", stored.game), move || {
                check_step(ctx, stored, seat, uid)
            })
        })
    });
    gather(checks.collect(), &mut step.findings).await.map(drop)
}

async fn check_page(ctx: &Context, id: &str, end: usize) -> Result<((), Vec<String>)> {
    let is_missing = ctx.get::<StoredPage>(StoredPage::key_of(id, end)).await?.is_none();
    let problem = format!("The page of its log that ends with entry {end} is missing.");
    Ok(((), is_missing.then_some(problem).into_iter().collect()))
}

async fn check_rating(ctx: &Context, uid: &PlayerId, game: &str) -> Result<((), Vec<String>)> {
    let Some(Rating { stats, last_link, .. }) = ctx.get(Rating::key_of(uid, game)).await? else {
        return Ok(((), Vec::new()));
    };
    let is_right = left_by(ctx, uid, game, Some(last_link.clone())).await? == Some(stats);
    let problem = format!("It is {stats}, which is not what {last_link} left.");
    Ok(((), (!is_right).then_some(problem).into_iter().collect()))
}

async fn check_step(
    ctx: &Context,
    stored: &StoredMatch,
    seat: Seat,
    uid: &PlayerId,
) -> Result<((), Vec<String>)> {
    let (id, step) = (&stored.id, stored.ratings.get(seat));
    let previous = step.and_then(|step| step.previous.clone());
    let mut earned = left_by(ctx, uid, &stored.game, previous).await?;
    if let Some(((stats, step), verdict)) = earned.as_mut().zip(step).zip(stored.verdict.as_ref()) {
        stats.add_game(verdict.score(seat), step.change);
    }
    let problem = match step.and_then(|step| step.after) {
        None if step.is_some() && !stored.takes_part(seat) => {
            return Ok(((), Vec::new()));
        }
        None => format!("Match {id} was not rated."),
        Some(after) if Some(after) != earned => {
            format!("Match {id} left {after}, which does not follow from the one before.")
        }
        Some(after) if !has_had(ctx, uid, &stored.game, after.games_played).await? => {
            format!("It leaves out match {id}.")
        }
        Some(_) => return Ok(((), Vec::new())),
    };
    // A deletion takes the chain apart.
    let is_present = ctx.get::<Profile>(Profile::key_of(uid)).await?.is_some();
    Ok(((), is_present.then_some(problem).into_iter().collect()))
}

/// Whether the player's rating has counted this many games, some of which may be annulled by now.
async fn has_had(ctx: &Context, uid: &PlayerId, game: &str, games: u32) -> Result<bool> {
    let Some(Rating { stats, .. }) = ctx.get(Rating::key_of(uid, game)).await? else {
        return Ok(false);
    };
    if stats.games_played >= games {
        return Ok(true);
    }
    let adjustments = RatingAdjustment::of_player(ctx, uid, game).all().await?;
    Ok(stats.games_played + RatingAdjustment::count_annulled(&adjustments) >= games)
}

/// The record that a chain leaves, up to `link`. `None` if a link is missing, or it goes in a circle.
async fn left_by(
    ctx: &Context,
    uid: &PlayerId,
    game: &str,
    mut link: Option<String>,
) -> Result<Option<OnlineStats>> {
    let mut adjustments: Vec<RatingAdjustment> = Vec::new();
    let start = loop {
        match link.as_deref().map(Link::read) {
            None => break Some(OnlineStats::default()),
            Some(Link::Match(id)) => {
                let found = ctx.get::<StoredMatch>(StoredMatch::key_of(id)).await?;
                break found.and_then(|stored| stored.ratings.get(stored.seat_of(uid)?)?.after);
            }
            Some(Link::Adjustment(reference)) => {
                let found = ctx.get(RatingAdjustment::key_of(uid, game, reference)).await?;
                let Some(made) = found.filter(|made| !adjustments.contains(made)) else {
                    break None;
                };
                link.clone_from(&made.previous);
                adjustments.push(made);
            }
        }
    };
    Ok(start.map(|mut stats| {
        adjustments.iter().rev().for_each(|made| made.apply_to(&mut stats));
        stats
    }))
}
