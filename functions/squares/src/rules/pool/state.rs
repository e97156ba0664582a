//! What a pool stores, and how it follows its game.

use std::ops::Not;

use parlor_rules::{
    PlayerId, Time,
    money::{Cents, Period},
};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Person, PoolError};
use crate::rules::{Game, GameStatus, LineScore, Report, Score, Seed, Source, Terms};

/// What the host chose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PoolTerms {
    /// The price and the prizes' shares, as on a board with no rake.
    pub prizes: Terms,
    /// The most squares that one person may take.
    pub max_squares_each: Option<usize>,
    /// What becomes of the squares that nobody takes.
    pub unsold: Unsold,
    /// Whether each period has numbers of its own.
    pub new_numbers_each_period: bool,
}

impl PoolTerms {
    /// Whether `period` has a prize. A quarter that the host gave no share gains none by a rollover.
    pub(crate) fn pays(&self, period: Period) -> bool {
        period == Period::Final || self.prizes.offer().payout_bps[period as usize] > 0
    }
}

/// What becomes of the squares that nobody takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Unsold {
    /// They stay empty, and a prize on one moves to the next period.
    Rollover,
    /// The draw deals them out evenly, free.
    Deal,
}

/// Whose word a pool takes for the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// Its host's, at once.
    ByHost,
    /// A listed game's, once that has stood for the hold.
    Listed,
}

/// How far a pool has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PoolStatus {
    /// Squares can be taken.
    Open,
    /// It has its numbers.
    Drawn,
    /// All four periods have a score.
    Finished,
    /// Nobody owes or wins anything.
    Cancelled,
}

/// A private grid. It is stored by the names of its fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Pool {
    /// What the host chose.
    pub terms: PoolTerms,
    /// Whether the last square brings the draw, which nobody can undo.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub draws_when_full: bool,
    pub(super) people: Vec<Person>,
    /// Those who have paid and hold no square. They are due it back, unless they pick again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) paid_and_gone: Vec<Person>,
    /// The last N of an `entry N`.
    pub(super) entered: u32,
    pub(super) seed: Seed,
    pub(super) drawn_at: Option<Time>,
    pub(super) is_cancelled: bool,
    pub(super) scores: [Option<Score>; 4],
    /// The score that a period had before its present one.
    pub(super) corrected_from: [Option<Score>; 4],
}

impl Pool {
    /// An empty pool on a game that is yet to start.
    pub(crate) fn open(
        terms: PoolTerms,
        game: &Game,
        now: Time,
        rng: &mut impl Rng,
    ) -> Result<Self, PoolError> {
        require_upcoming(game, now)?;
        Ok(Self {
            terms,
            draws_when_full: false,
            people: Vec::new(),
            paid_and_gone: Vec::new(),
            entered: 0,
            seed: Seed::random(rng),
            drawn_at: None,
            is_cancelled: false,
            scores: [None; 4],
            corrected_from: [None; 4],
        })
    }

    pub(crate) fn status(&self) -> PoolStatus {
        match self.drawn_at {
            _ if self.is_cancelled => PoolStatus::Cancelled,
            None => PoolStatus::Open,
            Some(_) if self.scores.iter().all(Option::is_some) => PoolStatus::Finished,
            Some(_) => PoolStatus::Drawn,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.status(), PoolStatus::Finished | PoolStatus::Cancelled)
    }

    /// Those who hold squares, in the order in which they came.
    pub(crate) fn people(&self) -> &[Person] {
        &self.people
    }

    /// [`Pool::people`], and after them those who hold nothing and are due money back.
    pub(crate) fn everyone(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().chain(&self.paid_and_gone)
    }

    /// The place in [`Pool::everyone`] of the person with this [`Person::holder`].
    pub(crate) fn place_of_holder(&self, holder: &PlayerId) -> Option<usize> {
        self.everyone().position(|person| person.holder == *holder)
    }

    pub(super) fn person_mut(&mut self, place: usize) -> &mut Person {
        match place.checked_sub(self.people.len()) {
            Some(among_gone) => &mut self.paid_and_gone[among_gone],
            None => &mut self.people[place],
        }
    }

