//! Cards, and sets of them.

use parlor_rules::play::{JsonSchema, schemars};
use serde::{Deserialize, Serialize};

const RANKS: &str = "23456789TJQKA";
const SUITS: &str = "CDHS";
pub(super) const SPADES: u8 = 3;

/// A rank and then a suit, such as `QS` or `TH`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(into = "String", try_from = "String")]
#[schemars(extend("pattern" = "^[2-9TJQKA][CDHS]$"))]
pub struct Card(pub(super) u8);

impl Card {
    /// From 0 for clubs, through diamonds and hearts, to 3 for spades.
    pub fn suit(self) -> u8 {
        self.0 / 13
    }

    /// From 2, to 14 for an ace.
    pub fn rank(self) -> u8 {
        self.0 % 13 + 2
    }

    /// Whether it takes a trick from the best card so far.
    pub fn beats(self, best: Self) -> bool {
        self > best && (self.suit() == best.suit() || self.suit() == SPADES)
    }
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        let letter = |letters: &str, index: u8| char::from(letters.as_bytes()[usize::from(index)]);
        Self::from_iter([letter(RANKS, card.rank() - 2), letter(SUITS, card.suit())])
    }
}

impl TryFrom<String> for Card {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let index = |(rank, suit)| Some(RANKS.find(rank)? + 13 * SUITS.find(suit)?);
        let index = name.split_at_checked(1).filter(|_| name.len() == 2).and_then(index);
        index.map(|index| Self(index as u8)).ok_or("a card is a rank and a suit, such as QS")
    }
}

/// A set, with a bit for each card. That is small to store and quick to search.
pub(super) type Cards = u64;
pub(super) const DECK: Cards = (1 << 52) - 1;

pub(super) fn suit(suit: u8) -> Cards {
    0x1fff << (13 * suit)
}

pub(super) fn set(cards: &[Card]) -> Cards {
    cards.iter().map(|card| 1 << card.0).sum()
}

/// By suit, and then from the lowest.
pub(super) fn each(mut cards: Cards) -> impl Iterator<Item = Card> {
    std::iter::from_fn(move || {
        let card = (cards != 0).then(|| Card(cards.trailing_zeros() as u8))?;
        cards &= cards - 1;
        Some(card)
    })
}
