//! Sudoku Duo: ranked searches, lobbies, practice and absent opponents.

mod absence;
mod check;
mod friendly;
mod ranked;
mod side;

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

pub use absence::{await_endings, claim_absences};
pub use check::{match_checks, player_checks};
use futures::FutureExt;

use super::{
    api::Player,
    report::{Checked, require},
    round::{Round, Task},
    views::{Match, Move},
};

/// What the players were told.
#[derive(Default)]
pub struct Record {
    matches: RefCell<BTreeMap<String, Known>>,
    absences: RefCell<Vec<absence::Absence>>,
}

/// What was acknowledged about one match.
#[derive(Clone)]
struct Known {
    /// Someone who may read it.
    witness: Player,
    latest: Match,
    /// By uid.
    moves: BTreeMap<String, BTreeSet<Move>>,
}

pub fn scripts<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let rng = || round.sim.rng();
    let mut scripts = vec![
        ranked::leave_rating_to_the_stream(round).boxed_local(),
        ranked::cancel_and_meet_a_bot(round, rng()).boxed_local(),
        absence::walk_away(round, absence::Then::Returns, rng()).boxed_local(),
        absence::walk_away(round, absence::Then::StaysAway, rng()).boxed_local(),
        friendly::watch_a_move(round, rng()).boxed_local(),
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

fn path(id: &str, action: &str) -> String {
    format!("/api/sudoku/matches/{id}{action}")
}

impl Record {
    /// Reads a match, and keeps what it showed.
    async fn read(&self, player: &Player, id: &str) -> Checked<Match> {
        self.saw(player, player.get(&path(id, "")).await?)
    }

    /// Sends a command that answers with the match.
    async fn command(&self, player: &Player, id: &str, action: &str) -> Checked<Match> {
        self.saw(player, player.post(&path(id, action), serde_json::json!({})).await?)
    }

    /// A result that anyone was shown must be the result for good.
    fn saw(&self, player: &Player, view: Match) -> Checked<Match> {
        let (id, mut matches) = (&view.match_id, self.matches.borrow_mut());
        let known = matches.entry(id.clone()).or_insert_with(|| Known {
            witness: player.clone(),
            latest: view.clone(),
            moves: BTreeMap::new(),
        });
        let ending = |view: &Match| view.result.as_ref().map(|it| (it.winner, it.reason.clone()));
        match (ending(&known.latest), ending(&view)) {
            // This answer was overtaken on its way.
            (Some(_), None) => return Ok(view),
            (Some(shown), Some(now)) => {
                require!(Moves, shown == now, "match {id} ended as {shown:?}, and as {now:?}");
            }
            (None, _) => {}
        }
        known.latest = view.clone();
        Ok(view)
    }

    fn acknowledge(&self, player: &Player, id: &str, made: Move) {
        if let Some(known) = self.matches.borrow_mut().get_mut(id) {
            known.moves.entry(player.uid.clone()).or_default().insert(made);
        }
    }
}
