//! What a notification says.

use super::notification::{News, Outcome};

/// The title and the message. `other` is the opponent's or partner's name, unless it is a bot.
pub(super) fn words(news: &News, other: Option<&str>) -> (&'static str, String) {
    let other = other.unwrap_or("a bot");
    match news {
        News::MatchStarted { .. } => {
            ("Match started", format!("Your Sudoku Duo match against {other} has begun."))
        }
        News::MatchFinished { outcome, .. } => match outcome {
            Outcome::Won => ("You won", format!("You beat {other} at Sudoku Duo.")),
            Outcome::Lost => ("Match over", format!("You lost to {other} at Sudoku Duo.")),
            Outcome::Drew => ("A draw", format!("You drew with {other} at Sudoku Duo.")),
        },
        News::BoardEntry { squares, amount_cents, .. } => {
            let squares =
                if *squares == 1 { "a square".to_owned() } else { format!("{squares} squares") };
            let message = match amount_cents {
                0 => format!("You took {squares}."),
                _ => format!("You bought {squares} for {}.", dollars(*amount_cents)),
            };
            ("You are in", message)
        }
        News::BoardFull { .. } => {
            ("Numbers drawn", "Your board is full, and your squares have their numbers.".to_owned())
        }
        News::Winnings { period, amount_cents, .. } => {
            let period = match period.as_str() {
                "q1" => "first-quarter",
                "q2" => "half-time",
                "q3" => "third-quarter",
                other => other,
            };
            ("You won", format!("The {period} score won you {}.", dollars(*amount_cents)))
        }
        News::Refund { amount_cents, .. } => (
            "Board refunded",
            format!(
                "Your board was called off, and {} is back in your wallet.",
                dollars(*amount_cents)
            ),
        ),
        News::YourTurn { .. } => {
            ("Your turn", format!("It is your turn in Memory Flip with {other}."))
        }
        News::PuzzleCompleted { outcome, love_points, .. } => {
            let result = match outcome {
                Outcome::Won => "You found more pairs.".to_owned(),
                Outcome::Lost => format!("{other} found more pairs."),
                Outcome::Drew => format!("You tied with {other}."),
            };
            ("Puzzle finished", format!("{result} Together you earned {love_points} Love Points."))
        }
    }
}

fn dollars(cents: i64) -> String {
    format!("${}.{:02}", cents / 100, cents % 100)
}
