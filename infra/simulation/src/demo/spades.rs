//! How a stand-in plays Spades: by a beginner's rules of thumb, so that a visitor can win.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::views::play::Match;

const RANKS: &str = "23456789TJQKA";

/// A rank and then a suit, such as `QS`.
#[derive(Deserialize)]
struct Card(String);

impl Card {
    fn rank(&self) -> Option<usize> {
        RANKS.find(self.0.get(..1)?)
    }

    fn is_spade(&self) -> bool {
        self.0.ends_with('S')
    }

    fn beats(&self, best: &Self) -> bool {
        let is_same_suit = self.0.get(1..) == best.0.get(1..);
        if is_same_suit { self.rank() > best.rank() } else { self.is_spade() }
    }
}

#[derive(Deserialize)]
struct Table {
    hand: Vec<Card>,
    trick: Vec<Play>,
}

#[derive(Deserialize)]
struct Play {
    seat: usize,
    card: Card,
}

pub(super) fn choose(view: &Match) -> Option<Value> {
    let Table { hand, trick } = Table::deserialize(&view.state).ok()?;
    let cards = view.legal_actions.iter().map(|action| Card::deserialize(&action["card"]));
    Some(match cards.collect::<Result<Vec<_>, _>>() {
        Ok(playable) => json!({"card": pick(playable, &trick, view.you?)?.0}),
        Err(_) => json!({"bid": bid(&hand)}),
    })
}

/// A trick for each ace and king, and for each spade past the third.
fn bid(hand: &[Card]) -> usize {
    let high_cards = hand.iter().filter(|card| card.0.starts_with(['A', 'K'])).count();
    let spades = hand.iter().filter(|card| card.is_spade()).count();
    (high_cards + spades.saturating_sub(3)).clamp(1, 13)
}

/// Leads high. Takes an opponent's trick as cheaply as it can, and otherwise plays low.
fn pick(mut playable: Vec<Card>, trick: &[Play], seat: usize) -> Option<Card> {
    let best = trick.iter().reduce(|best, it| if it.card.beats(&best.card) { it } else { best });
    let Some(best) = best else { return playable.into_iter().max_by_key(Card::rank) };
    playable.sort_by_key(|card| (card.is_spade(), card.rank()));
    let is_partners = best.seat % 2 == seat % 2;
    let winner = playable.iter().position(|card| !is_partners && card.beats(&best.card));
    playable.into_iter().nth(winner.unwrap_or(0))
}
