//! Two players on one board.

use std::collections::VecDeque;

use parlor_rules::Time;

use super::{Ending, Move, Outcome, PlannedMove, Player, Reason, Rematch, Settlement, Verdict};
use crate::rules::puzzle::{Cell, Digit, Grid, Puzzle, Seat};

/// The error that loses the game.
pub const FATAL_ERROR: usize = 3;

/// A match from the moment that both players are seated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The board and its solution.
    pub puzzle: Puzzle,
    pub started_at: Time,
    /// Each seat's player and moves.
    pub sides: [Side; 2],
    /// The moves that a bot in seat two has not made yet, soonest first.
    pub plan: VecDeque<PlannedMove>,
    /// The claim that is waiting for an answer.
    pub claim: Option<Claim>,
    pub ending: Option<Ending>,
    /// What it did to the players' records, once it has.
    pub settlement: Option<Settlement>,
    /// Who wants to play again.
    pub rematch: Option<Rematch>,
}

/// One seat's part of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    pub player: Player,
    /// Their right and wrong moves, oldest first.
    pub moves: Vec<Move>,
    /// Their last sign of life.
    pub seen_at: Time,
    /// Whether they have been silent long enough to be claimed against.
    pub idle: bool,
}

/// A demand that an idle opponent show themselves or lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// Who wins if there is no answer.
    pub by: Seat,
    /// When they win.
    pub expires_at: Time,
}

impl Side {
    pub(crate) fn filled(&self) -> usize {
        self.moves.iter().filter(|made| made.correct).count()
    }

    /// How many wrong digits they have tried.
    pub(crate) fn errors(&self) -> usize {
        self.moves.len() - self.filled()
    }
}

impl Game {
    pub(super) fn new(puzzle: Puzzle, players: [Player; 2], now: Time) -> Self {
        let side = |player| Side { player, moves: Vec::new(), seen_at: now, idle: false };
        Self {
            puzzle,
            started_at: now,
            sides: players.map(side),
            plan: VecDeque::new(),
            claim: None,
            ending: None,
            settlement: None,
            rematch: None,
        }
    }

    pub(crate) fn side(&self, seat: Seat) -> &Side {
        &self.sides[seat.index()]
    }

    /// The givens, and every right digit so far.
    pub fn board(&self) -> Grid {
        let mut board = *self.puzzle.givens();
        for made in self.sides.iter().flat_map(|side| &side.moves).filter(|made| made.correct) {
            board.set(made.cell, made.digit);
        }
        board
    }

    /// Whether it has ended, with or without a verdict.
    pub(crate) fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.ending?.verdict
    }

    pub(crate) fn has_bot(&self) -> bool {
        self.sides.iter().any(|side| side.player.is_bot())
    }

    /// Tries a digit, and ends the game if that decides it.
    pub(super) fn place(&mut self, seat: Seat, cell: Cell, digit: Digit, at: Time) -> Outcome {
        if let Some(refusal) = self.refusal(seat, cell, digit) {
            return refusal;
        }
        let correct = self.puzzle.solution().get(cell) == Some(digit);
        let side = &mut self.sides[seat.index()];
        side.moves.push(Move { at, cell, digit, correct });

        if side.errors() >= FATAL_ERROR {
            self.decide(Some(seat.other()), Reason::Errors, at);
        } else if side.filled() == self.puzzle.blanks(seat).count() {
            self.decide(Some(seat), Reason::Completion, at);
        }
        if correct { Outcome::Correct } else { Outcome::Wrong }
    }

    /// A repeat comes first, so that the move that ended the game can be sent again too.
    fn refusal(&self, seat: Seat, cell: Cell, digit: Digit) -> Option<Outcome> {
        let mut tried_here = self.side(seat).moves.iter().filter(|made| made.cell == cell);
        if tried_here.clone().any(|made| made.digit == digit) {
            Some(Outcome::Repeat)
        } else if self.is_over() {
            Some(Outcome::MatchOver)
        } else if !seat.owns(cell) {
            Some(Outcome::OutsideZone)
        } else if self.puzzle.givens().get(cell).is_some() || tried_here.any(|made| made.correct) {
            Some(Outcome::CellFilled)
        } else {
            None
        }
    }

    pub(super) fn decide(&mut self, winner: Option<Seat>, reason: Reason, at: Time) {
        self.end(Ending { at, verdict: Some(Verdict { winner, reason }) });
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.claim = None;
        for side in &mut self.sides {
            side.idle = false;
        }
    }
}