    /// How many squares are taken, without those that the draw deals.
    pub(crate) fn squares_taken(&self) -> usize {
        self.people.iter().map(|person| person.squares.len()).sum()
    }

    /// Whether a period has ever been decided. From then on only the host can cancel the pool.
    pub(crate) fn has_results(&self) -> bool {
        self.scores.iter().chain(&self.corrected_from).any(Option::is_some)
    }

    /// Whether it serialises to the fields that version 0.2.0 reads and writes.
    pub(crate) fn has_first_shape(&self) -> bool {
        let is_newer =
            |it: &Person| it.paid_before.is_some() || it.is_removed || it.is_name_corrected;
        !self.draws_when_full && !self.everyone().any(is_newer)
    }

    pub(crate) fn price_of(&self, squares: usize) -> Cents {
        self.terms.prizes.offer().price.times(squares)
    }

    /// What a person owes the pot.
    pub(crate) fn owed_by(&self, person: &Person) -> Cents {
        if self.is_cancelled { Cents::ZERO } else { self.price_of(person.squares.len()) }
    }

    /// What is owed in all, and so what is won.
    pub(crate) fn pot(&self) -> Cents {
        self.people.iter().map(|person| self.owed_by(person)).sum()
    }

    /// The SHA-256 of the seed, which is public from the start.
    pub(crate) fn commitment(&self) -> String {
        self.seed.commitment()
    }

    /// The seed, once the pool is drawn.
    pub(crate) fn revealed_seed(&self) -> Option<String> {
        self.drawn_at.map(|_| self.seed.text())
    }

    /// Does what `game` calls for: the draw at kick-off, the periods' scores, or cancelling.
    pub(crate) fn follow(&mut self, game: &Game, scoring: Scoring, now: Time) {
        let (is_cancelled, has_started, scores) = Self::news(game, scoring, now);
        let has_results = self.has_results() || scores.iter().any(Option::is_some);
        if (is_cancelled && !has_results) || (has_started && self.people.is_empty()) {
            self.is_cancelled = true;
        } else if (has_started || self.drawn_at.is_some()) && !self.is_cancelled {
            self.drawn_at.get_or_insert(now);
            for ((known, earlier), score) in
                self.scores.iter_mut().zip(&mut self.corrected_from).zip(scores)
            {
                if *known != score {
                    *earlier = known.or(*earlier).filter(|&earlier| Some(earlier) != score);
                    *known = score;
                }
            }
        }
    }

    /// A game for the host to finish in place of `cancelled`. It has the periods that are decided, and
    /// after them whatever points were last reported.
    pub(crate) fn resume(&self, cancelled: &Game, now: Time) -> Game {
        let mut points = cancelled.points().periods().to_vec();
        let quarters: Vec<Score> = self.scores[..3].iter().map_while(|&score| score).collect();
        points.resize(points.len().max(quarters.len()), Score::default());
        let mut before = Score::default();
        for (scored, &total) in points.iter_mut().zip(&quarters) {
            scored.home = total.home.saturating_sub(before.home);
            scored.away = total.away.saturating_sub(before.away);
            before = total;
        }
        let (home, away): (Vec<_>, Vec<_>) =
            points.iter().map(|it| (i64::from(it.home), i64::from(it.away))).unzip();
        let completed = Some(quarters.len() as i64);
        let mut game = Game::new(cancelled.start(), now);
        if let Ok(report) =
            Report::new(GameStatus::Live, completed, LineScore::new(&home, &away).ok(), None)
        {
            game.report(&report, Source::Operator, now).ok();
        }
        game
    }

    /// All that [`Pool::follow`] acts on: whether the game is cancelled, whether it has started, and its scores.
    pub(crate) fn news(
        game: &Game,
        scoring: Scoring,
        now: Time,
    ) -> (bool, bool, [Option<Score>; 4]) {
        let score = |period| match scoring {
            Scoring::ByHost => game.score_shown(period),
            Scoring::Listed => game.score_now(period).or(game.official(period)),
        };
        (game.is_cancelled(), game.has_surely_started(now), Period::ALL.map(score))
    }
}

pub(super) fn require_upcoming(game: &Game, now: Time) -> Result<(), PoolError> {
    if game.is_cancelled() || game.has_started(now) { Err(PoolError::GameStarted) } else { Ok(()) }
}
