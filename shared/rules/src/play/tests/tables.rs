//! Teams, co-operative and solo games, long matches and interruptions, under the searches, the ladder
//! and the check.

use serde::{Deserialize, Serialize};

use crate::play::{BotTurn, Check, Dice, Flaw, Game, Ladder, Outcome, Refusal, Seat, Terms, check};

const SOLO: usize = 1;
const TOGETHER: usize = 3;
const IN_TEAMS: usize = 4;
const GOAL: u32 = 12;

/// Seats take turns to add 1, 2 or 3. In teams, reaching exactly 12 wins and passing it loses. Alone or
/// together, all must reach it in four turns. `redeal` has nothing to hide, and lets both searches play.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Count<const SEATS: usize> {
    sum: u32,
    turns: usize,
}

impl<const SEATS: usize> Game for Count<SEATS> {
    const ID: &'static str = "count";
    const NAME: &'static str = "Count";
    type Settings = ();
    type Action = u32;
    type View = Self;

    fn terms(_: &()) -> Result<Terms, Refusal> {
        let terms = Terms::seats(SEATS..=SEATS);
        Ok(match SEATS {
            SOLO => terms,
            TOGETHER => terms.cooperative(),
            _ => terms.teams(&[0, 1]),
        })
    }

    fn start(_: &(), _: usize, _: &mut Dice) -> Self {
        Self { sum: 0, turns: 0 }
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![self.turns % SEATS]
    }

    fn actions(&self, _: Seat) -> Vec<u32> {
        vec![1, 2, 3]
    }

    fn act(&mut self, _: Seat, added: &u32, _: &mut Dice) -> Result<(), Refusal> {
        self.sum += added;
        self.turns += 1;
        Ok(())
    }

    fn view(&self, _: Option<Seat>) -> Self {
        self.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        if SEATS == IN_TEAMS {
            let has_won = |seat| (seat % 2 != self.turns % 2) == (self.sum == GOAL);
            return (self.sum >= GOAL).then(|| Outcome::by_score((0..SEATS).map(has_won)));
        }
        let end = if self.sum == GOAL { Outcome::all_win } else { Outcome::all_lose };
        (self.turns == 4).then(|| end(SEATS))
    }

    fn redeal(&self, _: Option<Seat>, _: &mut Dice) -> Option<Self> {
        Some(self.clone())
    }

    fn bot(turn: &BotTurn<Self>, dice: &mut Dice) -> u32 {
        turn.search(dice)
    }
}

#[test]
fn both_searches_win_a_game_alone_or_together() {
    fn scores<const SEATS: usize>() -> [f64; 3] {
        let ladder = Ladder::<Count<SEATS>>::of(10);
        [
            ladder.score(1400, |_, _| 1),
            ladder.score(1400, |_, _| 3),
            ladder.score(1400, |turn, dice| turn.search_hidden(dice)),
        ]
    }
    assert_eq!(scores::<SOLO>(), [1.0, 0.5, 0.5]);
    assert_eq!(scores::<TOGETHER>(), [1.0, 0.5, 0.5]);
}

#[test]
fn a_bot_sets_up_its_partners_win() {
    for seed in 0..20 {
        let turn = BotTurn::of(&Count::<TOGETHER> { sum: 6, turns: 2 }, 2, 1000);
        assert_eq!(turn.search(&mut Dice::seeded(seed)), 3);
    }
}

#[test]
fn at_any_rating_a_team_takes_its_win_and_leaves_the_other_none() {
    for seed in 0..20 {
        let choice = |sum| {
            BotTurn::of(&Count::<IN_TEAMS> { sum, turns: 2 }, 2, 0).search(&mut Dice::seeded(seed))
        };
        assert_eq!([choice(10), choice(7)], [2, 1]);
    }
}

/// Whoever is second wins by making each sum a multiple of four, if their partner does too.
#[test]
fn a_rule_plays_both_seats_of_its_team_and_each_team_in_turn() {
    let perfect = |turn: BotTurn<Count<IN_TEAMS>>, _: &mut Dice| (4 - turn.view.sum % 4).min(3);
    let ladder = Ladder::of(40);
    assert_eq!(ladder.score(1800, perfect), 0.5);
    assert!(ladder.score(1800, |turn, dice| turn.any(dice)) > 0.85);
}

