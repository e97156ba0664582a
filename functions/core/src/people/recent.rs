//! The people whom a player has lately played with, from the games' own histories.

use std::{cmp::Reverse, collections::HashSet};

use axum::{Json, extract::State};
use chrono::{DateTime, Utc};
use futures::{future::try_join_all, try_join};
use parlor_platform::{Context, Result};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Companies, blocks::BlockList};
use crate::{
    area::Meeting,
    players::{self, ExistingCaller},
};

const MOST_LISTED: usize = 50;

/// Someone whom the caller has played with.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Person {
    pub uid: String,
    display_name: String,
    /// What they last played together, by its word in the `Games` parameter.
    game: &'static str,
    game_name: &'static str,
    last_played_at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct People {
    /// Newest first.
    items: Vec<Person>,
}

/// Up to 50 people whom the caller has played with in the last 90 days, in any game, and has not blocked.
#[utoipa::path(get, path = "/api/me/people", tag = "People",
    responses((status = 200, description = "All of them", body = People)))]
pub(super) async fn list_people(
    State(companies): State<Companies>,
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
) -> Result<Json<People>> {
    let mut items = people_of(&ctx, &companies, &caller.uid).await?;
    items.truncate(MOST_LISTED);
    Ok(Json(People { items }))
}

/// Newest first. It reads nobody else's blocks, and so can give none away.
pub(super) async fn people_of(
    ctx: &Context,
    companies: &Companies,
    uid: &PlayerId,
) -> Result<Vec<Person>> {
    let reads: Vec<_> = companies.iter().map(|company| company.meetings(ctx, uid)).collect();
    let (by_area, blocks) = try_join!(try_join_all(reads), BlockList::read(ctx, uid))?;

    let since = ctx.now() - Meeting::LATELY;
    let mut meetings: Vec<_> = by_area.into_iter().flatten().collect();
    meetings.retain(|it| it.uid != *uid && since < it.at && !blocks.has(&it.uid));
    meetings.sort_by_key(|it| Reverse(it.at));
    let mut seen = HashSet::new();
    meetings.retain(|it| seen.insert(it.uid.clone()));

    let names = players::names(ctx, seen.into_iter().collect()).await?;
    meetings.retain(|it| names.has(&it.uid) && !names.is_from_earlier_account(&it.uid, it.at));
    let person = |Meeting { uid, game, at }| Person {
        uid: uid.to_string(),
        display_name: names.of(&uid).to_owned(),
        game: game.id,
        game_name: game.title,
        last_played_at: at,
    };
    Ok(meetings.into_iter().map(person).collect())
}
