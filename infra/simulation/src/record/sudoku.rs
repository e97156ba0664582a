use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use parlor_platform::Time;

use crate::{
    api::Player,
    report::{Checked, require},
    views::{Match, Move},
};

/// What the players were told.
#[derive(Default)]
pub(crate) struct Record {
    pub matches: RefCell<BTreeMap<String, Known>>,
    pub absences: RefCell<Vec<Absence>>,
    /// The uid of the player who resigned three matches with one opponent, unplayed.
    pub quitter: RefCell<Option<String>>,
}

/// What was acknowledged about one match.
#[derive(Clone)]
pub(crate) struct Known {
    /// Someone who may read it.
    pub witness: Player,
    pub latest: Match,
    /// By uid.
    pub moves: BTreeMap<String, BTreeSet<Move>>,
}

/// What the absent player does about the claim.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reaction {
    Returns,
    StaysAway,
}

#[derive(Clone)]
pub(crate) struct Absence {
    pub id: String,
    pub present: Player,
    pub absent: Player,
    pub since: Time,
    pub reaction: Reaction,
}

pub(crate) fn path(id: &str, action: &str) -> String {
    format!("/api/sudoku/matches/{id}{action}")
}

impl Record {
    /// Reads a match, and keeps what it showed.
    pub(crate) async fn read(&self, player: &Player, id: &str) -> Checked<Match> {
        self.saw(player, player.get(&path(id, "")).await?)
    }

    /// Sends a command that answers with the match.
    pub(crate) async fn command(&self, player: &Player, id: &str, action: &str) -> Checked<Match> {
        self.saw(player, player.post(&path(id, action), serde_json::json!({})).await?)
    }

    /// A result that anyone was shown must be the result for good.
    pub(crate) fn saw(&self, player: &Player, view: Match) -> Checked<Match> {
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

    pub(crate) fn acknowledge(&self, player: &Player, id: &str, made: Move) {
        if let Some(known) = self.matches.borrow_mut().get_mut(id) {
            known.moves.entry(player.uid.clone()).or_default().insert(made);
        }
    }
}
