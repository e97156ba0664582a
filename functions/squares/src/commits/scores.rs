//! Taking a report of a game in, from an operator or a scoreboard.

use futures::{StreamExt, TryStreamExt, stream};
use parlor_core::{
    access::{Act, Actor, Reason},
    precondition::Precondition,
};
use parlor_platform::{Code, Context, Result, Time, Unit, store::Tx};

use crate::{
    errors::sentence,
    espn::{Fixture, Scoreboard, SkippedGame},
    rules::{Game, Report, Source},
    stored::StoredGame,
};

const GAMES_AT_ONCE: usize = 8;

/// The operator who sent a report.
#[derive(Clone, Copy)]
pub(crate) struct Reporter<'a> {
    pub operator: &'a Actor,
    pub reason: Option<&'a Reason>,
}

/// What became of a scoreboard.
pub(crate) struct Taken {
    pub games: Vec<StoredGame>,
    /// Whether a game that could not be read has boards waiting for it.
    pub leaves_boards_waiting: bool,
}

/// Takes in every game that it can before it reports a failure.
pub(crate) async fn take_scoreboard(
    ctx: &Context,
    scoreboard: &Scoreboard,
    source: Source,
    by: Option<Reporter<'_>>,
) -> Result<Taken> {
    let reports: Vec<_> =
        scoreboard.games.iter().map(|game| take_fixture(ctx, game, source, by)).collect();
    let games: Vec<_> = stream::iter(reports).buffered(GAMES_AT_ONCE).collect().await;
    let leaves_boards_waiting = report_skipped(ctx, scoreboard, source).await?;
    Ok(Taken { games: games.into_iter().collect::<Result<_>>()?, leaves_boards_waiting })
}

/// Logs what was skipped, and raises the alarm if boards wait for any of it.
async fn report_skipped(ctx: &Context, scoreboard: &Scoreboard, source: Source) -> Result<bool> {
    for SkippedGame { game_id, reason } in &scoreboard.skipped {
        tracing::warn!(?game_id, ?reason, "a game on the scoreboard was skipped");
    }
    if scoreboard.skipped_count > scoreboard.skipped.len() {
        tracing::warn!(in_all = scoreboard.skipped_count, "more games were skipped");
    }

    let reads: Vec<_> = (scoreboard.unread.iter())
        .map(|id| ctx.get::<StoredGame>(StoredGame::key_of(id)))
        .collect();
    let unread: Vec<_> = stream::iter(reads).buffered(GAMES_AT_ONCE).try_collect().await?;
    let game_ids: Vec<_> =
        unread.iter().flatten().filter(|it| it.has_waiting_boards()).map(|it| &it.id).collect();
    if game_ids.is_empty() {
        return Ok(false);
    }
    // ESPN's totals often disagree for a moment, so the feed's alarm waits for several failures.
    // Nothing says that another post will follow, so one is an error, which is an alarm at once.
    ctx.metric("FeedFailures", 1.0, Unit::Count);
    if source == Source::Posted {
        tracing::error!(?game_ids, "games with boards could not be read");
    } else {
        tracing::warn!(?game_ids, "games with boards could not be read");
    }
    Ok(true)
}

/// Creates the game if it is new, and gives it the fixture's team names.
async fn take_fixture(
    ctx: &Context,
    fixture: &Fixture,
    source: Source,
    by: Option<Reporter<'_>>,
) -> Result<StoredGame> {
    let Fixture { id, home_team, away_team, start, report, .. } = fixture;
    ctx.commit(async |tx| {
        let Some(known) = tx.load(StoredGame::key_of(id)).await? else {
            let game = Game::first_reported(report, source, tx.now());
            let new = StoredGame::new(id, home_team, away_team, *start, tx.now());
            return save(&tx, StoredGame { game, ..new }, source, by).await;
        };
        // A play-off game is listed before its teams are known.
        let mut stored =
            StoredGame { home_team: home_team.clone(), away_team: away_team.clone(), ..known };
        apply(&mut stored, report, source, tx.now())?;
        save(&tx, stored, source, by).await
    })
    .await
}

/// Takes a score that an operator has set by hand.
pub(crate) async fn take_score(
    ctx: &Context,
    id: &str,
    report: &Report,
    precondition: &Precondition,
    by: Reporter<'_>,
) -> Result<StoredGame> {
    ctx.commit(async |tx| {
        let mut stored = StoredGame::load(&tx, id).await?;
        apply_score(&mut stored, report, precondition, tx.now())?;
        save(&tx, stored, Source::Operator, Some(by)).await
    })
    .await
}

/// Applies a score that was set by hand, unless the request was made for an older one.
pub(crate) fn apply_score(
    stored: &mut StoredGame,
    report: &Report,
    precondition: &Precondition,
    now: Time,
) -> Result<()> {
    let before = stored.score_tag();
    apply(stored, report, Source::Operator, now)?;
    // A repeat of a request that has landed overwrites nothing.
    if stored.score_tag() != before {
        precondition.check("game", Some(&before))?;
    }
    Ok(())
}

fn apply(stored: &mut StoredGame, report: &Report, source: Source, now: Time) -> Result<()> {
    let taken = stored.change(now, |game| game.report(report, source, now));
    taken.map_err(|error| Code::FAILED_PRECONDITION.because(sentence(&error)))
}

async fn save(
    tx: &Tx,
    stored: StoredGame,
    source: Source,
    by: Option<Reporter<'_>>,
) -> Result<StoredGame> {
    tx.put(&stored)?;
    if let Some(Reporter { operator, reason }) = by {
        let action = if source == Source::Operator { "game.score" } else { "game.scoreboard" };
        let points = stored.game.points().periods().iter();
        let (home, away): (Vec<_>, Vec<_>) = points.map(|it| (it.home, it.away)).unzip();
        let act = Act::new(action, "game", &stored.id).with("status", stored.game.status().name());
        operator.log(tx, act.with("home", home).with("away", away).because(reason)).await?;
    }
    Ok(stored)
}
