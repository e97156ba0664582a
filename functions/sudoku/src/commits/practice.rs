//! Starting a match against the player's own practice bot.

use parlor_core::players::Profile;
use parlor_platform::{Result, store::Tx};
use parlor_rules::Difficulty;

use super::{entrant::seated, matches::create_match, settle::learn};
use crate::{
    rules::{
        Kind, Match, Player,
        bot::{self, Personality},
        puzzle::{Puzzle, Seat},
    },
    stored::{Latest, PracticeBot, StoredMatch},
};

/// Creates the practice match `id`, unless the same request has one running. The bot goes by
/// `bot_name` if that is given.
pub(crate) async fn begin_practice(
    tx: &Tx,
    player: &Profile,
    difficulty: Difficulty,
    personality: Option<Personality>,
    id: &str,
    bot_name: Option<&str>,
) -> Result<StoredMatch> {
    let uid = &player.uid;
    let untrained = || PracticeBot { uid: uid.clone(), profile: bot::Profile::default() };
    let mut practice_bot = tx.load(PracticeBot::key_of(uid)).await?.unwrap_or_else(untrained);
    let personality = personality.unwrap_or(practice_bot.profile.personality);
    practice_bot.profile.personality = personality;
    tx.put(&practice_bot)?;

    let latest = Latest::new(uid, format!("practice#{difficulty}#{}", personality.name()), id);
    if let Some(mut previous) = latest.previous(tx).await? {
        if !previous.duel.status().is_over() || previous.id == id {
            return Ok(previous);
        }
        // The bot may have finished that one unseen, and should learn from it before playing again.
        learn(tx, &mut previous).await?;
        tx.put(&previous)?;
        practice_bot = tx.load(PracticeBot::key_of(uid)).await?.unwrap_or(practice_bot);
    }
    tx.put(&latest)?;

    let mut rng = tx.ctx().rng();
    let puzzle = Puzzle::generate(difficulty, &mut rng);
    let bot = practice_bot.profile.bot(player.stats.elo, &puzzle, difficulty, Seat::Two, &mut rng);
    let players = [seated(player), Player::bot(bot_name.unwrap_or(&bot.name), bot.rating)];
    let duel = Match::start(Kind::Practice, difficulty, puzzle, players, tx.now());
    create_match(tx, StoredMatch::new(id, duel.with_plan(bot.plan))).await
}
