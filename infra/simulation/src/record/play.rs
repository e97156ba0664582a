use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use serde_json::Value;

use crate::{
    api::Player,
    report::{Checked, broken, require},
    views::play::{Match, Step},
};

/// What the players and spectators under `/api/play` were told.
#[derive(Default)]
pub(crate) struct Record {
    pub matches: RefCell<BTreeMap<String, Known>>,
    /// The ids of the matches that were left to their clocks.
    pub deserted: RefCell<Vec<String>>,
}

/// What was acknowledged about one match.
#[derive(Clone)]
pub(crate) struct Known {
    pub latest: Match,
    /// Every answer and push, to hold to the replay.
    pub shown: Vec<Match>,
    /// The steps of the replays that were read along the way, with the seat of whoever read them.
    pub replayed: Vec<(Option<usize>, Step)>,
    /// By uid.
    pub sides: BTreeMap<String, Side>,
    /// The uids of those who resigned.
    pub resigned: BTreeSet<String>,
}

/// One person's part in a match.
#[derive(Clone)]
pub(crate) struct Side {
    pub player: Player,
    /// The `n` of their next action.
    pub n: usize,
    /// Their acknowledged actions, by `n`.
    pub actions: BTreeMap<usize, Value>,
    /// How long the log was each time that they were told that their seat is theirs again.
    pub returns: BTreeSet<usize>,
}

impl Known {
    /// Those who have a seat, and have seen the match.
    pub(crate) fn people(&self) -> impl Iterator<Item = (usize, &Side)> {
        self.latest.people().filter_map(|(seat, uid)| Some((seat, self.sides.get(uid)?)))
    }

    pub(crate) fn side(&self, seat: usize) -> Option<&Side> {
        self.people().find(|&(it, _)| it == seat).map(|(_, side)| side)
    }

    /// Someone who may read the match, and its path.
    pub(crate) fn witness(&self) -> Checked<(Player, String)> {
        let nobody = || broken!(Seats, "match {} has none of its players", self.latest.match_id);
        let (_, side) = self.people().last().ok_or_else(nobody)?;
        Ok((side.player.clone(), self.latest.path("")))
    }
}

impl Record {
    /// Keeps what a player was shown. A result that anyone was shown must be the result for good.
    pub(crate) fn saw(&self, player: &Player, view: Match) -> Checked<Match> {
        let (id, uid, mut matches) = (&view.match_id, &player.uid, self.matches.borrow_mut());
        require!(Answers, view.you == view.seat_of(uid), "{uid} got another's view of match {id}");
        let known = matches.entry(id.clone()).or_insert_with(|| Known {
            latest: view.clone(),
            shown: Vec::new(),
            replayed: Vec::new(),
            sides: BTreeMap::new(),
            resigned: BTreeSet::new(),
        });
        let side = known.sides.entry(uid.clone()).or_insert_with(|| Side {
            player: player.clone(),
            n: 0,
            actions: BTreeMap::new(),
            returns: BTreeSet::new(),
        });
        side.n = side.n.max(view.n);
        known.shown.push(view.clone());

        // Answers overtake each other on their way.
        let is_newer = view.version >= known.latest.version;
        let (older, newer) = if is_newer { (&known.latest, &view) } else { (&view, &known.latest) };
        let ending = |it: &Match| it.result.clone().map(|it| (it.places, it.outcomes, it.reason));
        let (first, then) = (ending(older), ending(newer));
        require!(Moves, first.is_none() || first == then, "match {id} was {first:?}, and {then:?}");
        if is_newer {
            known.latest = view.clone();
        }
        Ok(view)
    }

    /// Looks at, or adds to, the record of a match that [`Record::saw`] has been given.
    pub(crate) fn with<T>(&self, id: &str, change: impl FnOnce(&mut Known) -> T) -> T {
        change(self.matches.borrow_mut().get_mut(id).expect("a match is seen before it is played"))
    }
}
