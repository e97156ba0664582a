//! Scores coming in: by hand, or as a scoreboard.

use axum::{
    Json,
    extract::{Path, Request},
};
use futures::{StreamExt, stream};
use parlor_platform::{
    Code, Context, Error, Result, Unit,
    http::{Body, read_body},
    input::InputTime,
};
use parlor_rules::squares::{Game, LineScore, Report, ReportError, Source};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    StoredGame,
    espn::{self, Fixture, Scoreboard, SkippedGame},
    game_view::{GameStatusName, GameView},
    sentence,
};
use crate::players::Operator;

const GAMES_AT_ONCE: usize = 8;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScoreRequest {
    status: GameStatusName,
    /// Required for a live game.
    #[schema(minimum = 0, maximum = 20)]
    periods_completed: Option<i64>,
    /// Points in each period, not running totals; overtime from the fifth on.
    #[schema(max_items = 20)]
    home: Option<Vec<i64>>,
    /// Points in each period, not running totals; overtime from the fifth on.
    #[schema(max_items = 20)]
    away: Option<Vec<i64>>,
    /// A new start time.
    start_time: Option<InputTime>,
}

impl ScoreRequest {
    fn report(self) -> Result<Report, ReportError> {
        let points = match (self.home, self.away) {
            (None, None) => None,
            (home, away) => {
                Some(LineScore::new(&home.unwrap_or_default(), &away.unwrap_or_default())?)
            }
        };
        let start = self.start_time.map(|time| time.0);
        Report::new(self.status.into(), self.periods_completed, points, start)
    }
}

/// Sets a game's status and score by hand. It overrides the feed for the periods that it completes.
#[utoipa::path(put, path = "/api/admin/games/{id}/score", tag = "Operator", params(("id" = String, Path)),
    request_body = ScoreRequest,
    responses((status = 200, description = "The game", body = GameView),
        (status = 400, description = "`FAILED_PRECONDITION`: the game is cancelled")))]
pub async fn set_score(
    ctx: Context,
    _: Operator,
    Path(id): Path<String>,
    Body(request): Body<ScoreRequest>,
) -> Result<Json<GameView>> {
    let report = request.report().map_err(|error| Error::invalid(format!("{error}.")))?;
    Ok(Json(take_report(&ctx, &id, &report, Source::Operator, None).await?.into()))
}

/// What became of a scoreboard.
#[derive(Serialize, ToSchema)]
pub struct ScoreboardResult {
    /// Its games, as they stand now.
    games: Vec<GameView>,
    /// The games that could not be understood, and changed nothing.
    skipped: Vec<SkippedGame>,
}

/// Creates and updates games from an ESPN NFL scoreboard, under ESPN's ids.
#[utoipa::path(post, path = "/api/admin/scoreboard", tag = "Operator",
    request_body(content = Object, description = "The scoreboard document as ESPN serves it, up to 4 MB"),
    responses((status = 200, description = "The games that were taken and skipped", body = ScoreboardResult)))]
pub async fn post_scoreboard(
    ctx: Context,
    _: Operator,
    request: Request,
) -> Result<Json<ScoreboardResult>> {
    let scoreboard = espn::read(&read_body(request, espn::SIZE_LIMIT).await?)?;
    let games = take_scoreboard(&ctx, &scoreboard, Source::Posted).await?;
    let games = games.into_iter().map(GameView::from).collect();
    Ok(Json(ScoreboardResult { games, skipped: scoreboard.skipped }))
}

/// Clears a game's dispute. It moves no money: use adjustments for that.
#[utoipa::path(post, path = "/api/admin/games/{id}/resolve", tag = "Operator", params(("id" = String, Path)),
    responses((status = 200, description = "The game", body = GameView)))]
pub async fn resolve_dispute(
    ctx: Context,
    _: Operator,
    Path(id): Path<String>,
) -> Result<Json<GameView>> {
    let game = ctx.commit(async |tx| {
        let mut game = StoredGame::load(&tx, &id).await?;
        game.change(tx.now(), Game::resolve);
        tx.put(&game).map(|()| game)
    });
    Ok(Json(game.await?.into()))
}

/// Takes in every game that it can before it reports a failure.
pub(super) async fn take_scoreboard(
    ctx: &Context,
    scoreboard: &Scoreboard,
    source: Source,
) -> Result<Vec<StoredGame>> {
    for SkippedGame { game_id, reason } in &scoreboard.skipped {
        tracing::warn!(?game_id, ?reason, "a game on the scoreboard was skipped");
    }
    let reports: Vec<_> = (scoreboard.games.iter())
        .map(|game| take_report(ctx, &game.id, &game.report, source, Some(game)))
        .collect();
    stream::iter(reports).buffered(GAMES_AT_ONCE).collect::<Vec<_>>().await.into_iter().collect()
}

/// With a `fixture`, the game is created if it is new, and gets the fixture's team names.
async fn take_report(
    ctx: &Context,
    id: &str,
    report: &Report,
    source: Source,
    fixture: Option<&Fixture>,
) -> Result<StoredGame> {
    let taken = ctx.commit(async |tx| {
        let mut stored = match fixture {
            None => StoredGame::load(&tx, id).await?,
            Some(Fixture { home_team, away_team, start, .. }) => {
                let known = tx.load(StoredGame::key_of(id)).await?;
                let new = StoredGame::new(id, home_team, away_team, *start, tx.now());
                // A play-off game is listed before its teams are known.
                let (home_team, away_team) = (home_team.clone(), away_team.clone());
                StoredGame { home_team, away_team, ..known.unwrap_or(new) }
            }
        };
        let (now, was_disputed) = (tx.now(), stored.game.is_disputed());
        let taken = stored.change(now, |game| game.report(report, source, now));
        taken.map_err(|error| Code::FAILED_PRECONDITION.because(sentence(&error)))?;
        tx.put(&stored)?;
        Ok((stored.game.is_disputed() && !was_disputed, stored))
    });
    let (newly_disputed, stored) = taken.await?;
    if newly_disputed {
        ctx.metric("DisputedGames", 1.0, Unit::Count);
    }
    Ok(stored)
}
