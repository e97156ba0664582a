use std::ops::Range;

use chrono::TimeDelta;
use rand::{SeedableRng, rngs::StdRng};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    PlayerId, Time,
    play::{Clock, Dice, Game, Outcome, Refusal, Seat, Terms, engine::*},
};

/// Players roll in turn, and the first to 100 wins.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Race<const VERSION: u32, const SIDES: usize = 6> {
    totals: Vec<usize>,
    turn: Seat,
    fallen: Vec<Seat>,
    echoes: String,
    settings: Settings,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    passes_when_late: bool,
    /// A roll keeps the turn.
    is_greedy: bool,
    is_open: bool,
    /// A pass is listed for a seat with no points.
    passes_at_0: bool,
    teams: Vec<usize>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Move {
    Roll,
    Pass,
    Shout(String),
    Fall,
    /// Out of turn. It takes a point from whoever is to act.
    Heckle,
}

impl<const VERSION: u32, const SIDES: usize> Game for Race<VERSION, SIDES> {
    const ID: &'static str = "race";
    const NAME: &'static str = "Race";
    const VERSION: u32 = VERSION;
    type Settings = Settings;
    type Action = Move;
    type View = Vec<usize>;

    fn terms(settings: &Settings) -> Result<Terms, Refusal> {
        let terms = Terms::seats(1..=8);
        let terms = if settings.teams.is_empty() { terms } else { terms.teams(&settings.teams) };
        Ok(if settings.is_open { terms.open_log() } else { terms })
    }
    fn start(settings: &Settings, seats: usize, _: &mut Dice) -> Self {
        Self {
            totals: vec![0; seats],
            turn: 0,
            fallen: Vec::new(),
            echoes: String::new(),
            settings: settings.clone(),
        }
    }
    fn to_act(&self) -> Vec<Seat> {
        vec![self.turn]
    }
    fn actions(&self, _: Seat) -> Vec<Move> {
        let may_pass = self.settings.passes_at_0 && self.totals[self.turn] == 0;
        [Move::Roll].into_iter().chain(may_pass.then_some(Move::Pass)).collect()
    }
    fn act(&mut self, seat: Seat, step: &Move, dice: &mut Dice) -> Result<(), Refusal> {
        match step {
            Move::Heckle => {
                self.totals[self.turn] = self.totals[self.turn].saturating_sub(1);
                return Ok(());
            }
            Move::Shout(words) => self.echoes.push_str(words),
            _ => {}
        }
        let is_greedy = self.settings.is_greedy && *step == Move::Roll;
        if *step == Move::Roll {
            self.totals[seat] += if is_greedy { 1 } else { 1 + dice.below(SIDES) };
        }
        self.fallen.extend((*step == Move::Fall).then_some(seat));
        let mut next = (seat + usize::from(!is_greedy)..).map(|it| it % self.totals.len());
        self.turn = next.find(|it| !self.fallen.contains(it)).unwrap();
        Ok(())
    }
    fn view(&self, _: Option<Seat>) -> Vec<usize> {
        self.totals.clone()
    }
    fn outcome(&self) -> Option<Outcome> {
        let seats = self.totals.len();
        self.totals.iter().any(|&total| total >= 100).then(|| match self.settings.teams[..] {
            [_] if self.totals[0] >= 100 => Outcome::all_win(seats),
            [_] => Outcome::all_lose(seats),
            _ => Outcome::by_score(&self.totals),
        })
    }
    fn interruptions(&self, _: Seat) -> Vec<Move> {
        vec![Move::Heckle]
    }
    fn on_timeout(&self, _: Seat) -> Option<Move> {
        self.settings.passes_when_late.then_some(Move::Pass)
    }
    fn on_departure(&mut self, seat: Seat, _: &mut Dice) {
        self.totals[seat] /= 2;
    }
    fn is_out(&self, seat: Seat) -> bool {
        self.fallen.contains(&seat)
    }
    fn upgrade(_: u32, mut state: Value) -> Value {
        state["totals"][0] = json!(50);
        state
    }
}

pub(super) const RACE: Rules = Rules::of::<Race<1>>();

pub(super) fn at(seconds: i64) -> Time {
    Time::UNIX_EPOCH + TimeDelta::seconds(seconds)
}

pub(super) fn started(humans: usize, bots: usize, clock: Clock, settings: Value) -> Match {
    let human = |seat| Player::human(PlayerId::new(format!("p{seat}")), "P", 1000);
    let setup = Setup::new(&RACE, Some(settings)).unwrap();
    let table = Table { seats: Some(humans + bots), bots, clock: Some(clock), is_open: false };
    let rng = &mut StdRng::seed_from_u64(1);
    let mut race = setup.host(human(0), table, rng, at(0)).unwrap();
    (1..humans).for_each(|seat| race.join(&RACE, human(seat), Some(seat), at(0)).unwrap());
    race
}

pub(super) fn plain(humans: usize) -> Match {
    started(humans, 0, Clock::per_turn(60), json!({}))
}

pub(super) fn step(
    race: &mut Match,
    seat: Seat,
    step: Move,
    second: i64,
) -> Result<(), MatchError> {
    race.catch_up(&RACE, at(second))?;
    race.act(&RACE, seat, race.players[seat].tally.actions, &json!(step), at(second))
}

pub(super) fn result(race: &Match) -> (&[usize], Reason, Time) {
    let verdict = race.verdict.as_ref().unwrap();
    (&verdict.places, verdict.reason, race.ended_at.unwrap())
}

pub(super) fn resign(race: &mut Match, seat: Seat, second: i64) {
    race.dismiss(seat, at(second));
    race.catch_up(&RACE, at(second)).unwrap();
}

/// Plays to the end, with a roll from the `winner` alone.
pub(super) fn let_win(race: &mut Match, winner: Seat, second: i64) {
    while let [seat] = race.to_act()[..] {
        step(race, seat, if seat == winner { Move::Roll } else { Move::Pass }, second).unwrap();
    }
}

/// The views after these entries, in a match that has turned no page.
pub(super) fn views(
    race: &Match,
    rules: &Rules,
    wanted: Range<usize>,
) -> Result<Vec<Value>, MatchError> {
    let steps = race.replay(rules, &[], Some(0), wanted, usize::MAX)?;
    Ok(steps.into_iter().map(|step| step.view).collect())
}
