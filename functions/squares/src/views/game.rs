//! A game as clients see it.

use std::ops::Not;

use axum::{
    Json,
    http::header,
    response::{IntoResponse, Response},
};
use chrono::{DateTime, Utc};
use parlor_core::precondition::quoted;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{rules::GameStatus, stored::StoredGame};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum GameStatusName {
    Scheduled,
    Live,
    Final,
    Postponed,
    #[serde(alias = "canceled")]
    Cancelled,
}

impl From<GameStatus> for GameStatusName {
    fn from(status: GameStatus) -> Self {
        match status {
            GameStatus::Scheduled => Self::Scheduled,
            GameStatus::Live => Self::Live,
            GameStatus::Final => Self::Final,
            GameStatus::Postponed => Self::Postponed,
            GameStatus::Cancelled => Self::Cancelled,
        }
    }
}

impl From<GameStatusName> for GameStatus {
    fn from(name: GameStatusName) -> Self {
        match name {
            GameStatusName::Scheduled => Self::Scheduled,
            GameStatusName::Live => Self::Live,
            GameStatusName::Final => Self::Final,
            GameStatusName::Postponed => Self::Postponed,
            GameStatusName::Cancelled => Self::Cancelled,
        }
    }
}

/// A football game.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GameView {
    game_id: String,
    home_team: String,
    away_team: String,
    start_time: DateTime<Utc>,
    status: GameStatusName,
    periods_completed: u8,
    /// Points by period, overtime from the fifth on.
    home: Vec<u16>,
    /// Points by period, overtime from the fifth on.
    away: Vec<u16>,
    /// A score was corrected after a board had paid.
    disputed: bool,
    /// Present, and true, while the game has no start time and `startTime` is a placeholder.
    #[serde(skip_serializing_if = "Not::not")]
    start_time_unknown: bool,
    /// Present, and true, while a reported start, start time or cancellation may yet be taken back.
    #[serde(skip_serializing_if = "Not::not")]
    unconfirmed: bool,
    /// Send this as `If-Match` with a score, and no newer one is overwritten.
    etag: String,
}

impl GameView {
    /// As an answer that also has its tag in the `ETag` header.
    pub(crate) fn tagged(self) -> Response {
        ([(header::ETAG, self.etag.clone())], Json(self)).into_response()
    }
}

impl From<StoredGame> for GameView {
    fn from(stored: StoredGame) -> Self {
        let etag = quoted(&stored.score_tag());
        let StoredGame { id, home_team, away_team, game, .. } = stored;
        let periods = game.points().periods().iter();
        let (home, away) = periods.map(|points| (points.home, points.away)).unzip();
        Self {
            game_id: id,
            home_team,
            away_team,
            start_time: game.start(),
            status: game.status().into(),
            periods_completed: game.periods_completed(),
            home,
            away,
            disputed: game.is_disputed(),
            start_time_unknown: game.has_placeholder_start(),
            unconfirmed: game.is_unconfirmed(),
            etag,
        }
    }
}
