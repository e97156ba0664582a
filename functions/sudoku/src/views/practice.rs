//! A practice bot as its player sees it.

use parlor_rules::Difficulty;
use serde::Serialize;
use utoipa::ToSchema;

use super::schema;
use crate::rules::bot::{self, Personality};

/// What the caller's practice bot has learnt.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AiProfile {
    user_avg_speed: SecondsPerCell,
    /// Wrong digits a game.
    user_avg_errors: f64,
    /// From 0 to 1.
    user_win_rate: f64,
    games_played: u32,
    /// What the bot's delays are multiplied by, from 0.5 to 1.5.
    speed_multiplier: f64,
    error_probability: f64,
    #[schema(value_type = schema::Personality)]
    personality: Personality,
}

/// The player's pace, or null at a difficulty that they have not practised.
#[derive(Serialize, ToSchema)]
pub(super) struct SecondsPerCell {
    #[schema(required)]
    easy: Option<f64>,
    #[schema(required)]
    medium: Option<f64>,
    #[schema(required)]
    hard: Option<f64>,
    #[schema(required)]
    expert: Option<f64>,
}

impl From<bot::Profile> for AiProfile {
    fn from(profile: bot::Profile) -> Self {
        let [easy, medium, hard, expert] =
            Difficulty::ALL.map(|level| profile.user_avg_speed(level));
        Self {
            user_avg_speed: SecondsPerCell { easy, medium, hard, expert },
            user_avg_errors: profile.user_avg_errors(),
            user_win_rate: profile.user_win_rate(),
            games_played: profile.games_played(),
            speed_multiplier: profile.speed_multiplier(),
            error_probability: profile.error_probability(),
            personality: profile.personality,
        }
    }
}
