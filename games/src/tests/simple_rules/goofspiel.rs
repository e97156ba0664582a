use parlor_games::{Goofspiel, goofspiel::Bid};
use parlor_rules::play::BotTurn;

use super::{Rule, rule};

type Turn = BotTurn<Goofspiel>;

pub(crate) fn all() -> Vec<Rule<Goofspiel>> {
    let mut rules = vec![
        rule("random", |turn: Turn, dice| turn.any(dice)),
        rule("highest", |turn, _| nearest(&turn, 13)),
        rule("lowest", |turn, _| nearest(&turn, 1)),
        rule("14 less the prize", |turn, _| nearest(&turn, 14 - prize(&turn))),
        rule("the prize and a half", |turn, _| nearest(&turn, prize(&turn) * 3 / 2)),
        rule("twice the prize", |turn, _| nearest(&turn, prize(&turn) * 2)),
        rule("the prize plus 0 to 3", |turn, dice| {
            nearest(&turn, prize(&turn) + dice.below(4) as i32)
        }),
        rule("highest for 8 and up, else lowest", |turn, _| {
            nearest(&turn, if prize(&turn) >= 8 { 13 } else { 1 })
        }),
    ];
    for k in 0..13 {
        rules.push(rule(format!("the prize plus {k}, wrapping"), move |turn, _| {
            nearest(&turn, (prize(&turn) + k - 1) % 13 + 1)
        }));
    }
    for k in [-2, -1, 1, 2, 3, 4, 5] {
        rules.push(rule(format!("the card nearest the prize plus {k}"), move |turn, _| {
            nearest(&turn, prize(&turn) + k)
        }));
    }
    for k in 2..5 {
        rules.push(rule(format!("at least the prize plus {k}, else lowest"), move |turn, _| {
            let is_enough = |bid: &&Bid| i32::from(bid.card) >= prize(&turn) + k;
            *turn.actions.iter().find(is_enough).unwrap_or(&turn.actions[0])
        }));
    }
    for k in 0..4 {
        rules.push(rule(format!("the prize plus {k}, lowest for 1 to 4"), move |turn, _| {
            nearest(&turn, if prize(&turn) <= 4 { 1 } else { prize(&turn) + k })
        }));
        rules.push(rule(format!("the other's last bid plus {k}"), move |turn: Turn, _| {
            let last = turn.view.rounds.last().map(|round| round.bids[1 - turn.seat].into());
            nearest(&turn, last.unwrap_or(prize(&turn)) + k)
        }));
    }
    rules
}

fn prize(turn: &Turn) -> i32 {
    turn.view.prize.unwrap().into()
}

/// The higher, of two that are as near.
fn nearest(turn: &Turn, card: i32) -> Bid {
    *turn.actions.iter().rev().min_by_key(|bid| card.abs_diff(bid.card.into())).unwrap()
}
