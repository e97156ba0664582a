//! Lone false and stale reports, mixed into a game's true ones, change nothing for any board.

use std::collections::BTreeMap;

use GameStatus::{Cancelled, Final, Live, Postponed, Scheduled};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;

const MINUTE: i64 = 60;
/// Long enough for what is true to stand, however a false report or two has delayed it.
const QUARTER: i64 = 20 * MINUTE;
const START: i64 = 3 * QUARTER;
/// The least time between two false reports. Closer ones can keep the truth from ever standing.
const APART: i64 = 6 * MINUTE;

/// What really happens to a game.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Story {
    OnTime,
    StartsEarly,
    Moved,
    PostponedToANewTime,
    PostponedThenScheduled,
    GetsItsTimeLate,
    CancelledBefore,
    CancelledInPlay,
    NeverPlayed,
    Corrected,
}

const STORIES: [Story; 10] = {
    use Story::*;
    [
        OnTime,
        StartsEarly,
        Moved,
        PostponedToANewTime,
        PostponedThenScheduled,
        GetsItsTimeLate,
        CancelledBefore,
        CancelledInPlay,
        NeverPlayed,
        Corrected,
    ]
};

fn play(status: GameStatus, completed: usize, points: [&[i64]; 2], start: i64) -> Report {
    let points = LineScore::new(points[0], points[1]).unwrap();
    Report::new(status, Some(completed as i64), Some(points), Some(at(start))).unwrap()
}

impl Story {
    /// The start time in the end, and when selling should stop.
    fn times(self) -> (i64, i64) {
        match self {
            Self::StartsEarly => (START, START - QUARTER),
            Self::OnTime | Self::CancelledInPlay | Self::Corrected => (START, START),
            Self::CancelledBefore | Self::NeverPlayed => (START, i64::MAX),
            _ => (2 * START, 2 * START),
        }
    }

    /// What a truthful scoreboard says at `now`.
    fn report(self, [home, away]: &[Vec<i64>; 2], now: i64) -> Report {
        let (start, sales_end) = self.times();
        // Play begins a few minutes after the advertised time.
        let begins = if sales_end == start { start + 5 * MINUTE } else { sales_end };
        if now < begins {
            return match self {
                Self::GetsItsTimeLate if now < START + QUARTER => {
                    notice(Scheduled, Some(START)).with_placeholder_start()
                }
                _ if now < QUARTER => notice(Scheduled, Some(START)),
                Self::PostponedToANewTime => notice(Postponed, Some(start)),
                Self::PostponedThenScheduled if now < START + QUARTER => {
                    notice(Postponed, Some(START))
                }
                Self::NeverPlayed => notice(Postponed, Some(START)),
                Self::CancelledBefore => notice(Cancelled, Some(START)),
                _ => notice(Scheduled, Some(start)),
            };
        }
        let completed = ((now - begins) / QUARTER) as usize;
        if self == Self::CancelledInPlay && completed >= 3 {
            return notice(Cancelled, Some(start));
        }
        let (mut home, mut away) = (home.clone(), away.clone());
        if completed >= home.len() {
            home[3] += i64::from(self == Self::Corrected && completed > home.len());
            return play(Final, home.len(), [&home, &away], start);
        }
        for team in [&mut home, &mut away] {
            team.truncate(completed + 1);
            team[completed] = team[completed] * ((now - begins) % QUARTER) / QUARTER;
        }
        play(Live, completed, [&home, &away], start)
    }
}

fn false_report(earlier: &[Report], now: i64, rng: &mut StdRng) -> Report {
    let times = [START, START, 2 * START, now - MINUTE, now + 20, now + QUARTER, -2 * WEEK, WEEK];
    let start = *times.choose(rng).unwrap();
    let most = *[0, 14].choose(rng).unwrap();
    let mut points = || Vec::from_iter((0..5).map(|_| rng.random_range(0..=most)));
    let (home, away, periods) = (points(), points(), rng.random_range(0..5));
    let so_far = [&home[..=periods], &away[..=periods]];
    let truth = earlier.last().unwrap().clone();
    match rng.random_range(0..10) {
        0 => notice(Cancelled, Some(start)),
        1 => notice(Postponed, Some(start)),
        2 => notice(Scheduled, Some(start)),
        3 => notice(Scheduled, Some(start)).with_placeholder_start(),
        4 => play(Final, 4, [&home[..4], &away[..4]], start),
        5 => play(Live, periods, so_far, start),
        6 => play(Postponed, periods, so_far, start),
        7 => Report { start: Some(at(start)), ..truth },
        _ => earlier.choose(rng).unwrap().clone(),
    }
}

