//! Measuring a game's bot.

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{BotTurn, Dice, Game, MOST_ACTIONS};
use crate::{
    bots,
    rating::{self, STARTING_RATING, Score},
};

/// Seeded matches for two, between a game's bot and a player who follows a rule. They swap seats
/// after each. A rule is written as a bot is.
pub struct Ladder<G: Game> {
    settings: G::Settings,
    matches: u64,
}

/// Where a player's rating went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Climb {
    /// The highest that it ever was.
    pub peak: u32,
    /// Its median, which is what the rule is worth.
    pub usual: u32,
}

impl<G: Game> Ladder<G> {
    /// This many matches, with the default settings.
    pub fn of(matches: u64) -> Self {
        Self { settings: G::Settings::default(), matches }
    }

    /// Plays with these settings.
    pub fn settings(self, settings: G::Settings) -> Self {
        Self { settings, ..self }
    }

    /// What the bot scores against `rule` at one rating, from 0 to 1. A draw counts half.
    ///
    /// # Panics
    /// If either plays an illegal action, or a match does not end.
    pub fn score(&self, rating: u32, rule: impl Fn(BotTurn<G>, &mut Dice) -> G::Action) -> f64 {
        let points = (0..self.matches).map(|seed| match self.play(seed, rating, &rule) {
            Score::Win => 0.0,
            Score::Draw => 0.5,
            Score::Loss => 1.0,
        });
        points.sum::<f64>() / self.matches as f64
    }

    /// Has a new player follow `rule` in ranked matches against the bot. Those count up to
    /// `ceiling`, as they would if that were the game's [`Game::BOT_RATING`].
    ///
    /// # Panics
    /// As [`Ladder::score`] does.
    pub fn climb(&self, ceiling: u32, rule: impl Fn(BotTurn<G>, &mut Dice) -> G::Action) -> Climb {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut own = STARTING_RATING;
        let mut ratings = vec![own];
        for seed in 0..self.matches {
            if own < ceiling {
                let bot = bots::rating_near(own, &mut rng).min(ceiling);
                let change = rating::change(own, bot, self.play(seed, bot, &rule));
                own = rating::apply(own, change).min(ceiling);
            }
            ratings.push(own);
        }
        ratings.sort_unstable();
        Climb { peak: ratings[ratings.len() - 1], usual: ratings[ratings.len() / 2] }
    }

    /// How one match goes for the player.
    fn play(
        &self,
        seed: u64,
        rating: u32,
        rule: &impl Fn(BotTurn<G>, &mut Dice) -> G::Action,
    ) -> Score {
        let dice = &mut Dice::seeded(seed);
        let player = (seed % 2) as usize;
        let mut game = G::start(&self.settings, 2, dice);
        for _ in 0..=MOST_ACTIONS {
            if let Some(outcome) = game.outcome() {
                return match (outcome.places()[player], outcome.places()[1 - player]) {
                    (1, 1) => Score::Draw,
                    (1, _) => Score::Win,
                    _ => Score::Loss,
                };
            }
            let seat = game.to_act()[0];
            let turn = BotTurn::of(&game, seat, rating);
            let action = if seat == player { rule(turn, dice) } else { G::bot(&turn, dice) };
            if let Err(refusal) = game.act(seat, &action, dice) {
                let who = if seat == player { "the rule" } else { "the bot" };
                panic!("{}: {who} chose an action that was refused: {refusal}", G::NAME);
            }
        }
        panic!("{}: a match did not end in {MOST_ACTIONS} actions", G::NAME)
    }
}
