//! Spades by the usual rules of thumb, with a memory of every card played.

use parlor_games::{
    Spades,
    spades::{self, Move, Table},
};
use parlor_rules::play::{BotTurn, Seat};

use super::{Rule, rule};

const SPADES: usize = 3;
/// What is taken off the count of tricks. With more or less, the rule loses to itself.
const CAUTION: f64 = 0.4;

/// A card, as read from its name.
#[derive(Clone, Copy)]
struct Card {
    card: spades::Card,
    suit: usize,
    /// From 2, to 14 for an ace.
    rank: usize,
}

impl Card {
    fn of(&card: &spades::Card) -> Self {
        let name = String::from(card);
        let rank = 2 + "23456789TJQKA".find(&name[..1]).unwrap();
        Self { card, suit: "CDHS".find(&name[1..]).unwrap(), rank }
    }

    fn beats(self, best: Self) -> bool {
        if self.suit == best.suit { self.rank > best.rank } else { self.suit == SPADES }
    }
}

pub(crate) fn all() -> Vec<Rule<Spades>> {
    vec![
        rule("random", |turn: BotTurn<Spades>, dice| turn.any(dice)),
        rule("bid 3, and play the highest card", |turn: BotTurn<Spades>, _| {
            cards(&turn).last().map_or(Move::Bid(3), |it| Move::Card(it.card))
        }),
        rule("sensible", |turn, _| sensible(&turn)),
    ]
}

pub(crate) fn sensible(turn: &BotTurn<Spades>) -> Move {
    let table = &turn.view;
    let player = Player {
        table,
        seat: turn.seat,
        hand: table.hand.iter().map(Card::of).collect(),
        played: table.played.iter().map(Card::of).collect(),
        trick: table.trick.iter().map(|play| (play.seat, Card::of(&play.card))).collect(),
        cards: cards(turn),
    };
    if player.cards.is_empty() { Move::Bid(player.bid()) } else { Move::Card(player.card().card) }
}

/// Those that may be played, from the weakest.
fn cards(turn: &BotTurn<Spades>) -> Vec<Card> {
    let is_legal = |it: &Card| turn.actions.contains(&Move::Card(it.card));
    let mut cards: Vec<Card> = turn.view.hand.iter().map(Card::of).filter(is_legal).collect();
    cards.sort_by_key(|card| (card.suit == SPADES, card.rank));
    cards
}

struct Player<'a> {
    table: &'a Table,
    seat: Seat,
    hand: Vec<Card>,
    played: Vec<Card>,
    trick: Vec<(Seat, Card)>,
    cards: Vec<Card>,
}

