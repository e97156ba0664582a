//! What the bots are worth, on one thread: how they do against ways to play that fit in a line and
//! against their own lower levels, how far those ways climb in ranked play, and how long a bot thinks.
//!
//! `cargo bench -p parlor-games --bench bot -- [MATCHES] [GAME]`

#[path = "../src/tests/simple_rules/mod.rs"]
mod simple_rules;

use std::{
    cell::RefCell,
    hint::black_box,
    time::{Duration, Instant},
};

use parlor_rules::play::{BotTurn, Dice, Game, Ladder};
use simple_rules::Rule;

/// A climb is so many times as long as a series at one rating.
const CLIMB: u64 = 5;
const TIMED_MATCHES: u64 = 40;

fn main() {
    let matches: u64 = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1000).max(1);
    measure(matches, &[100, 1000, 1150, 1300], simple_rules::four_in_a_row::all());
    measure(matches, &[100, 600, 1000], simple_rules::goofspiel::all());
    measure(matches, &[600, 1000, 1200], simple_rules::spades::all());
}

fn measure<G: Game>(matches: u64, levels: &[u32], rules: Vec<Rule<G>>) {
    let is_an_id = |word: &String| word.starts_with(char::is_alphabetic);
    if std::env::args().skip(1).find(is_an_id).is_some_and(|id| id != G::ID) {
        return;
    }
    let series = Ladder::<G>::of(matches);
    let climb = Ladder::<G>::of(matches * CLIMB);
    let ceiling = G::BOT_RATING.unwrap_or_default();

    println!("{}: the bot's score at {levels:?}, and the rule's usual and peak rating", G::NAME);
    for (name, rule) in &rules {
        let scores: Vec<_> = levels.iter().map(|&level| series.score(level, rule)).collect();
        let climb = climb.climb(ceiling, rule);
        println!("  {scores:.3?} {:4} {:4}  {name}", climb.usual, climb.peak);
    }

    for pair in levels.windows(2) {
        let (rating, higher) = (pair[0], pair[1]);
        let score = series.score(higher, |turn, dice| G::bot(&BotTurn { rating, ..turn }, dice));
        println!("  At {higher} it scores {score:.3} against itself at {rating}");
    }

    for &level in levels {
        time::<G>(matches.min(TIMED_MATCHES), level);
    }
}

fn time<G: Game>(matches: u64, rating: u32) {
    let times = RefCell::new(Vec::new());
    Ladder::<G>::of(matches).score(rating, |turn, dice| {
        let once = || {
            let began = Instant::now();
            black_box(G::bot(&turn, &mut Dice::seeded(0)));
            began.elapsed()
        };
        // The quickest of three leaves out the time that the machine gave to other work.
        times.borrow_mut().push(once().min(once()).min(once()));
        G::bot(&turn, dice)
    });
    let mut times = times.into_inner();
    times.sort();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let [median, p99, most] = [50, 99, 100].map(|rank| times[(times.len() - 1) * rank / 100]);
    print!("  At {rating}, {} actions: mean {mean:.1?}, median {median:.1?}", times.len());
    println!(", p99 {p99:.1?}, at most {most:.1?}");
}
