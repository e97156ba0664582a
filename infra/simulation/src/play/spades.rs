//! The simulation's own copy of the rules of Spades, for a match of a set number of hands.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::rules::{Rules, items};
use crate::views::play::Step;

type Hands = [Vec<String>; 4];

#[derive(Default)]
pub(super) struct Spades {
    /// Every deal that the match came to.
    deals: Vec<Hands>,
    hands_to_play: usize,
    hand_number: usize,
    held: Hands,
    turn: usize,
    bids: [Option<i64>; 4],
    tricks: [i64; 4],
    trick: Vec<(usize, String)>,
    last_trick: Value,
    scores: [i64; 2],
    bags: [i64; 2],
    last_hand: Value,
}

impl Spades {
    /// A seat was dealt what its replay first shows it in each hand. `None` unless those make a deck.
    pub(super) fn start(last_state: &Value, replays: &[Vec<Step>]) -> Option<Self> {
        let deal = |number: u64| {
            let dealt = |seat: usize| {
                let first =
                    replays.get(seat)?.iter().find(|it| it.state["handNumber"] == number)?;
                Some(cards(&first.state["hand"])).filter(|hand| hand.len() == 13)
            };
            let hands = [dealt(0)?, dealt(1)?, dealt(2)?, dealt(3)?];
            let is_whole = BTreeSet::from_iter(hands.concat()) == deck().collect();
            is_whole.then_some(hands)
        };
        let mut game = Self {
            deals: (1..=last_state["handNumber"].as_u64()?).map(deal).collect::<Option<_>>()?,
            hands_to_play: last_state["hands"].as_u64()? as usize,
            ..Self::default()
        };
        game.deal()?;
        Some(game)
    }

    fn deal(&mut self) -> Option<()> {
        self.held = self.deals.get(self.hand_number)?.clone();
        self.turn = self.hand_number % 4;
        self.hand_number += 1;
        self.bids = [None; 4];
        self.tricks = [0; 4];
        Some(())
    }

    fn is_hand_over(&self) -> bool {
        self.held.iter().all(Vec::is_empty)
    }

    fn take_trick(&mut self) -> Option<()> {
        let led = suit(&self.trick[0].1);
        let strength = |card: &str| {
            (suit(card) == "S", suit(card) == led, deck().position(|other| other == card))
        };
        let &(winner, _) = self.trick.iter().max_by_key(|(_, card)| strength(card))?;
        self.last_trick = json!({"cards": self.trick_as_shown(), "winner": winner});
        self.trick.clear();
        self.tricks[winner] += 1;
        self.turn = winner;
        Some(())
    }

    fn score(&mut self, team: usize) -> i64 {
        let partners = [team, team + 2];
        let is_nil = |seat: &usize| self.bids[*seat] == Some(0);
        let contract: i64 = partners.iter().filter_map(|&seat| self.bids[seat]).sum();
        let taken: i64 = partners.iter().filter(|it| !is_nil(it)).map(|&it| self.tricks[it]).sum();
        let mut points = if taken >= contract { 10 * contract } else { -10 * contract };
        let mut bags = (taken - contract).max(0);
        for seat in partners.into_iter().filter(is_nil) {
            points += if self.tricks[seat] == 0 { 100 } else { -100 };
            bags += self.tricks[seat];
        }
        points += bags;
        self.bags[team] += bags;
        while self.bags[team] >= 10 {
            self.bags[team] -= 10;
            points -= 100;
        }
        self.scores[team] += points;
        points
    }

    fn trick_as_shown(&self) -> Vec<Value> {
        self.trick.iter().map(|(seat, card)| json!({"seat": seat, "card": card})).collect()
    }

    fn view(&self, viewer: Option<usize>) -> Value {
        let is_held_by = |seat: usize, card: &String| self.held[seat].contains(card);
        let hand = deck().filter(|card| viewer.is_some_and(|seat| is_held_by(seat, card)));
        let played: Vec<_> = deck().filter(|card| !(0..4).any(|it| is_held_by(it, card))).collect();
        json!({
            "hand": hand.collect::<Vec<_>>(),
            "handSizes": self.held.each_ref().map(Vec::len),
            "handNumber": self.hand_number,
            "dealer": (self.hand_number + 2) % 4,
            "turn": self.turn,
            "bids": self.bids,
            "tricks": self.tricks,
            "trick": self.trick_as_shown(),
            "lastTrick": self.last_trick,
            "spadesBroken": played.iter().any(|card| suit(card) == "S"),
            "played": played,
            "scores": self.scores,
            "bags": self.bags,
            "lastHand": self.last_hand,
            "target": null,
            "hands": self.hands_to_play,
        })
    }
}

impl Rules for Spades {
    fn is_to_act(&self, seat: usize) -> bool {
        seat == self.turn && !self.is_hand_over()
    }

    fn act(&mut self, seat: usize, action: &Value) -> Option<()> {
        if !options(&self.view(Some(seat)), seat).contains(action) {
            return None;
        }
        self.turn = (seat + 1) % 4;
        let Some(card) = action["card"].as_str() else {
            self.bids[seat] = action["bid"].as_i64();
            return Some(());
        };
        self.held[seat].retain(|held| held != card);
        self.trick.push((seat, card.to_owned()));
        if self.trick.len() == 4 {
            self.take_trick()?;
        }
        if self.is_hand_over() {
            let points = [self.score(0), self.score(1)];
            self.last_hand = json!({"bids": self.bids, "tricks": self.tricks, "points": points});
            if self.hand_number < self.hands_to_play {
                self.deal()?;
            }
        }
        Some(())
    }

    /// Compares the whole view, so that no field of it can tell of another seat's cards.
    fn shows(&self, viewer: Option<usize>, state: &Value) -> bool {
        *state == self.view(viewer)
    }

    fn scores(&self) -> Option<Vec<i64>> {
        self.is_hand_over().then(|| self.scores.repeat(2))
    }
}

/// What a seat may do on its turn, from its own view.
pub(super) fn options(state: &Value, seat: usize) -> Vec<Value> {
    if state["bids"][seat].is_null() {
        return (0..=13).map(|bid| json!({"bid": bid})).collect();
    }
    let is_called_for = |card: &str| match state["trick"][0]["card"].as_str() {
        Some(led) => suit(card) == suit(led),
        None => suit(card) != "S" || state["spadesBroken"] == true,
    };
    let mut hand = cards(&state["hand"]);
    if hand.iter().any(|card| is_called_for(card)) {
        hand.retain(|card| is_called_for(card));
    }
    hand.iter().map(|card| json!({"card": card})).collect()
}

/// A seat's view now, from anybody's `latest` and an `earlier` one of its own in the same hand.
pub(super) fn own_view(latest: &Value, earlier: &Value) -> Option<Value> {
    let played = cards(&latest["played"]);
    let mut view = latest.clone();
    view["hand"] = cards(&earlier["hand"]).into_iter().filter(|it| !played.contains(it)).collect();
    (earlier["handNumber"] == latest["handNumber"]).then_some(view)
}

/// In the order of a view: by suit, and from the lowest.
fn deck() -> impl Iterator<Item = String> {
    "CDHS".chars().flat_map(|suit| "23456789TJQKA".chars().map(move |it| format!("{it}{suit}")))
}

fn suit(card: &str) -> &str {
    card.get(1..).unwrap_or_default()
}

fn cards(list: &Value) -> Vec<String> {
    items(list).filter_map(Value::as_str).map(str::to_owned).collect()
}
