use serde::{Deserialize, Serialize};

use crate::play::{BotTurn, Dice, Game, Outcome, Refusal, STRONGEST, Seat, Terms};

/// One seat picks a number of faces, and wins if a die shows one of them. With none, nothing happens.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Wager {
    offered: Vec<usize>,
    has_won: Option<bool>,
}

const GAMBLER: Seat = 2;

impl Game for Wager {
    const ID: &'static str = "wager";
    const NAME: &'static str = "Wager";
    type Settings = Vec<usize>;
    type Action = usize;
    type View = Self;

    fn terms(_: &Vec<usize>) -> Result<Terms, Refusal> {
        Ok(Terms::seats(3..=3))
    }

    fn start(offered: &Vec<usize>, _: usize, _: &mut Dice) -> Self {
        Self { offered: offered.clone(), has_won: None }
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![GAMBLER]
    }

    fn actions(&self, _: Seat) -> Vec<usize> {
        self.offered.clone()
    }

    fn act(&mut self, _: Seat, &faces: &usize, dice: &mut Dice) -> Result<(), Refusal> {
        self.has_won = (faces > 0).then(|| dice.below(6) < faces);
        Ok(())
    }

    fn view(&self, _: Option<Seat>) -> Self {
        self.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.has_won.map(|has_won| Outcome::win(if has_won { GAMBLER } else { 0 }, 3))
    }
}

fn choice(offered: &[usize], rating: u32, seed: u64) -> usize {
    let dice = &mut Dice::seeded(seed);
    BotTurn::of(&Wager::start(&offered.to_vec(), 3, dice), GAMBLER, rating).search(dice)
}

#[test]
fn a_game_of_chance_is_searched_by_its_odds() {
    for seed in 0..5 {
        assert_eq!(choice(&[2, 4, 3, 1], STRONGEST, seed), 4);
    }
}

#[test]
fn a_search_ends_with_a_legal_action_though_the_game_never_does() {
    for rating in [0, 1000, u32::MAX] {
        assert_eq!(choice(&[0, 0], rating, 1), 0);
    }
}

/// Seats take turns to name a number. Naming the one that is up wins, and every action but one puts up 0.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Snap {
    numbers: usize,
    up: Option<usize>,
    turn: Seat,
    is_won: bool,
}

const SAFE: usize = 7;

impl Game for Snap {
    const ID: &'static str = "snap";
    const NAME: &'static str = "Snap";
    type Settings = usize;
    type Action = usize;
    type View = Self;

    fn terms(_: &usize) -> Result<Terms, Refusal> {
        Ok(Terms::seats(3..=3))
    }

    fn start(&numbers: &usize, _: usize, _: &mut Dice) -> Self {
        Self { numbers, up: None, turn: 1, is_won: false }
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![self.turn]
    }

    fn actions(&self, _: Seat) -> Vec<usize> {
        (0..self.numbers).collect()
    }

    fn act(&mut self, seat: Seat, &number: &usize, _: &mut Dice) -> Result<(), Refusal> {
        self.is_won = self.up == Some(number);
        self.up = (number != SAFE).then_some(0);
        self.turn = if self.is_won { seat } else { (seat + 1) % 3 };
        Ok(())
    }

    fn view(&self, _: Option<Seat>) -> Self {
        self.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_won.then(|| Outcome::win(self.turn, 3))
    }
}

#[test]
fn any_game_takes_its_one_win_and_finds_its_one_safe_action_at_any_rating() {
    for rating in (0..=3000).step_by(500) {
        let dice = &mut Dice::seeded(rating.into());
        let threatened = Snap::start(&300, 3, dice);
        let winning = Snap { up: Some(123), ..threatened.clone() };

        assert_eq!(BotTurn::of(&winning, 1, rating).search(dice), 123);
        assert_eq!(BotTurn::of(&threatened, 1, rating).search(dice), SAFE);
    }
}
