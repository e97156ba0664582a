mod checks;
mod dealing;
mod endings;
mod hidden;
mod ladder;
mod search;
mod tables;

use super::{Dice, Outcome, Terms};

#[test]
fn equal_scores_share_a_place_and_the_next_is_left_out() {
    assert_eq!(Outcome::by_score([7, 9, 9, 2]).places(), [3, 1, 1, 4]);
    assert_eq!(Outcome::win(1, 3).places(), [2, 1, 2]);
    assert_eq!(Outcome::draw(2).places(), [1, 1]);
}

#[test]
fn a_seats_share_is_how_many_of_the_others_it_beat() {
    let outcome = Outcome::by_score([9, 9, 2]);
    assert_eq!([0, 1, 2].map(|seat| outcome.share(seat, None)), [0.75, 0.75, 0.0]);
}

#[test]
fn a_partner_is_no_opponent() {
    let terms = Terms::seats(4..=4).teams(&[0, 1]);
    let shares = |outcome: Outcome| [0, 1, 2, 3].map(|seat| outcome.share(seat, Some(&terms)));
    assert_eq!(shares(Outcome::by_score([5, 3, 5, 3])), [1.0, 0.0, 1.0, 0.0]);
    assert_eq!(shares(Outcome::draw(4)), [0.5; 4]);
    assert_eq!(shares(Outcome::all_lose(4)), [0.0; 4]);
}

/// A release of `rand` that changed these would change what every seed replays as.
#[test]
fn a_seed_keeps_its_rolls() {
    let (mut dice, mut cards) = (Dice::seeded(1), [1, 2, 3, 4, 5, 6]);
    dice.shuffle(&mut cards);
    assert_eq!(
        (cards, [6, 100, 1000].map(|limit| dice.below(limit))),
        ([4, 5, 6, 3, 1, 2], [2, 98, 80])
    );
}
