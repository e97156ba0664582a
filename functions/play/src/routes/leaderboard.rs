//! A game's leaderboard, and the caller's place on it.

use axum::Json;
use parlor_core::{
    leaderboard::Reader,
    players::{
        self, ExistingCaller,
        leaderboard::{LeaderboardEntry, NEIGHBOURS_A_SIDE, OwnRank},
    },
};
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Page, Paging},
};

use super::path::GamePath;
use crate::stored::{PerGame, Rating, board_of};

/// A page of a game's ratings, best first.
#[utoipa::path(get, path = "/api/play/{game}/leaderboard", tag = "Play", security(()), params(("game" = String, Path), Paging),
    responses((status = 200, description = "A page of the board", body = Page<LeaderboardEntry>)))]
pub(super) async fn get_play_leaderboard(
    ctx: Context,
    GamePath(game): GamePath,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<LeaderboardEntry>>> {
    let reader = Reader::open(&ctx, board_of(game.rules.id)).await?;
    let Page { items, cursor } = reader.page(&paging).await?;
    Ok(Json(Page { items: named(&ctx, &reader, items).await?, cursor }))
}

/// The caller's rank and neighbours in a game.
#[utoipa::path(get, path = "/api/play/{game}/rank", tag = "Play", params(("game" = String, Path)),
    responses((status = 200, description = "The caller's place", body = OwnRank)))]
pub(super) async fn get_play_rank(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    GamePath(game): GamePath,
) -> Result<Json<OwnRank>> {
    let (board, key) = (board_of(game.rules.id), Rating::key_of(&caller.uid, game.rules.id));
    let (own, reader) = futures::try_join!(ctx.get::<Rating>(key), Reader::open(&ctx, board))?;
    let Some(position) = own.as_ref().and_then(Rating::listed_at) else {
        return Ok(Json(OwnRank::new(&reader, None, Vec::new())));
    };
    let [above, below] = reader.around(&position, NEIGHBOURS_A_SIDE).await?;
    let around = named(&ctx, &reader, above.into_iter().chain(own).chain(below).collect()).await?;
    Ok(Json(OwnRank::new(&reader, Some(position.score), around)))
}

async fn named(
    ctx: &Context,
    reader: &Reader<'_>,
    ratings: Vec<Rating>,
) -> Result<Vec<LeaderboardEntry>> {
    let names = players::names(ctx, ratings.iter().map(|it| it.uid.clone()).collect()).await?;
    let entry = |it: &Rating| LeaderboardEntry::rated(&it.uid, names.of(&it.uid), it.stats, reader);
    Ok(ratings.iter().map(entry).collect())
}
