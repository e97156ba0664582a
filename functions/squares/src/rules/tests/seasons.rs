//! Ten real NFL seasons.

use std::collections::HashMap;
use std::path::Path;

use super::*;

type Row = HashMap<String, String>;

pub(super) fn games() -> Vec<Row> {
    let folder = std::env::var("PARLOR_REFERENCE_DATA").expect("PARLOR_REFERENCE_DATA is set");
    let mut file = csv::Reader::from_path(Path::new(&folder).join("nfl_games.csv")).unwrap();
    file.deserialize().map(Result::unwrap).collect()
}

/// A team's points by period.
pub(super) fn points(game: &Row, team: &str) -> Vec<i64> {
    let cell = |period| game[&format!("{team}_{period}")].parse().ok();
    ["q1", "q2", "q3", "q4", "ot"].into_iter().filter_map(cell).collect()
}

#[test]
#[ignore = "needs nfl_games.csv in the folder PARLOR_REFERENCE_DATA"]
fn reference_every_game_of_ten_seasons_pays_the_right_squares() {
    let (mut games, mut overtimes, mut ties) = (0, 0, 0);

    for row in self::games() {
        let cell = |team: &str, column: &str| row[&format!("{team}_{column}")].parse::<i64>().ok();
        let [home, away] = ["home", "away"].map(|team| points(&row, team));
        let offer = Offer {
            rake_bps: games % 1500,
            payout_bps: [1111, 2222, 3333, 3334],
            pay_reversed: games % 2 == 0,
            ..priced(1 + games as u64)
        };
        let (mut board, mut game) = (full(offer, 100, games as u64), upcoming());

        for played in 1..=home.len() {
            let (now, over) = (at(KICK_OFF + 1800 * played as i64), played == home.len());
            let (home, away) = (&home[..played], &away[..played]);
            let report = if over { finished(home, away) } else { live(played as i64, home, away) };
            game.report(&report, Source::Posted, now).unwrap();
            game.advance(now + HOLD);
            board.settle(&game, now + HOLD).unwrap();
            assert_eq!(board.payouts().len(), if over { 4 } else { played.min(3) });
        }

        let after = |team: &[i64], quarters: usize| team[..quarters].iter().sum::<i64>();
        let last = (cell("away", "final").unwrap(), cell("home", "final").unwrap());
        let scores = (1..=3).map(|n| (after(&away, n), after(&home, n))).chain([last]);
        let draw = board.draw().unwrap();
        for (period, (away, home)) in Period::ALL.into_iter().zip(scores) {
            let place = |numbers: Numbers, points| {
                numbers.iter().position(|&n| i64::from(n) == points % 10)
            };
            let index = place(draw.away, away).unwrap() * 10 + place(draw.home, home).unwrap();
            let payout = board.payout(period).unwrap();
            let expected = format!("{}{}", away % 10, home % 10);
            assert_eq!(payout.coordinate.to_string(), expected, "{} {period}", row["game"]);
            assert_eq!(payout.prizes[0].player.as_str(), index.to_string());
        }
        let prizes: u64 = credits(&board).iter().map(|(_, cents)| cents).sum();
        assert_eq!(prizes + board.rake_taken().get(), 100 * (1 + games as u64));
        assert_eq!(board.status(), BoardStatus::Closed);

        games += 1;
        overtimes += usize::from(home.len() > 4);
        ties += usize::from(last.0 == last.1);
    }
    assert_eq!((games, overtimes, ties), (2670, 163, 8));
}
