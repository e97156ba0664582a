//! The guide's game of sticks, in which either player may offer a draw at any time.
//! docs/your-game.md quotes this file.

use parlor_rules::play::{Dice, Game, Outcome, Refusal, Seat, Terms};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sticks {
    left: u8,
    turn: Seat,
    offered_by: Option<Seat>,
    is_drawn: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Move {
    Take(u8),
    OfferDraw { left: u8 },
    AcceptDraw { left: u8 },
}

impl Game for Sticks {
    const ID: &'static str = "sticks";
    const NAME: &'static str = "Sticks";
    type Settings = ();
    type Action = Move;
    type View = Self;

    fn terms(_: &()) -> Result<Terms, Refusal> {
        Ok(Terms::seats(2..=2).open_log())
    }

    fn start(_: &(), seats: usize, dice: &mut Dice) -> Self {
        Self { left: 21, turn: dice.below(seats), offered_by: None, is_drawn: false }
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![self.turn]
    }

    fn actions(&self, _: Seat) -> Vec<Move> {
        (1..=self.left.min(3)).map(Move::Take).collect()
    }

    fn interruptions(&self, seat: Seat) -> Vec<Move> {
        match self.offered_by {
            None => vec![Move::OfferDraw { left: self.left }],
            Some(other) if other != seat => vec![Move::AcceptDraw { left: self.left }],
            Some(_) => Vec::new(),
        }
    }

    fn act(&mut self, seat: Seat, action: &Move, _: &mut Dice) -> Result<(), Refusal> {
        if !self.actions(seat).contains(action) && !self.interruptions(seat).contains(action) {
            return Err(Refusal::new("NOT_NOW", "You cannot do that now."));
        }
        match action {
            Move::OfferDraw { .. } => self.offered_by = Some(seat),
            Move::AcceptDraw { .. } => self.is_drawn = true,
            Move::Take(sticks) => {
                self.left -= sticks;
                self.turn = 1 - seat;
                self.offered_by = None;
            }
        }
        Ok(())
    }

    fn view(&self, _: Option<Seat>) -> Self {
        self.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.is_drawn {
            return Some(Outcome::draw(2));
        }
        (self.left == 0).then(|| Outcome::win(1 - self.turn, 2))
    }
}

#[test]
fn the_rules_hold() {
    parlor_rules::play::check::<Sticks>();
}

#[test]
fn an_answer_that_arrives_late_does_not_accept_a_later_offer() {
    let dice = &mut Dice::seeded(1);
    let mut game = Sticks { left: 21, turn: 0, offered_by: Some(0), is_drawn: false };
    game.act(0, &Move::Take(1), dice).unwrap();
    game.act(0, &Move::OfferDraw { left: 20 }, dice).unwrap();

    assert!(game.act(1, &Move::AcceptDraw { left: 21 }, dice).is_err());
    game.act(1, &Move::AcceptDraw { left: 20 }, dice).unwrap();

    assert_eq!(game.outcome(), Some(Outcome::draw(2)));
}
