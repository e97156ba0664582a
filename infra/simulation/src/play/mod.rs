//! Four in a Row, Goofspiel and Spades, and through them the engine that serves `/api/play`.

mod account;
mod away;
mod check;
mod clocks;
mod friendly;
mod lobby;
mod open_table;
mod ranked;
mod replay;
mod result;
mod rules;
mod spades;
mod spectator;
mod table;

pub(crate) use away::go_away_and_return;
pub(crate) use check::{match_checks, player_checks};
pub(crate) use clocks::await_endings;
use futures::FutureExt;

use super::{
    round::{Round, Task},
    views::play::{FOUR_IN_A_ROW, GOOFSPIEL},
};

pub(crate) fn scripts<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    if !round.sim.has_play_games {
        return Vec::new();
    }
    let rng = || round.sim.rng();
    let mut scripts = vec![
        ranked::compete(round, FOUR_IN_A_ROW, rng()).boxed_local(),
        ranked::compete(round, GOOFSPIEL, rng()).boxed_local(),
        ranked::make_up_fours(round, rng()).boxed_local(),
        open_table::fill_and_play(round, rng()).boxed_local(),
        friendly::partner_against_bots(round, rng()).boxed_local(),
        friendly::start_early(round, rng()).boxed_local(),
        friendly::play_twice(round, rng()).boxed_local(),
        friendly::watch_a_bid(round, rng()).boxed_local(),
        account::leave_for_good(round).boxed_local(),
        clocks::walk_away(round, rng()).boxed_local(),
    ];
    for four in round.crowd.as_chunks::<4>().0 {
        scripts.push(friendly::fill_a_table(round, four, rng()).boxed_local());
    }
    scripts
}
