//! How a scripted player chooses moves, from nothing but what the API has shown it.

use std::collections::BTreeMap;

use parlor_sudoku::rules::puzzle::{Grid, solve};
use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};

use super::views::{Card, Match, Move, Puzzle};

/// The right digits for the blanks left in the viewer's zone, shuffled. `None` if the match shows
/// no puzzle with one solution.
pub(crate) fn right_moves(view: &Match, rng: &mut impl Rng) -> Option<Vec<Move>> {
    let state = view.game_state.as_ref()?;
    let givens: String = state.initial_board.as_flattened().iter().map(u8::to_string).collect();
    let solution = solve(&givens.parse::<Grid>().ok()?).ok()?.rows();
    let zone = if view.you == 1 { 0..4_u8 } else { 5..9 };
    let at = |grid: &[[u8; 9]; 9], row: u8, col: u8| grid[usize::from(row)][usize::from(col)];
    let mut moves: Vec<Move> = (zone.flat_map(|row| (0..9).map(move |col| (row, col))))
        .filter(|&(row, col)| at(&state.board, row, col) == 0)
        .map(|(row, col)| Move { row, col, value: at(&solution, row, col), is_correct: true })
        .collect();
    moves.shuffle(rng);
    Some(moves)
}

/// A wrong digit in the same cell.
pub(crate) fn slip(right: Move) -> Move {
    Move { value: right.value % 9 + 1, is_correct: false, ..right }
}

/// The faces that a Memory Flip player has seen, by card.
#[derive(Default)]
pub(crate) struct Recall(BTreeMap<String, String>);

impl Recall {
    pub(crate) fn see<'a>(&mut self, cards: impl IntoIterator<Item = &'a Card>) {
        let faces =
            cards.into_iter().filter_map(|card| Some((card.id.clone(), card.emoji.clone()?)));
        self.0.extend(faces);
    }

    /// One of a pair that it knows, or else any hidden card.
    pub(crate) fn first(&self, puzzle: &Puzzle, rng: &mut impl Rng) -> Option<String> {
        let hidden = hidden(puzzle);
        let known = hidden.iter().find(|card| self.twin(card, &hidden).is_some());
        known.or(hidden.choose(rng)).map(|&card| card.to_owned())
    }

    /// The twin of `first` if it knows it, or else any other hidden card.
    pub(crate) fn second(
        &self,
        puzzle: &Puzzle,
        first: &str,
        rng: &mut impl Rng,
    ) -> Option<String> {
        let others: Vec<_> = hidden(puzzle).into_iter().filter(|&card| card != first).collect();
        self.twin(first, &others).or(others.choose(rng).copied()).map(str::to_owned)
    }

    fn twin<'a>(&self, card: &str, among: &[&'a str]) -> Option<&'a str> {
        let face = self.0.get(card)?;
        among.iter().copied().find(|&other| other != card && self.0.get(other) == Some(face))
    }
}

fn hidden(puzzle: &Puzzle) -> Vec<&str> {
    let hidden = puzzle.cards.iter().filter(|card| card.status == "hidden");
    hidden.map(|card| card.id.as_str()).collect()
}
