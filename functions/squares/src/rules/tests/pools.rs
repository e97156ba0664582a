use rand::{RngExt, seq::SliceRandom};

use super::{
    seasons::{games, points},
    *,
};
use crate::rules::pool::*;

fn terms(offer: Offer, unsold: Unsold) -> PoolTerms {
    let prizes = Terms::new(offer).unwrap();
    PoolTerms { prizes, max_squares_each: None, unsold, new_numbers_each_period: false }
}

fn opened(terms: PoolTerms, seed: u64) -> Pool {
    Pool::open(terms, &upcoming(), at(0), &mut StdRng::seed_from_u64(seed)).unwrap()
}

fn take(
    pool: &mut Pool,
    picker: Picker,
    squares: impl IntoIterator<Item = i64>,
) -> Result<(), PoolError> {
    pool.take(picker, &Selection::new(squares).unwrap(), &upcoming(), at(0))
}

fn score(pool: &mut Pool, report: &Report) -> Winnings {
    let mut game = upcoming();
    game.report(report, Source::Operator, at(1)).unwrap();
    pool.follow(&game, Scoring::ByHost, at(1));
    pool.winnings(&pool.layout())
}

fn won(pool: &Pool, winnings: &Winnings) -> Vec<u64> {
    (0..pool.people().len()).map(|person| winnings.won_by(person).get()).collect()
}

/// Ann has square 0 and Bo squares 1 to 3, at 101 cents each. Each period ends on the square given.
fn ending_on(offer: Offer, squares: [i64; 4]) -> (Vec<u64>, Winnings) {
    let mut pool = opened(terms(Offer { price: Cents::new(101), ..offer }, Unsold::Rollover), 1);
    take(&mut pool, Picker::Offline("Ann"), [0]).unwrap();
    take(&mut pool, Picker::Offline("Bo"), 1..=3).unwrap();
    pool.draw(at(0)).unwrap();
    let draw = pool.layout().draw(Period::Q1).unwrap();
    let by_period = |digit: &dyn Fn(usize) -> u8| {
        let totals = [0]
            .into_iter()
            .chain((1..).zip(squares).map(|(n, it)| 10 * n + i64::from(digit(it as usize))));
        Vec::from_iter(totals).windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>()
    };
    let (home, away) = (by_period(&|it| draw.home[it % 10]), by_period(&|it| draw.away[it / 10]));
    let winnings = score(&mut pool, &finished(&home, &away));
    (won(&pool, &winnings), winnings)
}

#[test]
fn a_prize_on_an_empty_square_moves_to_the_next_period() {
    let (won, winnings) = ending_on(Offer::default(), [50, 50, 0, 1]);
    assert_eq!((won, winnings.left_over), (vec![303, 101], None));
    assert_eq!(winnings.periods[1].rolled_over, Cents::new(202));
}

#[test]
fn what_the_final_leaves_goes_to_the_earlier_winners_or_else_back_to_everyone() {
    assert_eq!(ending_on(Offer::default(), [0, 1, 50, 50]).0, [202, 202]);
    assert_eq!(ending_on(Offer::default(), [0, 0, 1, 50]).0, [270, 134]);

    let (won, winnings) = ending_on(Offer::default(), [50; 4]);
    assert_eq!((won, winnings.left_over.unwrap().is_returned), (vec![101, 303], true));
}

#[test]
fn a_quarter_with_no_share_wins_nothing_by_a_rollover() {
    let halves = Offer { payout_bps: [0, 5000, 0, 5000], ..Offer::default() };
    assert_eq!(ending_on(halves.clone(), [0, 50, 0, 1]).0, [0, 404]);
    assert_eq!(ending_on(halves, [0, 50, 0, 50]).0, [101, 303]);
}

