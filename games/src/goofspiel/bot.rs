//! Any bid that can be foreseen is beaten by one. So the bot works out odds for its cards against
//! which no bid does well, and draws from them.

use parlor_rules::play::{Dice, Seat};

use super::table::{CARDS, Table};

/// From this rating it plays its best. Below, more and more of its bids are random.
const FULL_STRENGTH: usize = 950;
/// What a better hand is worth beside points. With less, the bot loses to players who save their
/// high cards, and with more to those who spend them. `benches/bot.rs` shows both.
const HAND_WORTH: f64 = 1.1;
/// How much of the prizes to come is left to luck.
const LUCK: f64 = 0.5;
/// How often the rival is taken to bid at random. Counting on some mistakes wins more from those who
/// make them, and was measured to cost nothing against the best of the simple rules.
const CARELESS: f64 = 0.25;
/// How many times the two sides adjust their odds to each other's.
const ADJUSTMENTS: u32 = 100;
const FINEST_ODDS: usize = 1_000_000;

pub(super) fn card(table: &Table, seat: Seat, rating: u32, dice: &mut Dice) -> u8 {
    let hand = &table.hands[seat];
    if dice.below(FULL_STRENGTH) >= rating as usize {
        return *dice.pick(hand);
    }
    let odds = balanced_odds(&prospects(table, seat));
    let mut roll = dice.below(FINEST_ODDS) as f64 / FINEST_ODDS as f64;
    let drawn = odds.iter().position(|share| {
        roll -= share;
        roll < 0.0
    });
    hand[drawn.unwrap_or(hand.len() - 1)]
}

/// How the match would stand, from -1 for lost to 1 for won, by the seat's bid and then its rival's.
/// Of several others, the rival is the one with most points.
fn prospects(table: &Table, seat: Seat) -> Vec<Vec<f64>> {
    let others = (0..table.points.len()).filter(|&other| other != seat);
    let rival = others.max_by_key(|&other| table.points[other]).unwrap_or(seat);
    let lead = f64::from(table.points[seat]) - f64::from(table.points[rival]);
    let prize = table.prize.unwrap_or_default();
    let is_to_come = |&card: &u8| card != prize && table.rounds.iter().all(|it| it.prize != card);
    let to_come: Vec<f64> = CARDS.filter(is_to_come).map(f64::from).collect();
    let at_stake: f64 = to_come.iter().sum();
    let doubt = (LUCK * dot(&to_come, &to_come).sqrt()).max(0.1);
    // A hand's higher cards will be bid for the higher prizes, and so count for more.
    let weights = shares(&Vec::from_iter(to_come.iter().map(|prize| prize.sqrt())));

    let (own, rivals) = (&table.hands[seat], &table.hands[rival]);
    let prospect = |bid: u8, answer: u8| {
        let edge = edge(&without(own, bid), &without(rivals, answer), &weights);
        let margin = lead + f64::from(prize) * beats(bid, answer) + HAND_WORTH * at_stake * edge;
        (margin / doubt).tanh()
    };
    own.iter().map(|&bid| rivals.iter().map(|&answer| prospect(bid, answer)).collect()).collect()
}

/// How much more often a card of `hand` beats a card of `other` than it loses to one.
fn edge(hand: &[u8], other: &[u8], weights: &[f64]) -> f64 {
    let mut edge = 0.0;
    for (&card, weight) in hand.iter().zip(weights) {
        for (&answer, other_weight) in other.iter().zip(weights) {
            edge += weight * other_weight * beats(card, answer);
        }
    }
    edge
}

/// 1, 0 or -1.
fn beats(card: u8, other: u8) -> f64 {
    f64::from(card.cmp(&other) as i8)
}

fn without(hand: &[u8], card: u8) -> Vec<u8> {
    hand.iter().copied().filter(|&held| held != card).collect()
}

/// Odds for the rows that leave no column much to gain. By regret matching: each side in turn leans
/// to what would have done better, and the average nears an equilibrium.
fn balanced_odds(prospects: &[Vec<f64>]) -> Vec<f64> {
    let cards = prospects.len();
    let column = |answer: usize| prospects.iter().map(|row| -row[answer]).collect();
    let rivals_prospects: Vec<Vec<f64>> = (0..cards).map(column).collect();
    let [mut own, mut rivals, mut total] = [(); 3].map(|()| vec![0.0; cards]);
    for nth in 1..=ADJUSTMENTS {
        let careless = |share| (1.0 - CARELESS) * share + CARELESS / cards as f64;
        adjust(&mut own, prospects, &Vec::from_iter(shares(&rivals).into_iter().map(careless)));
        let odds = shares(&own);
        adjust(&mut rivals, &rivals_prospects, &odds);
        for (total, share) in total.iter_mut().zip(odds) {
            *total += f64::from(nth) * share;
        }
    }
    shares(&total)
}

/// Adds to each card's regret how much better it does against `other_odds` than the present mix.
fn adjust(regrets: &mut [f64], prospects: &[Vec<f64>], other_odds: &[f64]) {
    let gains: Vec<f64> = prospects.iter().map(|row| dot(row, other_odds)).collect();
    let expected = dot(&gains, &shares(regrets));
    for (regret, gain) in regrets.iter_mut().zip(gains) {
        *regret = (*regret + gain - expected).max(0.0);
    }
}

/// Scaled to add up to 1, and even if all are 0.
fn shares(weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    let share = |weight| if total > 0.0 { weight / total } else { 1.0 / weights.len() as f64 };
    weights.iter().map(share).collect()
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
