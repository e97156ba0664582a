//! The leaderboards' two routes: a page of a board, and the caller's own place.

use axum::{Json, extract::Path};
use parlor_platform::{
    Context, Result,
    http::{Params, Routes},
    store::{Page, Paging},
};
use parlor_rules::{PlayerId, rating::Tier};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{
    boards::BoardName,
    caller::Caller,
    listing::Listing,
    profile::{OnlineStats, Profile},
};
use crate::leaderboard::{Ranked, Reader};

pub use super::listing::table_of;

pub const NEIGHBOURS_A_SIDE: usize = 5;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(get_leaderboard)).routes(routes!(get_my_rank))
}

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
    /// A line of a board of ratings.
    pub fn rated(uid: &PlayerId, name: &str, stats: OnlineStats, reader: &Reader) -> Self {
        Self::new(Listing::overall(uid, name, stats), reader)
    }

    fn new(listing: Listing, reader: &Reader) -> Self {
        Self {
            rank: reader.rank(listing.position().score),
            uid: listing.uid.to_string(),
            display_name: listing.display_name,
            elo: listing.elo,
            games_played: listing.games_played,
            wins: listing.wins,
            tier: Tier::of(listing.elo).name(),
            fastest_win_seconds: (listing.board != BoardName::Overall)
                .then(|| listing.fastest_ms.map(whole_seconds)),
        }
    }
}

/// As a stopwatch shows it.
pub(super) fn whole_seconds(millis: u32) -> u32 {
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

impl OwnRank {
    /// The place of a player with this `score`, if they are on the board.
    pub fn new(reader: &Reader, score: Option<u32>, around: Vec<LeaderboardEntry>) -> Self {
        let rank = score.map(|score| reader.rank(score));
        // The player's own item may be a moment newer than the tallies.
        Self { rank, total: reader.total().max(rank.unwrap_or(0)), around }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct BoardChoice {
    /// `overall` unless a difficulty is given.
    board: Option<String>,
}

/// A page of a leaderboard, best first.
#[utoipa::path(get, path = "/api/leaderboards/{board}", tag = "Players", security(()),
    params(("board" = String, Path, description = "`overall`, `easy`, `medium`, `hard` or `expert`", example = "overall"), Paging),
    responses((status = 200, description = "A page of the board", body = Page<LeaderboardEntry>)))]
async fn get_leaderboard(
    ctx: Context,
    Path(board): Path<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<LeaderboardEntry>>> {
    let name: BoardName = board.parse()?;
    let reader = Reader::open(&ctx, name.board()).await?;
    let page = match name {
        BoardName::Overall => reader.page::<Profile>(&paging).await?.map(|it| Listing::from(&it)),
        BoardName::Of(_) => reader.page(&paging).await?,
    };
    Ok(Json(page.map(|listing| LeaderboardEntry::new(listing, &reader))))
}

/// The caller's rank and neighbours.
#[utoipa::path(get, path = "/api/me/rank", tag = "Players", params(BoardChoice),
    responses((status = 200, description = "The caller's place", body = OwnRank)))]
async fn get_my_rank(
    ctx: Context,
    caller: Caller,
    Params(choice): Params<BoardChoice>,
) -> Result<Json<OwnRank>> {
    let board = choice.board.map_or(Ok(BoardName::Overall), |name| name.parse())?;
    let (profile, reader) =
        futures::try_join!(caller.profile(&ctx), Reader::open(&ctx, board.board()))?;
    let Some(own) = Listing::on(board, &profile) else {
        return Ok(Json(OwnRank::new(&reader, None, Vec::new())));
    };
    let position = own.position();
    let [above, below] = match board {
        BoardName::Overall => (reader.around::<Profile>(&position, NEIGHBOURS_A_SIDE).await?)
            .map(|side| side.iter().map(Listing::from).collect()),
        BoardName::Of(_) => reader.around(&position, NEIGHBOURS_A_SIDE).await?,
    };
    let around = above.into_iter().chain([own]).chain(below);
    let around = around.map(|listing| LeaderboardEntry::new(listing, &reader)).collect();
    Ok(Json(OwnRank::new(&reader, Some(position.score), around)))
}
