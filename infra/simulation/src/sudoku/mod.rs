//! Sudoku Duo: ranked searches, lobbies, practice and absent opponents.

mod absence;
mod check;
mod fair_play;
mod friendly;
mod ranked;
mod side;

pub(crate) use absence::{await_endings, claim_absences};
pub(crate) use check::{match_checks, player_checks};
use futures::FutureExt;

use super::{
    record::sudoku::Reaction,
    round::{Round, Task},
};

pub(crate) fn scripts<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let rng = || round.sim.rng();
    let mut scripts = vec![
        ranked::leave_rating_to_the_stream(round).boxed_local(),
        ranked::cancel_and_meet_a_bot(round, rng()).boxed_local(),
        absence::walk_away(round, Reaction::Returns, rng()).boxed_local(),
        absence::walk_away(round, Reaction::StaysAway, rng()).boxed_local(),
        friendly::watch_a_move(round, rng()).boxed_local(),
        fair_play::forfeit_and_be_reported(round).boxed_local(),
        friendly::leave_lobbies(round).boxed_local(),
    ];
    for player in &round.crowd {
        scripts.push(ranked::compete(round, player, rng()).boxed_local());
    }
    for trio in round.crowd.as_chunks::<3>().0 {
        scripts.push(friendly::race_for_a_lobby(round, trio, rng()).boxed_local());
    }
    scripts
}
