//! A simulated person, who plays on the real match rules.

use chrono::TimeDelta;
use parlor_rules::{Difficulty, PlayerId, Time};
use rand::RngExt;
use rand_distr::LogNormal;

use super::{TestRng, any_puzzle};
use crate::rules::{
    Kind, Match, Player,
    bot::{self, Bot, Profile},
    puzzle::{Digit, Puzzle, Seat, blanks_per_zone},
};

const ERROR_RATE: f64 = 0.03;
const BETWEEN_GAMES: f64 = 0.2;
const BETWEEN_CELLS: f64 = 0.6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Person {
    pub seconds_a_cell: f64,
    pub difficulty: Difficulty,
    pub conduct: Conduct,
}

/// Whether a person tries to win, and if not, after how many cells they stop trying.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Conduct {
    Earnest,
    /// Tries, but spends about a third of each game stuck on one cell.
    GetsStuck,
    ResignsAfter(usize),
    StopsAfter(usize),
    ErrsOutAfter(usize),
    /// Waits until the bot has used nine tenths of its time, and then plays on.
    PausesAfter(usize),
}

impl Person {
    pub(super) fn at(seconds_a_cell: f64) -> Self {
        Self { seconds_a_cell, difficulty: Difficulty::Medium, conduct: Conduct::Earnest }
    }

    /// Plays the practice bot, which then learns.
    pub(super) fn practise(self, profile: &mut Profile, rng: &mut TestRng) -> Match {
        let puzzle = any_puzzle(self.difficulty, rng);
        let bot = profile.bot(1000, puzzle, self.difficulty, Seat::Two, rng);
        let finished = self.play(Kind::Practice, 1000, puzzle, bot, rng);
        profile.learn(&finished);
        finished
    }

    pub(super) fn play_ranked(self, rating: u32, rng: &mut TestRng) -> Match {
        let puzzle = any_puzzle(self.difficulty, rng);
        let bot = bot::ranked(rating, puzzle, self.difficulty, Seat::Two, rng);
        self.play(Kind::Ranked, rating, puzzle, bot, rng)
    }

    fn play(self, kind: Kind, rating: u32, puzzle: &Puzzle, bot: Bot, rng: &mut TestRng) -> Match {
        let mut now = Time::UNIX_EPOCH;
        let nearly_over = now + bot.plan.last().unwrap().after * 9 / 10;
        let person = Player::human(PlayerId::new("person"), "Person", rating);
        let players = [person, Player::bot(bot.name, bot.rating)];
        let mut duel =
            Match::start(kind, self.difficulty, puzzle.clone(), players, now).with_plan(bot.plan);

        let today = rng.sample(lognormal(self.seconds_a_cell, BETWEEN_GAMES));
        let thinking = lognormal(today, BETWEEN_CELLS);
        let blanks = blanks_per_zone(self.difficulty);
        let stuck_at = usize::from(rng.random_range(2..blanks / 2));
        for (filled, cell) in puzzle.blanks(Seat::One).enumerate() {
            let answer = puzzle.solution().get(cell).unwrap();
            let mut wrong = Digit::all().filter(|&digit| digit != answer);
            match self.conduct {
                Conduct::GetsStuck if stuck_at == filled => {
                    now += span(rng.sample(thinking) * f64::from(blanks) / 2.0);
                }
                Conduct::ResignsAfter(cells) if cells == filled => duel.resign(Seat::One, now),
                Conduct::StopsAfter(cells) if cells == filled => break,
                Conduct::PausesAfter(cells) if cells == filled => now = now.max(nearly_over),
                Conduct::ErrsOutAfter(cells) if cells == filled => {
                    for digit in wrong.clone() {
                        duel.play(Seat::One, cell, digit, now).unwrap();
                    }
                }
                _ => {}
            }
            while !duel.status().is_over() {
                now += span(rng.sample(thinking));
                let digit =
                    if rng.random_bool(ERROR_RATE) { wrong.next().unwrap() } else { answer };
                duel.play(Seat::One, cell, digit, now).unwrap();
                if digit == answer {
                    break;
                }
            }
        }
        duel.advance(Time::MAX_UTC);
        duel
    }
}

fn span(seconds: f64) -> TimeDelta {
    TimeDelta::milliseconds((seconds * 1000.0) as i64)
}

fn lognormal(mean: f64, sigma: f64) -> LogNormal<f64> {
    LogNormal::new(mean.ln() - sigma * sigma / 2.0, sigma).unwrap()
}

/// 1 if the person won, and otherwise 0.
pub(super) fn win(finished: &Match) -> f64 {
    f64::from(finished.game().unwrap().verdict().unwrap().winner == Some(Seat::One))
}

/// The share of their zone that whoever lost had filled.
pub(super) fn losers_progress(finished: &Match) -> f64 {
    let loser = if win(finished) == 1.0 { Seat::Two } else { Seat::One };
    let filled = finished.game().unwrap().side(loser).filled();
    filled as f64 / f64::from(blanks_per_zone(finished.difficulty))
}