#[test]
fn a_full_pool_of_players_is_drawn_by_a_boards_recipe() {
    let (board, mut pool) = (full(priced(1), 100, 7), opened(terms(priced(1), Unsold::Deal), 7));
    pool.draws_when_full = true;
    for index in 0..100 {
        assert_eq!(pool.revealed_seed(), None);
        take(&mut pool, Picker::Player(&PlayerId::new(index.to_string()), "Ann"), [index]).unwrap();
    }

    let (ours, theirs) = (pool.layout().draw(Period::Final).unwrap(), board.draw().unwrap());

    assert_eq!((ours.home, ours.away), (theirs.home, theirs.away));
    assert_eq!(pool.people()[99].label(), "Ann (100)");
}

#[test]
fn namesakes_are_told_apart_and_an_offline_name_is_one_person() {
    let (mut pool, uid) = (opened(terms(priced(1), Unsold::Rollover), 1), PlayerId::new("a"));
    take(&mut pool, Picker::Player(&uid, "Ann"), [0]).unwrap();
    for (square, name) in [(1, "ann"), (2, "ANN"), (3, "Ann (2)")] {
        take(&mut pool, Picker::Offline(name), [square]).unwrap();
    }
    take(&mut pool, Picker::Player(&PlayerId::new("b"), "Ann (2)"), [4]).unwrap();

    let people: Vec<_> = pool.people().iter().map(|it| (it.label(), it.squares.len())).collect();

    assert_eq!(
        people,
        [("Ann", 1), ("ann (2)", 3), ("Ann (2) (2)", 1)].map(|(it, n)| (it.to_owned(), n))
    );
}

#[test]
fn names_that_read_the_same_are_namesakes() {
    let mut pool = opened(terms(priced(1), Unsold::Rollover), 1);
    let names = ["Zoë Lee", "Zoe\u{308}\u{a0}Lee", "ZOË  LEE\u{200b}", "Zoe Lee"];
    for (square, name) in (0..).zip(names) {
        take(&mut pool, Picker::Player(&PlayerId::new(square.to_string()), name), [square])
            .unwrap();
    }
    let numbered: Vec<_> = pool.people().iter().map(|it| it.label().ends_with(')')).collect();
    assert_eq!(numbered, [false, true, true, false]);
}

#[test]
fn a_payment_stands_when_its_payer_changes_all_their_squares() {
    let mut pool = opened(terms(priced(1), Unsold::Rollover), 1);
    take(&mut pool, Picker::Offline("Ann"), [0, 1]).unwrap();
    pool.mark_paid(0, true);

    pool.release(None, &Selection::new([0, 1]).unwrap()).unwrap();
    take(&mut pool, Picker::Offline("Bo"), [0]).unwrap();
    take(&mut pool, Picker::Offline("Ann"), [2, 3]).unwrap();

    assert_eq!(Vec::from_iter(pool.people().iter().map(Person::has_paid)), [false, true]);
}

#[test]
fn a_name_means_the_person_with_that_label_before_a_namesake() {
    let mut pool = opened(terms(priced(1), Unsold::Rollover), 1);
    take(&mut pool, Picker::Offline("Mkie"), [0]).unwrap();
    take(&mut pool, Picker::Offline("Mike"), [1]).unwrap();
    pool.correct_name(0, "Mike").unwrap();

    take(&mut pool, Picker::Offline("mike"), [2]).unwrap();

    let people: Vec<_> = pool.people().iter().map(|it| (it.label(), it.squares.len())).collect();
    assert_eq!(people, [("Mike (2)".to_owned(), 1), ("Mike".to_owned(), 2)]);
}

#[test]
fn a_hundred_namesakes_pick_about_as_quickly_as_a_hundred_others() {
    // Each of these characters decomposes into eighteen.
    let stem = "\u{fdfa}".repeat(15);
    let fill = |suffix: fn(i64) -> i64| {
        let mut pool = opened(terms(priced(1), Unsold::Rollover), 1);
        let mut times: Vec<_> = (0..100)
            .map(|index| {
                let uid = PlayerId::new(index.to_string());
                let name = format!("{stem}{}", suffix(index));
                let began = std::time::Instant::now();
                take(&mut pool, Picker::Player(&uid, &name), [index]).unwrap();
                began.elapsed()
            })
            .collect();
        times.split_off(80).into_iter().min().unwrap()
    };

    let (namesakes, others) = (fill(|_| 0), fill(|index| index));

    assert!(namesakes < others * 5, "{namesakes:?} against {others:?}");
}