/// All that can be seen of how a board ended, but for the times.
fn ending(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let squares = Vec::from_iter(board.payouts().iter().map(|it| (it.period, it.coordinate)));
    let mut credits = credits(board);
    credits.sort();
    let sold = board.sold().count();
    (board.status(), board.refund_reason(), sold, BTreeMap::from_iter(squares), credits)
}

/// Plays a game out on a full board, a half-sold one, and a full one that is drawn late.
/// With `lies`, false reports are mixed in. Someone tries to buy whenever it is too late.
fn play_out(
    points: &[Vec<i64>; 2],
    story: Story,
    (source, every): (Source, i64),
    mut lies: Option<StdRng>,
) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut game = Game::first_reported(&story.report(points, 0), source, at(0));
    let rng = &mut StdRng::seed_from_u64(1);
    let mut boards = Vec::from([100, 50, 100].map(|sold| {
        let terms = Terms::new(Offer { auto_renew: true, ..priced(100) }).unwrap();
        let mut board = Board::open(terms, &game, at(0), rng).unwrap();
        for (owner, squares) in [(1, 0..sold / 2), (2, sold / 2..sold)] {
            board.enter(&buyer(owner), &Selection::new(squares).unwrap(), &game, at(0)).unwrap();
        }
        board
    }));
    let (sales_end, last_square) = (story.times().1, Selection::new([99]).unwrap());
    let mut settle = |game: &Game, now: i64| {
        if now >= sales_end {
            assert!(boards[1].enter(&buyer(3), &last_square, game, at(now)).is_err());
        }
        for n in 0..boards.len() {
            // The third board's draw is slow, and so may meet a false report.
            let is_due = n != 2 || now >= QUARTER / 2;
            if is_due && boards[n].settle(game, at(now)).unwrap().renew {
                boards.push(boards[n].successor(game, at(now), rng).unwrap());
            }
        }
    };

    let (mut said, mut last_lie) = (Vec::new(), -APART);
    let end = 2 * START + 8 * QUARTER;
    for now in (0..=end).step_by(every as usize) {
        said.push(story.report(points, now));
        game.report(said.last().unwrap(), source, at(now)).unwrap();
        settle(&game, now);

        let Some(rng) = lies.as_mut().filter(|_| now >= last_lie + APART && now < end) else {
            continue;
        };
        if rng.random_ratio(1, 4) {
            last_lie = now + rng.random_range(0..every);
            game.report(&false_report(&said, now, rng), source, at(last_lie)).unwrap();
            settle(&game, last_lie);
        }
    }
    game.advance(at(end + 2 * WEEK));
    settle(&game, end + 2 * WEEK);

    assert!(boards.iter().all(|board| board.status().is_settled()));
    assert_eq!(game.is_disputed(), story == Story::Corrected);
    assert!(!game.has_report_on_hold());
    (game.status(), Vec::from_iter(boards.iter().map(ending)))
}

/// Plays the game with and without false reports, in the way that `seed` picks.
fn assert_unmoved(points: &[Vec<i64>; 2], seed: u64) {
    let mut rng = StdRng::seed_from_u64(seed);
    let story = *STORIES.choose(&mut rng).unwrap();
    let feeds = [(Source::Polled, 60), (Source::Posted, 60), (Source::Posted, 30)];
    let feed = *feeds.choose(&mut rng).unwrap();
    println!("seed {seed}: {story:?}, {feed:?}, {points:?}");

    assert_eq!(play_out(points, story, feed, Some(rng)), play_out(points, story, feed, None));
}

#[test]
fn lone_false_reports_change_no_board() {
    let rng = &mut StdRng::seed_from_u64(13);
    for seed in 0..1000 {
        let periods = *[4, 4, 5].choose(rng).unwrap();
        let mut team = || (0..periods).map(|_| *[0, 0, 3, 7, 10].choose(rng).unwrap()).collect();
        assert_unmoved(&[team(), team()], seed);
    }
}

#[test]
#[ignore = "needs nfl_games.csv in the folder PARLOR_REFERENCE_DATA"]
fn reference_lone_false_reports_change_no_board_in_ten_seasons() {
    let games = seasons::games();
    assert_eq!(games.len(), 2670);
    for (seed, game) in (1000..).zip(&games) {
        assert_unmoved(&["home", "away"].map(|team| seasons::points(game, team)), seed);
    }
}
