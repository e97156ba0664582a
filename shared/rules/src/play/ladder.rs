//! Measuring a game's bot.

use std::cmp::Ordering;

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{BotTurn, Dice, Game, MOST_ACTIONS, Outcome, Seat};
use crate::{
    bots,
    rating::{self, STARTING_RATING, Score},
};

/// Seeded matches between a game's bot and a player who follows a rule, which is written as a bot is.
///
/// The rule plays one seat and its partners, and moves up a seat after each match. In a co-operative
/// or solo game each plays every seat of a match of its own, from the same start, and the results are compared.
pub struct Ladder<G: Game> {
    settings: G::Settings,
    seats: Option<usize>,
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
        Self { settings: G::Settings::default(), seats: None, matches }
    }

    /// Plays with these settings.
    pub fn settings(self, settings: G::Settings) -> Self {
        Self { settings, ..self }
    }

    /// Plays with this many seats, and not the fewest at which there are opponents.
    pub fn seats(self, seats: usize) -> Self {
        Self { seats: Some(seats), ..self }
    }

    /// What the bot scores against `rule` at one rating, from 0 to 1. A draw counts half.
    ///
    /// # Panics
    /// If the game refuses the settings or the seats, either plays an illegal action, or a match does not end.
    pub fn score(&self, rating: u32, rule: impl Fn(BotTurn<G>, &mut Dice) -> G::Action) -> f64 {
        let points = (0..self.matches).map(|seed| {
            mean(&self.compare(seed, rating, &rule), |score| match score {
                Score::Win => 0.0,
                Score::Draw => 0.5,
                Score::Loss => 1.0,
            })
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
                let scores = self.compare(seed, bot, &rule);
                let change = mean(&scores, |score| rating::change(own, bot, score).into());
                own = rating::apply(own, change.round() as i32).min(ceiling);
            }
            ratings.push(own);
        }
        ratings.sort_unstable();
        Climb { peak: ratings[ratings.len() - 1], usual: ratings[ratings.len() / 2] }
    }

    /// How the player does against each opponent, in one match.
    fn compare(
        &self,
        seed: u64,
        rating: u32,
        rule: &impl Fn(BotTurn<G>, &mut Dice) -> G::Action,
    ) -> Vec<Score> {
        let terms = G::terms(&self.settings).unwrap_or_else(|why| panic!("{}: {why}", G::NAME));
        let is_contested = |&seats: &usize| terms.has_opponents(seats);
        let seats = self.seats.or(terms.seats.clone().find(is_contested));
        let seats = seats.unwrap_or(*terms.seats.start());
        assert!(terms.seats.contains(&seats), "{}: the terms do not allow {seats} seats", G::NAME);

        let player = (seed % seats as u64) as usize;
        let is_ruled = |seat| terms.are_partners(player, seat);
        let outcome = self.play(seed, seats, rating, rule, is_ruled);
        if !is_contested(&seats) {
            let bots = self.play(seed, seats, rating, rule, |_| false);
            return vec![score(outcome.share(0, None).total_cmp(&bots.share(0, None)))];
        }
        let places = outcome.places();
        let opponents = (0..seats).filter(|&seat| !is_ruled(seat));
        opponents.map(|seat| score(places[seat].cmp(&places[player]))).collect()
    }

    fn play(
        &self,
        seed: u64,
        seats: usize,
        rating: u32,
        rule: &impl Fn(BotTurn<G>, &mut Dice) -> G::Action,
        is_ruled: impl Fn(Seat) -> bool,
    ) -> Outcome {
        let dice = &mut Dice::seeded(seed);
        let mut game = G::start(&self.settings, seats, dice);
        for _ in 0..=MOST_ACTIONS {
            if let Some(outcome) = game.outcome() {
                return outcome;
            }
            let seat = game.to_act()[0];
            let turn = BotTurn::of(&game, seat, rating);
            let action = if is_ruled(seat) { rule(turn, dice) } else { G::bot(&turn, dice) };
            if let Err(refusal) = game.act(seat, &action, dice) {
                let who = if is_ruled(seat) { "the rule" } else { "the bot" };
                panic!("{}: {who} chose an action that was refused: {refusal}", G::NAME);
            }
        }
        panic!("{}: a match did not end in {MOST_ACTIONS} actions", G::NAME)
    }
}

fn score(compared: Ordering) -> Score {
    match compared {
        Ordering::Greater => Score::Win,
        Ordering::Equal => Score::Draw,
        Ordering::Less => Score::Loss,
    }
}

fn mean(scores: &[Score], value: impl Fn(Score) -> f64) -> f64 {
    scores.iter().copied().map(value).sum::<f64>() / scores.len() as f64
}
