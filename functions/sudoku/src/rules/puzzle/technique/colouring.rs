//! Simple colouring.
//!
//! Where a digit has two places in a house, exactly one is right. Such links join into chains
//! whose cells alternate between two colours, and one colour is right throughout. A colour that
//! sees itself is the wrong one, and a cell that sees both colours cannot hold the digit.

use crate::rules::puzzle::{
    Cell,
    board::{Board, ByDigit},
    cell_set::{CellSet, HOUSES},
};

/// What colouring rules out.
pub(super) fn find(board: &Board) -> ByDigit {
    std::array::from_fn(|digit| {
        let places = board.places_for(digit);
        let links: Vec<_> =
            HOUSES.iter().map(|&house| house & places).filter(|link| link.len() == 2).collect();
        let mut ruled_out = CellSet::EMPTY;
        let mut uncoloured = links.iter().fold(CellSet::EMPTY, |cells, &link| cells | link);
        while let Some(start) = uncoloured.first() {
            let [red, blue] = colour_chain(start, &links);
            for colour in [red, blue] {
                if !(colour & colour.seen_by_any()).is_empty() {
                    ruled_out |= colour;
                }
            }
            ruled_out |= (red.seen_by_any() & blue.seen_by_any()) - red - blue;
            uncoloured -= red | blue;
        }
        ruled_out
    })
}

/// The two colours of the chain through `start`.
fn colour_chain(start: Cell, links: &[CellSet]) -> [CellSet; 2] {
    let mut colours = [CellSet::of(start), CellSet::EMPTY];
    loop {
        let before = colours;
        for &link in links {
            for (this, other) in [(0, 1), (1, 0)] {
                if !(link & colours[this]).is_empty() {
                    colours[other] |= link - colours[this];
                }
            }
        }
        if colours == before {
            return colours;
        }
    }
}
