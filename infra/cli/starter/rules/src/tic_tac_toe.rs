//! Two players take turns to mark a cell. Three in a line wins, and a full board draws.

use parlor_rules::play::{
    BotTurn, Clock, Dice, Game, JsonSchema, Outcome, Refusal, Schemas, Seat, Terms, schemars,
};
use serde::{Deserialize, Serialize};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// The whole state of a match. Nothing is secret, so it is also the view.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TicTacToe {
    /// The seat that marked each cell, row by row.
    cells: [Option<Seat>; 9],
    turn: Seat,
}

/// What a player sends: `{"cell": 4}`.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mark {
    cell: usize,
}

impl Game for TicTacToe {
    const ID: &'static str = "tic-tac-toe";
    const NAME: &'static str = "Tic-tac-toe";
    type Settings = ();
    type Action = Mark;
    type View = Self;

    fn terms(_settings: &()) -> Result<Terms, Refusal> {
        Ok(Terms::seats(2..=2).clock(Clock::per_turn(60)).open_log())
    }

    fn start(_settings: &(), _seats: usize, _dice: &mut Dice) -> Self {
        Self::default()
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![self.turn]
    }

    fn actions(&self, _seat: Seat) -> Vec<Mark> {
        (0..9).filter(|&cell| self.cells[cell].is_none()).map(|cell| Mark { cell }).collect()
    }

    fn act(&mut self, seat: Seat, mark: &Mark, _dice: &mut Dice) -> Result<(), Refusal> {
        match self.cells.get(mark.cell) {
            None => return Err(Refusal::new("NO_SUCH_CELL", "The cells are 0 to 8.")),
            Some(Some(_)) => return Err(Refusal::new("CELL_TAKEN", "That cell is taken.")),
            Some(None) => {}
        }
        self.cells[mark.cell] = Some(seat);
        self.turn = 1 - seat;
        Ok(())
    }

    fn view(&self, _viewer: Option<Seat>) -> Self {
        self.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        let last = 1 - self.turn;
        if LINES.iter().any(|line| line.iter().all(|&cell| self.cells[cell] == Some(last))) {
            return Some(Outcome::win(last, 2));
        }
        self.cells.iter().all(Option::is_some).then(|| Outcome::draw(2))
    }

    fn bot(turn: &BotTurn<Self>, dice: &mut Dice) -> Mark {
        turn.search(dice)
    }

    /// For `cargo run -- types`, which writes the TypeScript types of the view and the action.
    fn schemas() -> Option<Schemas> {
        Some(Schemas::of::<Self>())
    }
}

#[test]
fn the_rules_hold() {
    parlor_rules::play::check::<TicTacToe>();
}
