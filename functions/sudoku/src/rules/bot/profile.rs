//! The practice bot: what it remembers about its player, and how it adapts.

use std::collections::BTreeMap;

use parlor_rules::{Difficulty, bots};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    Bot, Personality,
    plan::{MAX_ERROR_PROBABILITY, Style, USUAL_ERROR_PROBABILITY},
    race::Race,
    ranked,
    speed::{Comparison, Speed},
};
use crate::rules::{
    FATAL_ERROR, Match, Side,
    puzzle::{Puzzle, Seat},
};

/// The middle of the 55–60% that a player should win.
const TARGET_WIN_RATE: f64 = 0.575;

/// However often a player errs out, the bot lets them lead no more races than this.
const MOST_RACES_CONCEDED: f64 = 0.65;

/// A bot this much slower than a typical player loses about the target share. The speed
/// multiplier then only has to make up for how one player differs from that.
const HANDICAP: f64 = 1.145;

/// How far one race moves the speed multiplier. A larger step would mostly chase luck.
const STEERING: f64 = 0.02;

/// A stall may be honest, so it counts as a lost race, but it raises doubt. Any other loss lowers
/// doubt by one, and a win clears it. Beyond the limit, losses teach nothing: idling stops paying.
const DOUBT_A_STALL: u8 = 3;
const DOUBT_LIMIT: u8 = 2 * DOUBT_A_STALL;

/// The share of the way that one whole game moves the bot's error rate towards the player's.
const ERROR_FOLLOWING: f64 = 0.1;
const MIN_ERROR_PROBABILITY: f64 = 0.01;

/// One player's practice bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    speeds: BTreeMap<Difficulty, Speed>,
    games_played: u32,
    wins: u32,
    errors: u32,
    games_lost_to_errors: u32,
    doubt: u8,
    speed_multiplier: f64,
    error_probability: f64,
    pub(crate) personality: Personality,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            speeds: BTreeMap::new(),
            games_played: 0,
            wins: 0,
            errors: 0,
            games_lost_to_errors: 0,
            doubt: 0,
            speed_multiplier: 1.0,
            error_probability: USUAL_ERROR_PROBABILITY,
            personality: Personality::default(),
        }
    }
}

impl Profile {
    /// The player's recent seconds a cell at `difficulty`, once they have filled a cell there.
    pub(crate) fn user_avg_speed(&self, difficulty: Difficulty) -> Option<f64> {
        self.speeds.get(&difficulty).map(|speed| speed.seconds_a_cell)
    }

    /// The player's wrong digits a game.
    pub(crate) fn user_avg_errors(&self) -> f64 {
        self.per_game(self.errors)
    }

    /// The share of games that the player has won, from 0 to 1.
    pub(crate) fn user_win_rate(&self) -> f64 {
        self.per_game(self.wins)
    }

    /// How many practice games have had a result.
    pub fn games_played(&self) -> u32 {
        self.games_played
    }

    /// What the bot's delays are multiplied by, from 0.5 to 1.5.
    pub(crate) fn speed_multiplier(&self) -> f64 {
        self.speed_multiplier
    }

    /// The chance that a balanced bot tries a wrong digit in a cell, at most 0.15.
    pub(crate) fn error_probability(&self) -> f64 {
        self.error_probability
    }

    /// A bot for `seat` that should give the player a close race. It shows their own rating.
    pub fn bot(
        &self,
        player_rating: u32,
        puzzle: &Puzzle,
        difficulty: Difficulty,
        seat: Seat,
        rng: &mut impl Rng,
    ) -> Bot {
        let expected = self.expected_speed(player_rating, difficulty);
        let style = Style {
            seconds_a_cell: expected * HANDICAP * self.speed_multiplier,
            error_probability: self.error_probability,
            personality: self.personality,
        };
        Bot { name: bots::name(rng), rating: player_rating, plan: style.plan(puzzle, seat, rng) }
    }

    /// Learns from a game against a bot. A match without a verdict teaches nothing.
    ///
    /// Each call counts, so make it once, together with [`Match::settle`].
    pub(crate) fn learn(&mut self, finished: &Match) {
        let Some(game) = finished.game().filter(|game| game.has_bot()) else { return };
        let (Some(verdict), Some((seat, _))) = (game.verdict(), finished.humans().next()) else {
            return;
        };
        let side = game.side(seat);
        self.count(side, verdict.winner == Some(seat));

        let Some(race) = Race::of(game, seat) else { return };
        self.doubt = if race.stalled {
            self.doubt.saturating_add(DOUBT_A_STALL).min(2 * DOUBT_LIMIT)
        } else {
            self.doubt.saturating_sub(1)
        };
        if self.doubt > DOUBT_LIMIT {
            return;
        }
        let Some(speed) = self.speeds.get_mut(&finished.difficulty) else {
            let guess = self.expected_speed(side.player.rating, finished.difficulty);
            self.speeds.insert(finished.difficulty, Speed::first(&race, guess));
            return;
        };
        // A surprise is the estimate's fault. Steering as well would correct for it twice.
        match speed.follow(&race) {
            Comparison::MuchFaster => self.speed_multiplier = self.speed_multiplier.min(1.0),
            Comparison::MuchSlower if !race.stalled => {}
            Comparison::MuchSlower | Comparison::AsExpected => self.steer(&race),
        }
        self.follow_errors(side, &race);
    }

    /// The player's speed here, or else scaled from the nearest difficulty that they have played,
    /// or else that of a ranked bot with their rating.
    fn expected_speed(&self, rating: u32, difficulty: Difficulty) -> f64 {
        let distance = |known: Difficulty| (known as u8).abs_diff(difficulty as u8);
        match self.speeds.iter().min_by_key(|(known, _)| distance(**known)) {
            Some((&known, speed)) => {
                speed.seconds_a_cell * ranked::slowness(difficulty) / ranked::slowness(known)
            }
            None => ranked::seconds_a_cell(rating, difficulty),
        }
    }

    fn count(&mut self, side: &Side, won: bool) {
        let add = |total: &mut u32, more: u32| *total = total.saturating_add(more);
        add(&mut self.games_played, 1);
        add(&mut self.wins, won.into());
        add(&mut self.errors, side.errors() as u32);
        add(&mut self.games_lost_to_errors, (side.errors() >= FATAL_ERROR).into());
        if won {
            self.doubt = 0;
        }
    }

    /// A player who sometimes errs out has to lead more races to win the target share of games.
    fn steer(&mut self, race: &Race) {
        let survival = 1.0 - self.per_game(self.games_lost_to_errors);
        let target = (TARGET_WIN_RATE / survival).min(MOST_RACES_CONCEDED);
        let step = STEERING * race.distance * (target - f64::from(race.ahead));
        self.speed_multiplier = (self.speed_multiplier * step.exp()).clamp(0.5, 1.5);
    }

    fn follow_errors(&mut self, side: &Side, race: &Race) {
        let gap = side.errors() as f64 / side.moves.len() as f64 - self.error_probability;
        self.error_probability = (self.error_probability + ERROR_FOLLOWING * race.progress * gap)
            .clamp(MIN_ERROR_PROBABILITY, MAX_ERROR_PROBABILITY);
    }

    fn per_game(&self, total: u32) -> f64 {
        f64::from(total) / f64::from(self.games_played.max(1))
    }
}
