//! The two routes: a page of a board, and the caller's own place.

use axum::{Json, extract::Path};
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Page, Paging},
};
use parlor_rules::sudoku::Tier;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    Board, Listing,
    listing::Position,
    reading::{Reader, Toward},
    tally::Census,
};
use crate::players::{Caller, Profile, profile::gone};

const NEIGHBOURS_A_SIDE: usize = 5;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LeaderboardEntry {
    /// Equals share one: 1, 1, 3.
    rank: u32,
    uid: String,
    display_name: String,
    elo: u32,
    games_played: u32,
    /// On a difficulty's board, the rated wins at that difficulty.
    wins: u32,
    tier: &'static str,
    /// Only on a difficulty's board. Null until the player wins by filling their zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u32>)]
    fastest_win_seconds: Option<Option<u32>>,
}

impl LeaderboardEntry {
    fn new(listing: Listing, census: &Census) -> Self {
        Self {
            rank: census.rank(listing.score()),
            uid: listing.uid.to_string(),
            display_name: listing.display_name,
            elo: listing.elo,
            games_played: listing.games_played,
            wins: listing.wins,
            tier: Tier::of(listing.elo).name(),
            fastest_win_seconds: (listing.board != Board::Overall)
                .then(|| listing.fastest_ms.map(whole_seconds)),
        }
    }
}

/// As a stopwatch shows it.
pub fn whole_seconds(millis: u32) -> u32 {
    millis / 1000
}

#[derive(Serialize, ToSchema)]
pub struct OwnRank {
    /// Null until the caller has a rated game that counts on this board.
    #[schema(required)]
    rank: Option<u32>,
    /// How many players the board has.
    total: u32,
    /// The caller, with up to five players above and five below.
    around: Vec<LeaderboardEntry>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct BoardChoice {
    /// `overall` unless a difficulty is given.
    board: Option<String>,
}

/// A page of a leaderboard, best first.
#[utoipa::path(get, path = "/api/leaderboards/{board}", tag = "Players", security(()),
    params(("board" = String, Path, description = "`overall`, `easy`, `medium`, `hard` or `expert`", example = "overall"), Paging),
    responses((status = 200, description = "A page of the board", body = Page<LeaderboardEntry>)))]
pub async fn get_leaderboard(
    ctx: Context,
    Path(board): Path<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<LeaderboardEntry>>> {
    let (board, size) = (board.parse::<Board>()?, paging.size()?);
    let start = paging.cursor.map(|cursor| Position::from_cursor(&cursor, board)).transpose()?;
    let reader = Reader::open(&ctx, board).await?;
    // One more than the page holds tells whether it is the last.
    let mut items = reader.walk(start.as_ref(), Toward::Bottom, size + 1).await?;
    let has_more = items.len() > size;
    items.truncate(size);
    let cursor = items.last().filter(|_| has_more).map(|last| last.position().to_cursor(board));
    Ok(Json(Page { items, cursor }.map(|listing| LeaderboardEntry::new(listing, &reader.census))))
}

/// The caller's rank and neighbours.
#[utoipa::path(get, path = "/api/me/rank", tag = "Players", params(BoardChoice),
    responses((status = 200, description = "The caller's place", body = OwnRank)))]
pub async fn get_my_rank(
    ctx: Context,
    caller: Caller,
    Params(choice): Params<BoardChoice>,
) -> Result<Json<OwnRank>> {
    let board = choice.board.map_or(Ok(Board::Overall), |name| name.parse())?;
    let (profile, reader) = futures::try_join!(
        ctx.get::<Profile>(Profile::key_of(&caller.uid)),
        Reader::open(&ctx, board)
    )?;
    let total = reader.census.total();
    let Some(own) = Listing::on(board, &profile.ok_or_else(gone)?) else {
        return Ok(Json(OwnRank { rank: None, total, around: Vec::new() }));
    };
    let position = own.position();
    let (above, below) = futures::try_join!(
        reader.walk(Some(&position), Toward::Top, NEIGHBOURS_A_SIDE),
        reader.walk(Some(&position), Toward::Bottom, NEIGHBOURS_A_SIDE)
    )?;
    let rank = reader.census.rank(own.score());
    let around = above.into_iter().rev().chain([own]).chain(below);
    let around = around.map(|listing| LeaderboardEntry::new(listing, &reader.census)).collect();
    // The profile may be a moment newer than the census.
    Ok(Json(OwnRank { rank: Some(rank), total: total.max(rank), around }))
}
