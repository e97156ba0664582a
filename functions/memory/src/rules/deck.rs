use std::fmt;

use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Seat;

pub const PAIRS: usize = 8;
pub const CARDS: usize = 2 * PAIRS;

/// Stored decks hold indexes into this list, so it may only grow at its end.
const EMOJI: [&str; 24] = [
    "🌹", "💌", "🍓", "🌙", "🎈", "🦋", "🍰", "🎁", "🌻", "🐧", "🍒", "🌈", "🎵", "🦊", "🍩", "🌊",
    "🔑", "🐝", "🍉", "🎨", "🌵", "🐳", "🍀", "🚲",
];

/// A place on the board, from 0 to 15.
///
/// It displays as the id of the card that lies there, `card_0` to `card_15`. An id made from the
/// place alone cannot say anything about the face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Position(u8);

impl Position {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CARDS as u8).map(Self)
    }

    /// The position of the card with this id, if there is such a card.
    pub(crate) fn of_card(id: &str) -> Option<Self> {
        let position = Self::try_from(id.strip_prefix("card_")?.parse::<u8>().ok()?).ok()?;
        (position.to_string() == id).then_some(position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "card_{}", self.0)
    }
}

impl TryFrom<u8> for Position {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        (usize::from(index) < CARDS).then_some(Self(index)).ok_or("no such position")
    }
}

impl From<Position> for u8 {
    fn from(position: Position) -> Self {
        position.0
    }
}

/// What the two cards of a pair show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Face(u8);

impl Face {
    pub fn emoji(self) -> &'static str {
        EMOJI[usize::from(self.0)]
    }

    /// The pair's id. It follows from the picture, so it says nothing about the rest of the deck.
    pub(crate) fn pair_id(self) -> String {
        format!("pair_{}", self.0)
    }
}

impl TryFrom<u8> for Face {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        (usize::from(index) < EMOJI.len()).then_some(Self(index)).ok_or("no such face")
    }
}

impl From<Face> for u8 {
    fn from(face: Face) -> Self {
        face.0
    }
}

/// Eight pairs, laid out.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck([Face; CARDS]);

impl Deck {
    /// Picks eight pictures and shuffles two of each.
    pub fn shuffled(rng: &mut impl Rng) -> Self {
        let mut faces: [Face; EMOJI.len()] = std::array::from_fn(|index| Face(index as u8));
        faces.shuffle(rng);
        let mut cards: [Face; CARDS] = std::array::from_fn(|index| faces[index / 2]);
        cards.shuffle(rng);
        Self(cards)
    }

    /// A deck with these faces by position, if each is a known face and appears exactly twice.
    pub fn arranged(faces: [u8; CARDS]) -> Option<Self> {
        let is_paired = |face: &u8| faces.iter().filter(|other| *other == face).count() == 2;
        let valid = faces.iter().all(|face| Face::try_from(*face).is_ok() && is_paired(face));
        valid.then(|| Self(faces.map(Face)))
    }

    pub(super) fn face(&self, position: Position) -> Face {
        self.0[usize::from(position.0)]
    }
}

/// Keeps the faces out of logs.
impl fmt::Debug for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Deck(..)")
    }
}

/// A card as a player may see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    pub position: Position,
    /// Its face, unless it is face down.
    pub face: Option<Face>,
    /// Who found its pair.
    pub matched_by: Option<Seat>,
}
