use sha2::{Digest, Sha256};

use super::*;

#[test]
fn a_coordinate_is_the_away_digit_then_the_home_digit() {
    let draw = Draw {
        home: [5, 3, 8, 1, 0, 9, 2, 7, 4, 6],
        away: [4, 7, 2, 9, 0, 3, 1, 8, 6, 5],
        at: at(0),
    };

    assert_eq!(draw.coordinate(SquareIndex::new(23).unwrap()).to_string(), "21");
    assert_eq!(Coordinate::of(Score { home: 24, away: 17 }).to_string(), "74");
}

#[test]
fn the_seed_is_secret_until_the_draw_and_then_matches_its_commitment() {
    let unsold = open(priced(100), 7);
    let drawn = full(priced(100), 3, 7);
    let seed = drawn.revealed_seed().unwrap();

    assert_eq!(unsold.revealed_seed(), None);
    assert!(format!("{unsold:?}").contains("Seed(..)"));
    assert_eq!(seed.len(), 64);
    assert_eq!(unsold.commitment(), hex::encode(Sha256::digest(seed)));
}

#[test]
fn the_numbers_depend_on_who_owns_what() {
    assert_ne!(full(priced(1), 3, 7).draw(), full(priced(1), 4, 7).draw());
}

#[test]
fn a_sold_out_board_is_drawn_and_renewed_once() {
    let mut board = open(Offer { auto_renew: true, ..priced(100) }, 1);
    buy(&mut board, &buyer("ada"), 0..100).unwrap();
    assert_eq!((board.status(), board.next_deadline()), (BoardStatus::SoldOut, Some(at(1))));
    let mut late = board.clone();

    assert!(board.settle(&upcoming(), at(2)).unwrap().renew);
    let drawn = board.clone();
    assert!(!board.settle(&upcoming(), at(3)).unwrap().renew);

    assert_eq!(board, drawn);
    assert_eq!((board.status(), board.next_deadline()), (BoardStatus::Full, Some(at(KICK_OFF))));
    assert!(!late.settle(&upcoming(), at(KICK_OFF)).unwrap().renew);
    assert_eq!(late.status(), BoardStatus::Active);
}

/// Pearson's statistic for a ten-by-ten table whose cells should all be equal.
fn chi_squared(counts: &[[u32; 10]; 10], expected: f64) -> f64 {
    counts.iter().flatten().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum()
}

#[test]
fn every_digit_is_equally_likely_in_every_place() {
    const DRAWS: u32 = 20_000;
    let (mut home, mut away, mut corner) = ([[0; 10]; 10], [[0; 10]; 10], [[0; 10]; 10]);
    for seed in 0..DRAWS {
        let draw = *full(priced(1), 1, seed.into()).draw().unwrap();
        for place in 0..10 {
            home[place][usize::from(draw.home[place])] += 1;
            away[place][usize::from(draw.away[place])] += 1;
        }
        corner[usize::from(draw.away[0])][usize::from(draw.home[0])] += 1;
    }

    // A fair table scores about 90 (99 for the corner, which shows that the axes are independent),
    // and over 150 less than once in a thousand.
    for (counts, cells) in [(home, 10.0), (away, 10.0), (corner, 100.0)] {
        let statistic = chi_squared(&counts, f64::from(DRAWS) / cells);
        assert!(statistic < 150.0, "chi-squared is {statistic}");
    }
}
