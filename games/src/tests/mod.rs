mod four_in_a_row;
mod goofspiel;
mod simple_rules;
mod spades;

use parlor_rules::play::{BotTurn, Game, Ladder};

/// What no way to play that fits in a line may pass.
const EARNED_BY_SKILL: u32 = 1300;

/// The highest rating that matches against the bot give.
fn ceiling<G: Game>() -> u32 {
    G::BOT_RATING.unwrap()
}

/// What the bot scores at the rating `higher`, against itself at `rating`.
fn score_against_itself<G: Game>(matches: u64, higher: u32, rating: u32) -> f64 {
    Ladder::<G>::of(matches).score(higher, |turn, dice| G::bot(&BotTurn { rating, ..turn }, dice))
}
