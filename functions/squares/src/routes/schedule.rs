//! The list of games.
//!
//! A filter is answered from the status index, so that it reads only the games that may pass. The
//! whole schedule gives the same answer at a higher price, and serves until the index is complete.

use std::collections::BTreeMap;

use axum::Json;
use futures::future::try_join_all;
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Cursor, Page, Paging, Query, unless_filling},
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::viewer::Viewer;
use crate::{
    rules::GameStatus,
    stored::{INDEX_DISPUTES, StoredGame},
    views::{GameStatusName, GameView},
};

/// The most games that one request looks through for those that pass its filter.
const LOOKED_AT: usize = 2000;
const FILTERED_AT_ONCE: usize = 50;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct GameFilter {
    /// Only games with this status.
    status: Option<GameStatusName>,
    /// Only games that are disputed, or only those that are not.
    disputed: Option<bool>,
    /// Which start time comes first: `oldest` unless given.
    #[param(inline)]
    order: Option<Order>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Order {
    Oldest,
    Newest,
}

/// A game as an index lists it, with its place there.
type Listed = (String, StoredGame);

/// Games by start time. The list may lag a change by a second, and a deadline by a minute.
#[utoipa::path(get, path = "/api/games", tag = "Squares", params(GameFilter, Paging),
    responses((status = 200, description = "A page of games", body = Page<GameView>)))]
pub(super) async fn list_games(
    ctx: Context,
    _: Viewer,
    Params(filter): Params<GameFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<GameView>>> {
    let (size, mut after) = (paging.size()?, paging.start::<String>()?);
    let is_filtered = filter.status.is_some() || filter.disputed.is_some();
    let batch = if is_filtered { size.max(FILTERED_AT_ONCE) } else { size } + 1;
    let statuses = filter.statuses(&ctx).await?;

    let mut items = Vec::new();
    for _ in 0..LOOKED_AT / batch {
        let candidates = filter.candidates(&ctx, &statuses, after.as_deref(), batch).await?;
        let is_last = candidates.len() < batch;
        for (place, game) in candidates {
            after = Some(place.clone());
            let game = game.up_to_date(&ctx).await?;
            items.extend(filter.admits(&game).then_some((place, game)));
        }
        if is_last || items.len() > size {
            let page = Page::cut(items, size, |(place, _)| place.clone());
            return Ok(Json(page.map(|(_, game)| game.into())));
        }
    }
    let page = Page { items, cursor: after.map(|place| Cursor(place).encode()) };
    Ok(Json(page.map(|(_, game)| game.into())))
}

impl GameFilter {
    fn admits(&self, StoredGame { game, .. }: &StoredGame) -> bool {
        self.status.is_none_or(|status| status == game.status().into())
            && self.disputed.is_none_or(|disputed| disputed == game.is_disputed())
    }

    /// The partitions of the status index that hold every game that passes, if any do.
    async fn statuses(&self, ctx: &Context) -> Result<Vec<&'static str>> {
        Ok(match (self.status, self.disputed) {
            (_, Some(true)) if INDEX_DISPUTES.is_done(ctx).await? => vec![StoredGame::DISPUTED],
            (Some(status), _) => vec![GameStatus::from(status).name(), StoredGame::DISPUTED],
            (None, _) => Vec::new(),
        })
    }

    /// The next `count` games beyond the place `after` that may pass.
    async fn candidates(
        &self,
        ctx: &Context,
        statuses: &[&str],
        after: Option<&str>,
        count: usize,
    ) -> Result<Vec<Listed>> {
        if !statuses.is_empty() {
            let lists = statuses.iter().map(|&status| ctx.lookup_by_status(status)).collect();
            if let Some(listed) = unless_filling(self.merge(lists, after, count).await)? {
                return Ok(listed);
            }
        }
        self.merge(vec![ctx.lookup(StoredGame::SCHEDULE)], after, count).await
    }

    async fn merge(
        &self,
        lists: Vec<Query<'_, StoredGame>>,
        after: Option<&str>,
        count: usize,
    ) -> Result<Vec<Listed>> {
        let is_newest_first = self.order == Some(Order::Newest);
        let reads = lists.into_iter().map(|list| match is_newest_first {
            true => list.between("0", after.unwrap_or("~")).reversed(),
            false => list.between(after.unwrap_or("0"), "~"),
        });
        // A range includes the game at `after`.
        let lists =
            try_join_all(reads.map(|read| read.first(count + 1)).collect::<Vec<_>>()).await?;
        let by_place: BTreeMap<_, _> =
            lists.into_iter().flatten().map(|game| (game.place(), game)).collect();
        let mut listed: Vec<_> =
            by_place.into_iter().filter(|(place, _)| Some(place.as_str()) != after).collect();
        if is_newest_first {
            listed.reverse();
        }
        listed.truncate(count);
        Ok(listed)
    }
}