#[test]
fn a_correction_is_remembered_until_it_is_taken_back() {
    let mut pool = opened(terms(priced(1), Unsold::Deal), 1);
    take(&mut pool, Picker::Offline("Ann"), [0]).unwrap();
    let mut first_quarter =
        |home| score(&mut pool, &live(1, &[home], &[0])).periods[0].corrected_from;

    let seen = [7, 7, 6, 6].map(&mut first_quarter);

    let seven = Some(Score { home: 7, away: 0 });
    assert_eq!(seen, [None, None, seven, seven]);
    assert_eq!(score(&mut pool, &live(0, &[6], &[0])).periods, []);
    assert_eq!(score(&mut pool, &live(1, &[6], &[0])).periods[0].corrected_from, None);
}

/// Plays one game under both rules, with random terms, people and empty squares.
fn adds_up(home: &[i64], away: &[i64], seed: u64) {
    let rng = &mut StdRng::seed_from_u64(seed);
    for unsold in [Unsold::Rollover, Unsold::Deal] {
        let (price, taken, people) =
            (rng.random_range(0..1000), rng.random_range(1..=100), rng.random_range(1..30));
        let offer = Offer {
            payout_bps: [1111, 2222, 3333, 3334],
            pay_reversed: rng.random(),
            ..priced(price)
        };
        let mut pool = opened(
            PoolTerms { new_numbers_each_period: rng.random(), ..terms(offer, unsold) },
            seed,
        );
        let mut squares: Vec<_> = (0..100).collect();
        squares.shuffle(rng);
        for &square in &squares[..taken] {
            take(&mut pool, Picker::Offline(&rng.random_range(0..people).to_string()), [square])
                .unwrap();
        }

        let (winnings, layout) = (score(&mut pool, &finished(home, away)), pool.layout());

        let owed: u64 = pool.people().iter().map(|person| pool.owed_by(person).get()).sum();
        assert_eq!(
            [won(&pool, &winnings).iter().sum(), owed],
            [price * taken as u64; 2],
            "seed {seed}"
        );
        for (result, quarters) in winnings.periods.iter().zip([1, 2, 3, home.len()]) {
            let (draw, index) =
                (layout.draw(result.period).unwrap(), usize::from(result.awards[0].square.get()));
            let digit = |team: &[i64]| (team[..quarters].iter().sum::<i64>() % 10) as u8;
            assert_eq!((draw.home[index % 10], draw.away[index / 10]), (digit(home), digit(away)));
        }
        let mut dealt = vec![0; pool.people().len()];
        let held: Vec<_> = SquareIndex::all().filter_map(|square| layout.holder(square)).collect();
        held.iter().filter(|held| held.is_dealt).for_each(|held| dealt[held.person] += 1);
        assert_eq!(held.len(), if unsold == Unsold::Deal { 100 } else { taken });
        assert!(dealt.iter().max().unwrap() - dealt.iter().min().unwrap() <= 1);
    }
}

#[test]
fn what_is_won_is_what_is_owed() {
    let rng = &mut StdRng::seed_from_u64(1);
    for seed in 0..200 {
        let [home, away] = [(); 2].map(|()| [(); 4].map(|()| rng.random_range(0..22)));
        adds_up(&home, &away, seed);
    }
}

#[test]
#[ignore = "needs nfl_games.csv in the folder PARLOR_REFERENCE_DATA"]
fn reference_what_is_won_is_what_is_owed_in_every_game_of_ten_seasons() {
    let games = games();
    assert!(games.len() > 2000);
    for (seed, game) in (0..).zip(&games) {
        adds_up(&points(game, "home"), &points(game, "away"), seed);
    }
}