impl Player<'_> {
    fn partner(&self) -> Seat {
        (self.seat + 2) % 4
    }

    /// From the lowest.
    fn ranks(&self, suit: usize) -> Vec<usize> {
        self.hand.iter().filter(|card| card.suit == suit).map(|card| card.rank).collect()
    }

    fn bid(&self) -> i32 {
        let partners = self.table.bids[self.partner()];
        let tricks = self.count_tricks();
        if partners != Some(0) && tricks < 2.0 && (0..4).all(|suit| self.is_safe_for_nil(suit)) {
            return 0;
        }
        ((tricks - CAUTION).round() as i32).min(13 - partners.unwrap_or(0)).max(1)
    }

    /// Guarded honours, long spades, and short suits with a spare spade to trump them.
    fn count_tricks(&self) -> f64 {
        let spades = self.ranks(SPADES);
        let is_guarded = |&&rank: &&usize| rank >= 12 && spades.len() > 14 - rank;
        let honours = spades.iter().filter(is_guarded).count();
        let long = spades.len().saturating_sub(3).min(spades.len() - honours);
        let mut tricks = (honours + long) as f64;
        let mut ruffs = 0.0;
        for ranks in (0..SPADES).map(|suit| self.ranks(suit)) {
            for rank in &ranks {
                tricks += match (rank, ranks.len()) {
                    (14, ..=6) => 1.0,
                    (13, 2..=4) => 0.8,
                    (14, _) | (13, 1 | 5) => 0.4,
                    (12, 3..=4) => 0.3,
                    _ => 0.0,
                };
            }
            ruffs += [1.5, 0.9, 0.3].get(ranks.len()).unwrap_or(&0.0);
        }
        tricks + f64::min(ruffs, (spades.len() - honours - long) as f64)
    }

    /// A high card is safe behind enough low ones, except in spades.
    fn is_safe_for_nil(&self, suit: usize) -> bool {
        let ranks = self.ranks(suit);
        let is_low = ranks.iter().zip([7, 10, 12]).all(|(&rank, most)| rank <= most);
        is_low && (suit != SPADES || (ranks.len() <= 3 && ranks.iter().all(|&rank| rank <= 10)))
    }

    fn is_on_nil(&self, seat: Seat) -> bool {
        self.table.bids[seat] == Some(0) && self.table.tricks[seat] == 0
    }

    /// How many more tricks the side of `seat` needs.
    fn needs(&self, seat: Seat) -> i32 {
        let bidders =
            [seat % 2, seat % 2 + 2].into_iter().filter(|&it| self.table.bids[it] > Some(0));
        let bid: i32 = bidders.clone().filter_map(|it| self.table.bids[it]).sum();
        bid - bidders.map(|it| self.table.tricks[it]).sum::<i32>()
    }

    /// Whether no other hand can have a higher card of its suit.
    fn is_master(&self, card: Card) -> bool {
        let known = self.played.iter().chain(&self.hand);
        let higher = known.filter(|it| it.suit == card.suit && it.rank > card.rank);
        higher.count() == 14 - card.rank
    }

    /// Until the bid is made, and after that if the others have at most one trick to spare.
    fn wants_tricks(&self) -> bool {
        let left = self.hand.len() as i32;
        let theirs = self.needs(self.seat + 1);
        self.needs(self.seat) > 0 || (theirs > 0 && (theirs..=theirs + 1).contains(&left))
    }

    fn card(&self) -> Card {
        match self.trick.iter().reduce(|best, it| if it.1.beats(best.1) { it } else { best }) {
            Some(&(winner, best)) => self.follow(winner, best),
            None => self.lead(),
        }
    }

    fn lead(&self) -> Card {
        let lowest = self.cards[0];
        let master = self.cards.iter().copied().find(|&card| self.is_master(card));
        if self.is_on_nil(self.partner()) {
            let highest = self.cards.iter().copied().max_by_key(|card| card.rank);
            return master.or(highest).unwrap();
        }
        if (0..4).any(|seat| self.is_on_nil(seat)) || !self.wants_tricks() {
            return lowest;
        }
        // Low from the shortest side suit, to trump it later, but not away from a king.
        let shortest = self.cards.iter().copied().min_by_key(|card| {
            let ranks = self.ranks(card.suit);
            (card.suit == SPADES, ranks.contains(&13), ranks.len())
        });
        master.or(shortest).unwrap()
    }

    fn follow(&self, winner: Seat, best: Card) -> Card {
        let (winners, losers): (Vec<Card>, Vec<Card>) =
            self.cards.iter().partition(|card| card.beats(best));
        let lowest = self.cards[0];
        let highest = self.cards[self.cards.len() - 1];
        let cheapest_win = *winners.first().unwrap_or(&lowest);
        let is_last = self.trick.len() == 3;
        let duck = *losers.last().unwrap_or(if is_last { &highest } else { &lowest });
        let is_following = lowest.suit == self.trick[0].1.suit;

        if self.is_on_nil(self.seat) {
            return duck;
        }
        if self.is_on_nil(self.partner()) && self.trick.len() == 1 {
            return if is_following && !winners.is_empty() { highest } else { cheapest_win };
        }
        if self.is_on_nil(winner) {
            return if winner == self.partner() { cheapest_win } else { duck };
        }
        if !self.wants_tricks() {
            return duck;
        }
        let is_trumped = best.suit != self.trick[0].1.suit;
        if winner == self.partner() && (is_last || is_trumped || self.is_master(best)) {
            return lowest;
        }
        if is_last || !is_following {
            return cheapest_win;
        }
        // Second hand low and third hand high, unless a card is sure to win.
        let master = winners.iter().copied().find(|&card| self.is_master(card));
        let third_hand = winners.last().copied().filter(|_| self.trick.len() == 2);
        master.or(third_hand).unwrap_or(lowest)
    }
}
