//! Matches against the player's own practice bot.

use axum::Json;
use parlor_platform::http::Body;
use parlor_platform::store::Tx;
use parlor_platform::{Context, Result};
use parlor_rules::puzzle::{Difficulty, Puzzle, Seat};
use parlor_rules::sudoku::bot::{self, Personality};
use parlor_rules::sudoku::{Kind, Match, Player};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::entrant::seated;
use super::settle;
use super::stored::{Latest, StoredMatch, Trainer};
use super::wire::{self, MatchView, schema};
use crate::players::{self, Caller, Profile};

#[derive(Deserialize, ToSchema)]
pub struct PracticeRequest {
    #[schema(schema_with = schema::difficulty)]
    pub difficulty: Difficulty,
    /// Kept for later matches.
    #[schema(schema_with = schema::personality)]
    #[serde(default)]
    pub personality: Option<Personality>,
}

/// What the caller's practice bot has learnt.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AiProfile {
    user_avg_speed: SecondsPerCell,
    /// Wrong digits a game.
    user_avg_errors: f64,
    /// From 0 to 1.
    user_win_rate: f64,
    games_played: u32,
    /// What the bot's delays are multiplied by, from 0.5 to 1.5.
    speed_multiplier: f64,
    error_probability: f64,
    #[schema(schema_with = schema::personality)]
    personality: Personality,
}

/// The player's pace, or null at a difficulty that they have not practised.
#[derive(Serialize, ToSchema)]
pub struct SecondsPerCell {
    easy: Option<f64>,
    medium: Option<f64>,
    hard: Option<f64>,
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
            personality: profile.personality(),
        }
    }
}

/// Starts an unrated match against the caller's bot, or returns their identical running one.
#[utoipa::path(post, path = "/api/sudoku/practice", tag = "Sudoku Duo", request_body = PracticeRequest,
    responses((status = 200, description = "The match", body = MatchView)))]
pub async fn start_practice(
    ctx: Context,
    caller: Caller,
    Body(request): Body<PracticeRequest>,
) -> Result<Json<MatchView>> {
    let id = ctx.new_id();
    let started = ctx.commit(async |tx| {
        let profile = players::require(&tx, &caller).await?;
        let stored = begin(&tx, &profile, &request, &id, None).await?;
        Ok(wire::view(&ctx, &stored, Seat::One, tx.now()))
    });
    Ok(Json(started.await?))
}

/// Creates the practice match `id`, unless the same request has one running. The bot goes by
/// `bot_name` if that is given.
pub async fn begin(
    tx: &Tx,
    player: &Profile,
    request: &PracticeRequest,
    id: &str,
    bot_name: Option<&str>,
) -> Result<StoredMatch> {
    let (uid, difficulty) = (&player.uid, request.difficulty);
    let untrained = || Trainer { uid: uid.clone(), profile: bot::Profile::default() };
    let mut trainer = tx.load(Trainer::key_of(uid)).await?.unwrap_or_else(untrained);
    let personality = request.personality.unwrap_or(trainer.profile.personality());
    trainer.profile.set_personality(personality);
    tx.put(&trainer)?;

    let latest = Latest::new(uid, format!("practice#{difficulty}#{}", personality.name()), id);
    if let Some(mut previous) = latest.previous(tx).await? {
        if !previous.duel.status().is_over() || previous.id == id {
            return Ok(previous);
        }
        // The bot may have finished that one unseen, and should learn from it before playing again.
        settle::learn(tx, &mut previous.duel).await?;
        tx.put(&previous)?;
        trainer = tx.load(Trainer::key_of(uid)).await?.unwrap_or(trainer);
    }
    tx.put(&latest)?;

    let mut rng = tx.ctx().rng();
    let puzzle = Puzzle::generate(difficulty, &mut rng);
    let bot = trainer.profile.bot(player.stats.elo, &puzzle, difficulty, Seat::Two, &mut rng);
    let players = [seated(player), Player::bot(bot_name.unwrap_or(&bot.name), bot.rating)];
    let duel = Match::start(Kind::Practice, difficulty, puzzle, players, tx.now());
    StoredMatch::new(id, duel.with_plan(bot.plan)).create(tx)
}

/// What the caller's practice bot has learnt.
#[utoipa::path(get, path = "/api/sudoku/ai-profile", tag = "Sudoku Duo",
    responses((status = 200, description = "The bot's profile", body = AiProfile)))]
pub async fn get_ai_profile(ctx: Context, caller: Caller) -> Result<Json<AiProfile>> {
    let trainer = ctx.get::<Trainer>(Trainer::key_of(&caller.uid)).await?;
    Ok(Json(trainer.map(|trainer| trainer.profile).unwrap_or_default().into()))
}
