use chrono::TimeDelta;
use rand::{SeedableRng, rngs::StdRng};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::*;
use crate::{
    PlayerId, Time,
    play::{Clock, Dice, Game, Outcome, Refusal, Seat, Terms},
};

/// Players roll in turn, and the first to 100 wins.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Race<const VERSION: u32, const SIDES: usize = 6> {
    totals: Vec<usize>,
    turn: Seat,
    fallen: Vec<Seat>,
    settings: Settings,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    passes_when_late: bool,
    /// A roll keeps the turn.
    is_greedy: bool,
    is_open: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Step {
    Roll,
    Pass,
    Shout(String),
    Fall,
}

impl<const VERSION: u32, const SIDES: usize> Game for Race<VERSION, SIDES> {
    const ID: &'static str = "race";
    const NAME: &'static str = "Race";
    const VERSION: u32 = VERSION;
    type Settings = Settings;
    type Action = Step;
    type View = Vec<usize>;

    fn terms(settings: &Settings) -> Result<Terms, Refusal> {
        let terms = Terms::seats(2..=8);
        Ok(if settings.is_open { terms.open_log() } else { terms })
    }
    fn start(settings: &Settings, seats: usize, _: &mut Dice) -> Self {
        Self { totals: vec![0; seats], turn: 0, fallen: Vec::new(), settings: settings.clone() }
    }
    fn to_act(&self) -> Vec<Seat> {
        vec![self.turn]
    }
    fn actions(&self, _: Seat) -> Vec<Step> {
        vec![Step::Roll]
    }
    fn act(&mut self, seat: Seat, step: &Step, dice: &mut Dice) -> Result<(), Refusal> {
        let is_greedy = self.settings.is_greedy && *step == Step::Roll;
        if *step == Step::Roll {
            self.totals[seat] += if is_greedy { 1 } else { 1 + dice.below(SIDES) };
        }
        self.fallen.extend((*step == Step::Fall).then_some(seat));
        let mut next = (seat + usize::from(!is_greedy)..).map(|it| it % self.totals.len());
        self.turn = next.find(|it| !self.fallen.contains(it)).unwrap();
        Ok(())
    }
    fn view(&self, _: Option<Seat>) -> Vec<usize> {
        self.totals.clone()
    }
    fn outcome(&self) -> Option<Outcome> {
        self.totals.iter().any(|&total| total >= 100).then(|| Outcome::by_score(&self.totals))
    }
    fn on_timeout(&self, _: Seat) -> Option<Step> {
        self.settings.passes_when_late.then_some(Step::Pass)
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

const RACE: Rules = Rules::of::<Race<1>>();

fn at(seconds: i64) -> Time {
    Time::UNIX_EPOCH + TimeDelta::seconds(seconds)
}

fn started(humans: usize, bots: usize, clock: Clock, settings: Value) -> Match {
    let human = |seat| Player::human(PlayerId::new(format!("p{seat}")), "P", 1000);
    let (setup, seats) = (Setup::new(&RACE, Some(settings)).unwrap(), (Some(humans + bots), bots));
    let rng = &mut StdRng::seed_from_u64(1);
    let mut race = setup.host(human(0), seats, Some(clock), rng, at(0)).unwrap();
    (1..humans).for_each(|seat| race.join(&RACE, human(seat), at(0)).unwrap());
    race
}

fn plain(humans: usize) -> Match {
    started(humans, 0, Clock::per_turn(60), json!({}))
}

fn step(race: &mut Match, seat: Seat, step: Step, second: i64) -> Result<(), MatchError> {
    race.catch_up(&RACE, at(second))?;
    race.act(&RACE, seat, race.actions_of(seat).count(), &json!(step), at(second))
}

fn result(race: &Match) -> (&[usize], Reason, Time) {
    let verdict = race.verdict.as_ref().unwrap();
    (&verdict.places, verdict.reason, race.ended_at.unwrap())
}

#[test]
fn a_bank_runs_only_on_its_turn_and_grows_with_each_action() {
    let mut race = started(2, 0, Clock::bank(100, 5), json!({"passes_when_late": true}));
    step(&mut race, 0, Step::Roll, 30).unwrap();
    step(&mut race, 1, Step::Roll, 40).unwrap();
    let left = |seat: Seat| race.players[seat].time_left(at(50)).num_seconds();
    assert_eq!([left(0), left(1)], [65, 95]);

    race.catch_up(&RACE, at(9999)).unwrap();

    assert_eq!(result(&race), (&[2, 1][..], Reason::Timeout, at(115)), "no pass saves a bank");
}

#[test]
fn turns_that_ran_out_are_played_at_their_own_times_however_late_anyone_looks() {
    let mut late = started(2, 0, Clock::per_turn(60), json!({"passes_when_late": true}));
    let mut watched = late.clone();

    late.catch_up(&RACE, at(200)).unwrap();
    (1..=200).for_each(|second| watched.catch_up(&RACE, at(second)).unwrap());

    assert_eq!(late, watched);
    let log: Vec<_> = late.log.iter().map(|entry| (entry.seat, entry.kind, entry.at)).collect();
    assert_eq!(
        log,
        [(0, 60), (1, 120), (0, 180)].map(|(seat, s)| (seat, EntryKind::Timeout, at(s)))
    );
    assert_eq!(late.act(&RACE, 1, 0, &json!("Roll"), at(200)), Err(MatchError::StaleTurn(1)));
}

#[test]
fn a_third_missed_turn_in_a_row_forfeits() {
    let mut race = started(2, 0, Clock::per_turn(10), json!({"passes_when_late": true}));
    step(&mut race, 0, Step::Roll, 45).unwrap();

    race.catch_up(&RACE, at(1000)).unwrap();

    assert_eq!(result(&race), (&[1, 2][..], Reason::Timeout, at(55)));
}

#[test]
fn a_player_who_is_knocked_out_keeps_their_place_whoever_resigns_later() {
    let mut race = plain(4);
    step(&mut race, 0, Step::Fall, 1).unwrap();
    step(&mut race, 1, Step::Fall, 2).unwrap();

    race.dismiss(1, at(3));
    race.dismiss(2, at(4));
    race.catch_up(&RACE, at(4)).unwrap();

    assert_eq!(result(&race), (&[4, 3, 2, 1][..], Reason::Forfeit, at(4)));
}

#[test]
fn another_seats_action_is_shown_before_the_end_only_in_an_open_log() {
    for is_open in [false, true] {
        let mut race = started(2, 0, Clock::per_turn(60), json!({"is_open": is_open}));
        step(&mut race, 0, Step::Roll, 1).unwrap();
        let shown = [Some(0), Some(1), None].map(|viewer| race.shows(&race.log[0], viewer));
        assert_eq!(shown, [true, is_open, is_open]);
    }
}

#[test]
fn those_who_leave_place_last_and_the_first_to_leave_last_of_all() {
    let mut race = plain(4);
    race.dismiss(2, at(1));
    race.catch_up(&RACE, at(60)).unwrap();
    assert_eq!(race.to_act(), [1], "seat 0 has timed out, and its bot has rolled");
    assert_eq!(step(&mut race, 0, Step::Roll, 60), Err(MatchError::NotActive));

    while let [seat] = race.to_act()[..] {
        step(&mut race, seat, if seat == 3 { Step::Roll } else { Step::Pass }, 61).unwrap();
    }

    assert_eq!(result(&race), (&[3, 2, 4, 1][..], Reason::Completion, at(61)));
    let replay = race.replay(&RACE, 1, 0..usize::MAX).unwrap();
    assert_eq!(replay.views.last(), Some(&race.view(&RACE, Some(1)).unwrap().state));
}

#[test]
fn a_dismissal_does_not_overtake_a_clock_that_ran_out_before_it() {
    let mut race = plain(2);
    race.dismiss(1, at(61));
    race.catch_up(&RACE, at(61)).unwrap();
    assert_eq!(result(&race), (&[2, 1][..], Reason::Timeout, at(60)));
}

#[test]
fn bots_do_not_play_on_among_themselves() {
    let mut race = started(1, 3, Clock::per_turn(60), json!({}));
    race.dismiss(0, at(1));
    race.catch_up(&RACE, at(1)).unwrap();
    assert_eq!(result(&race), (&[4, 1, 1, 1][..], Reason::Forfeit, at(1)));
}

#[test]
fn a_bot_with_a_long_turn_takes_it_in_parts() {
    let mut race = started(1, 1, Clock::per_turn(60), json!({"is_greedy": true}));
    step(&mut race, 0, Step::Pass, 1).unwrap();
    assert_eq!((race.log.len(), race.due_at()), (33, Some(at(1))));

    race.catch_up(&RACE, at(500)).unwrap();

    assert_eq!((race.log.len(), race.due_at()), (65, Some(at(500))));
}

#[test]
fn only_a_long_turn_that_a_player_did_not_give_themselves_is_announced() {
    let is_announced = |race: &Match| race.players[0].turn.unwrap().is_announced;
    assert!(is_announced(&started(2, 0, Clock::per_turn(61), json!({}))));
    assert!(!is_announced(&plain(2)));

    let mut against_a_bot = started(1, 1, Clock::per_turn(61), json!({}));
    step(&mut against_a_bot, 0, Step::Roll, 1).unwrap();
    assert!(!is_announced(&against_a_bot));
}

#[test]
fn an_action_that_takes_a_match_past_its_size_changes_nothing() {
    let mut race = plain(2);
    let before = race.clone();
    assert_eq!(step(&mut race, 0, Step::Shout("a".repeat(33_000)), 1), Err(MatchError::TooLarge));
    assert_eq!(race, before);
}

#[test]
fn a_player_cannot_win_on_time_by_filling_the_match() {
    let mut race = plain(2);
    let fits =
        |length: &usize| step(&mut race.clone(), 0, Step::Shout("a".repeat(*length)), 1).is_ok();
    let longest = (32_000..33_000).rev().find(fits).unwrap();
    step(&mut race, 0, Step::Shout("a".repeat(longest)), 1).unwrap();
    assert_eq!(step(&mut race, 1, Step::Roll, 2), Err(MatchError::TooLarge));

    race.catch_up(&RACE, at(61)).unwrap();

    assert_eq!(race.status(), Status::Abandoned);
}

#[test]
fn a_newer_game_upgrades_a_match_once_and_the_older_then_leaves_it_alone() {
    let (mut race, newer) = (plain(2), Rules::of::<Race<2>>());
    race.act(&newer, 0, 0, &json!("Roll"), at(1)).unwrap();

    assert!(race.view(&newer, None).unwrap().state[0].as_u64().unwrap() > 50);
    assert_eq!(step(&mut race, 1, Step::Roll, 2), Err(MatchError::NewerVersion(2)));
}

#[test]
fn a_replay_is_refused_once_the_rules_would_tell_another_story() {
    let mut race = started(1, 1, Clock::per_turn(60), json!({}));
    assert_eq!(race.replay(&RACE, 0, 0..9), Err(MatchError::NotOver));
    while !race.is_over() {
        step(&mut race, 0, Step::Roll, 1).unwrap();
    }

    assert_eq!(race.replay(&RACE, 0, 2..5).unwrap().views.len(), 3);
    for changed in [Rules::of::<Race<1, 5>>(), Rules::of::<Race<1, 60>>()] {
        assert_eq!(race.replay(&changed, 0, 0..9), Err(MatchError::RulesChanged));
    }
}
