//! Who holds each square, and the numbers. Both follow from the seed and from who took what.

use parlor_rules::{PlayerId, money::Period};

use super::{Pool, Unsold};
use crate::rules::{Draw, SquareIndex, draw::Recipe};

/// A square that somebody holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Held {
    /// Their place in [`Pool::people`].
    pub person: usize,
    /// Whether the draw gave it to them.
    pub is_dealt: bool,
}

/// A pool's grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    squares: Vec<Option<Held>>,
    draws: Option<[Draw; 4]>,
}

impl Layout {
    pub(crate) fn holder(&self, square: SquareIndex) -> Option<Held> {
        self.squares[usize::from(square.get())]
    }

    /// The numbers that `period` is decided on, once they are drawn.
    pub(crate) fn draw(&self, period: Period) -> Option<Draw> {
        self.draws.map(|draws| draws[period as usize])
    }
}

impl Pool {
    /// Its grid, with the deal and the numbers once it is drawn.
    pub(crate) fn layout(&self) -> Layout {
        let taken = |square| self.taker_of(square).map(|person| Held { person, is_dealt: false });
        let mut squares: Vec<_> = SquareIndex::all().map(taken).collect();
        let Some(at) = self.drawn_at else { return Layout { squares, draws: None } };

        let nobody = PlayerId::new("");
        let owners: Vec<_> = squares
            .iter()
            .map(|it| it.map_or(&nobody, |it| &self.people[it.person].holder))
            .collect();
        let draws = match self.terms.new_numbers_each_period {
            true => Period::ALL
                .map(|it| Draw::new(&self.seed.of_period(it), owners.iter().copied(), at)),
            false => [Draw::new(&self.seed, owners.iter().copied(), at); 4],
        };
        if self.terms.unsold == Unsold::Deal {
            let recipe = Recipe::new(&self.seed, owners.into_iter());
            let mut empty: Vec<_> =
                (0..squares.len()).filter(|&index| squares[index].is_none()).collect();
            let mut people: Vec<_> = (0..self.people.len()).collect();
            recipe.shuffle("square", &mut empty, |&index| index);
            recipe.shuffle("holder", &mut people, |&place| &self.people[place].holder);
            for (index, &person) in empty.into_iter().zip(people.iter().cycle()) {
                squares[index] = Some(Held { person, is_dealt: true });
            }
        }
        Layout { squares, draws: Some(draws) }
    }
}