/// Two players race to a far score, and either may shout at any time.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Marathon {
    bug: Bug,
    scores: [usize; 2],
    turn: Seat,
    has_shouted: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Bug {
    #[default]
    None,
    RefusesTheShout,
    BarsTheShout,
    ShoutLosesTheTurn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Move {
    Add(usize),
    Shout,
}

impl Game for Marathon {
    const ID: &'static str = "marathon";
    const NAME: &'static str = "Marathon";
    type Settings = Bug;
    type Action = Move;
    type View = Self;

    fn terms(_: &Bug) -> Result<Terms, Refusal> {
        Ok(Terms::seats(2..=2))
    }

    fn start(&bug: &Bug, _: usize, _: &mut Dice) -> Self {
        Self { bug, scores: [0; 2], turn: 0, has_shouted: false }
    }

    fn to_act(&self) -> Vec<Seat> {
        let is_lost = self.has_shouted && self.bug == Bug::ShoutLosesTheTurn;
        if is_lost { vec![] } else { vec![self.turn] }
    }

    fn actions(&self, _: Seat) -> Vec<Move> {
        (0..=5).map(Move::Add).collect()
    }

    fn interruptions(&self, _: Seat) -> Vec<Move> {
        vec![Move::Shout]
    }

    fn may_interrupt(&self, _: Seat, action: &Move) -> bool {
        *action == Move::Shout && self.bug != Bug::BarsTheShout
    }

    fn act(&mut self, seat: Seat, action: &Move, _: &mut Dice) -> Result<(), Refusal> {
        match *action {
            Move::Shout if self.bug != Bug::RefusesTheShout => self.has_shouted = true,
            Move::Add(points @ 0..=5) => {
                assert_eq!(seat, self.turn, "the engine would not have passed this on");
                self.scores[seat] += points;
                self.turn = 1 - seat;
            }
            _ => return Err(Refusal::new("NO", "No.")),
        }
        Ok(())
    }

    fn view(&self, _: Option<Seat>) -> Self {
        self.clone()
    }

    /// Random play takes 20,000 actions to get there on average, and so often would not.
    fn outcome(&self) -> Option<Outcome> {
        self.scores.iter().any(|&score| score >= 25_000).then(|| Outcome::by_score(self.scores))
    }

    fn estimate(&self, seat: Seat) -> Option<f64> {
        Some((1 + self.scores[seat]) as f64 / (2 + self.scores[0] + self.scores[1]) as f64)
    }

    fn bot(_: &BotTurn<Self>, _: &mut Dice) -> Move {
        Move::Add(5)
    }
}

#[test]
fn an_estimate_guides_a_search_that_could_never_see_the_end() {
    let dice = &mut Dice::seeded(1);
    let turn = BotTurn::of(&Marathon::start(&Bug::None, 2, dice), 0, 1000);
    assert_eq!(turn.search(dice), Move::Add(5));
}

#[test]
fn the_bot_finishes_what_random_play_would_not_and_act_gets_only_what_the_engine_would_give_it() {
    let report = Check::<Marathon>::default().matches(6).report().unwrap();
    assert_eq!(report.actions, 9999);
    assert!((10_000..11_000).contains(&report.most_actions), "{report:?}");
}

#[test]
fn an_interruption_that_is_listed_must_work() {
    let flaw = |bug| Check::<Marathon>::default().settings(bug).try_run().unwrap_err().flaw;
    let shout = r#""Shout""#;
    assert!(
        matches!(flaw(Bug::RefusesTheShout), Flaw::InterruptionRefused(_, it, _) if it == shout)
    );
    assert!(matches!(flaw(Bug::BarsTheShout), Flaw::InterruptionBarred(_, it) if it == shout));
    assert_eq!(flaw(Bug::ShoutLosesTheTurn), Flaw::NobodyToAct);
}

/// One seat says something, and has won.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Speech<const LETTERS: usize>(bool);

impl<const LETTERS: usize> Game for Speech<LETTERS> {
    const ID: &'static str = "speech";
    const NAME: &'static str = "Speech";
    type Settings = ();
    type Action = String;
    type View = ();

    fn terms(_: &()) -> Result<Terms, Refusal> {
        Ok(Terms::seats(1..=1))
    }

    fn start(_: &(), _: usize, _: &mut Dice) -> Self {
        Self(false)
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![0]
    }

    fn actions(&self, _: Seat) -> Vec<String> {
        vec!["x".repeat(LETTERS)]
    }

    fn act(&mut self, _: Seat, _: &String, _: &mut Dice) -> Result<(), Refusal> {
        self.0 = true;
        Ok(())
    }

    fn view(&self, _: Option<Seat>) {}

    fn outcome(&self) -> Option<Outcome> {
        self.0.then(|| Outcome::all_win(1))
    }
}

#[test]
fn an_action_that_is_too_large_is_caught() {
    let failure = Check::<Speech<32_767>>::default().try_run().unwrap_err();
    assert_eq!(failure.flaw, Flaw::ActionTooLarge(32_769));
}

/// As a test's last expression, which is how games of 0.2.0 may call it.
#[test]
fn a_solo_game_passes_the_check() {
    check::<Speech<32_766>>()
}
