//! A football game, and how reports become official scores.
//!
//! The game, not each board, decides when a score has stood long enough. So all its boards pay on
//! the same score, however long paying them takes and whatever is reported meanwhile.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

use super::{LineScore, Period, Report, Score, Source};
use crate::Time;

/// How long a completed period's score must stand before it is official.
pub const HOLD: TimeDelta = TimeDelta::seconds(120);
/// How long after its start time a game may stay unfinished before it is cancelled.
pub const PATIENCE: TimeDelta = TimeDelta::days(7);
/// The least time that the feed gets to confirm a final score that came late.
const TIME_TO_CONFIRM: TimeDelta = TimeDelta::hours(1);

/// How far a game has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameStatus {
    /// Not reported as begun.
    Scheduled,
    /// Being played.
    Live,
    /// Over.
    Final,
    /// Put off.
    Postponed,
    /// Called off for good.
    Cancelled,
}

impl GameStatus {
    /// The status in lower case.
    pub fn name(self) -> &'static str {
        ["scheduled", "live", "final", "postponed", "cancelled"][self as usize]
    }

    fn progress(self) -> u8 {
        match self {
            Self::Scheduled | Self::Postponed => 0,
            Self::Live => 1,
            Self::Final | Self::Cancelled => 2,
        }
    }
}

/// An operator tried to bring a cancelled game back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is cancelled, and that is final")]
pub struct GameCancelled;

/// What is being said of a completed period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Claim {
    score: Score,
    since: Time,
    /// Only fetches have said so, and silence from a feed is no sign that a score stood.
    needs_fetch: bool,
}

/// One game's schedule and score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    status: GameStatus,
    start: Time,
    /// The start time that a postponement struck out.
    postponed_from: Option<Time>,
    periods_completed: u8,
    points: LineScore,
    /// How many periods' points the operator has fixed.
    overridden: u8,
    /// The operator has given the final score, so the feed has nothing to add.
    finished_by_hand: bool,
    claims: [Option<Claim>; 4],
    official: [Option<Score>; 4],
    disputed: bool,
    created_at: Time,
}

impl Game {
    /// A game scheduled for `start`.
    pub fn new(start: Time, now: Time) -> Self {
        Self {
            status: GameStatus::Scheduled,
            start,
            postponed_from: None,
            periods_completed: 0,
            points: LineScore::default(),
            overridden: 0,
            finished_by_hand: false,
            claims: [None; 4],
            official: [None; 4],
            disputed: false,
            created_at: now,
        }
    }

    /// The status last accepted.
    pub fn status(&self) -> GameStatus {
        self.status
    }

    /// The latest start time.
    pub fn start(&self) -> Time {
        self.start
    }

    /// How many periods are over.
    pub fn periods_completed(&self) -> u8 {
        self.periods_completed
    }

    /// The points by period, a running one included.
    pub fn points(&self) -> &LineScore {
        &self.points
    }

    /// The score that `period` pays on. Once there is one, it never changes.
    pub fn official(&self, period: Period) -> Option<Score> {
        self.official[period as usize]
    }

    /// Whether an official score has been contradicted since the operator last looked.
    pub fn is_disputed(&self) -> bool {
        self.disputed
    }

    /// When the game will kick off by the clock; never, while it waits for a new time.
    pub fn kick_off(&self) -> Option<Time> {
        let struck_out = self.postponed_from == Some(self.start);
        (!struck_out && self.status != GameStatus::Cancelled).then_some(self.start)
    }

    /// Whether anyone has reported play, whatever the clock says.
    pub fn has_been_played(&self) -> bool {
        matches!(self.status, GameStatus::Live | GameStatus::Final)
            || self.periods_completed > 0
            || self.points.total() != Score::default()
            || self.official.iter().any(Option::is_some)
    }

    /// Whether it is too late to buy a square.
    pub fn has_started(&self, now: Time) -> bool {
        self.has_been_played() || self.kick_off().is_some_and(|kick_off| kick_off <= now)
    }

    /// Whether boards have nothing more to learn: it is cancelled, or all four scores are official.
    pub fn is_decided(&self) -> bool {
        self.status == GameStatus::Cancelled || self.official.iter().all(Option::is_some)
    }

    /// Takes a report in. A scoreboard that is behind what is known changes nothing.
    pub fn report(
        &mut self,
        report: &Report,
        from: Source,
        now: Time,
    ) -> Result<(), GameCancelled> {
        let by_hand = from == Source::Operator;
        let mut game = self.clone();
        game.advance(now);
        if game.status == GameStatus::Cancelled {
            if by_hand && report.status != GameStatus::Cancelled {
                return Err(GameCancelled);
            }
        } else if by_hand || !game.outranks(report, now) {
            game.take_schedule(report);
            game.take_points(report, by_hand);
            game.review_claims(from, now);
            game.advance(now);
        }
        *self = game;
        Ok(())
    }

    /// Clears a dispute. Only a further change of an official period's score raises another.
    pub fn resolve(&mut self) {
        self.disputed = false;
    }

    /// Makes official what has stood long enough, and cancels the game if it is overdue.
    pub fn advance(&mut self, now: Time) {
        let overdue = self.gives_up_at().filter(|&at| at <= now);
        let until = overdue.unwrap_or(now);
        let stood =
            |(_, claim): &(Period, Claim)| !claim.needs_fetch && claim.since + HOLD <= until;
        for (period, claim) in self.pending().filter(stood).collect::<Vec<_>>() {
            self.official[period as usize] = Some(claim.score);
        }
        if overdue.is_some() {
            self.status = GameStatus::Cancelled;
        }
    }

    /// When [`advance`](Self::advance) will next change something.
    pub fn next_deadline(&self) -> Option<Time> {
        let holds = self.pending().filter(|(_, claim)| !claim.needs_fetch);
        holds.map(|(_, claim)| claim.since + HOLD).chain(self.gives_up_at()).min()
    }

    /// The claims that may yet become official.
    fn pending(&self) -> impl Iterator<Item = (Period, Claim)> {
        let open = |period: &Period| !self.is_decided() && self.official(*period).is_none();
        let claim = |period| Some((period, self.claims[period as usize]?));
        Period::ALL.into_iter().filter(open).filter_map(claim)
    }

    fn gives_up_at(&self) -> Option<Time> {
        // A game that is first heard of after its start has no boards, and keeps its state a while.
        let limit = self.start.max(self.created_at).checked_add_signed(PATIENCE)?;
        match self.status {
            GameStatus::Cancelled => None,
            GameStatus::Final => {
                let unconfirmed = self.pending().filter(|(_, claim)| claim.needs_fetch);
                unconfirmed.map(|(_, claim)| limit.max(claim.since + TIME_TO_CONFIRM)).max()
            }
            _ if self.is_decided() => None,
            _ => Some(limit),
        }
    }

    /// Whether what is known is newer than a scoreboard's report, or overrides it.
    fn outranks(&self, report: &Report, now: Time) -> bool {
        let fewer_periods = |(completed, _): &(u8, _)| *completed < self.periods_completed;
        let start = report.start.unwrap_or(self.start);
        self.finished_by_hand
            || report.status.progress() < self.status.progress()
            || report.play.as_ref().is_some_and(fewer_periods)
            || match report.status {
                GameStatus::Cancelled => self.status == GameStatus::Final,
                // Believing an old copy of the schedule would kick the game off and refund boards.
                GameStatus::Scheduled => self.postponed_from == Some(start) && start <= now,
                GameStatus::Postponed => start < self.start,
                GameStatus::Live | GameStatus::Final => false,
            }
    }

    fn take_schedule(&mut self, report: &Report) {
        self.postponed_from = match (report.status, report.start) {
            (GameStatus::Postponed, None) => Some(self.start),
            (GameStatus::Postponed, Some(start)) if start < self.start => Some(start),
            (GameStatus::Postponed, Some(_)) => self.postponed_from.or(Some(self.start)),
            _ => None,
        };
        self.start = report.start.unwrap_or(self.start);
        self.status = report.status;
    }

    fn take_points(&mut self, report: &Report, by_hand: bool) {
        self.finished_by_hand = by_hand && report.status == GameStatus::Final;
        let Some((completed, points)) = &report.play else { return };
        self.periods_completed = *completed;
        if by_hand {
            self.overridden = *completed;
            self.points = points.clone();
        } else {
            self.points = points.overridden_by(&self.points, self.overridden.into());
        }
    }

    fn review_claims(&mut self, from: Source, now: Time) {
        if self.status == GameStatus::Cancelled {
            return;
        }
        let fetched = from == Source::Polled;
        for period in Period::ALL {
            let (score, official) = (self.score_at(period), self.official(period));
            match &mut self.claims[period as usize] {
                Some(claim) if Some(claim.score) == score => {
                    claim.needs_fetch &= fetched && now < claim.since + HOLD;
                }
                None if score.is_none() => {}
                claim => {
                    *claim = score.map(|score| Claim { score, since: now, needs_fetch: fetched });
                    self.disputed |= official.is_some() && official != score;
                }
            }
        }
    }

    /// The cumulative score at the end of `period`, if that has come.
    fn score_at(&self, period: Period) -> Option<Score> {
        if period == Period::Final {
            return (self.status == GameStatus::Final).then(|| self.points.total());
        }
        let quarters = period as usize + 1;
        (usize::from(self.periods_completed) >= quarters).then(|| self.points.after(quarters))
    }
}
