//! The simulation's own copy of the rules of Four in a Row and Goofspiel, and the way to any game's.

use serde_json::{Value, json};

use super::spades::{self, Spades};
use crate::views::play::{FOUR_IN_A_ROW, Match, SPADES, Step};

pub(super) trait Rules {
    fn is_to_act(&self, seat: usize) -> bool;
    /// `None` if the action is not legal.
    fn act(&mut self, seat: usize, action: &Value) -> Option<()>;
    /// Whether `state` is what this seat should see, or with `None` a spectator.
    fn shows(&self, viewer: Option<usize>, state: &Value) -> bool;
    /// By seat, once the game has run its course. The highest wins.
    fn scores(&self) -> Option<Vec<i64>>;
}

/// The start of a finished match. Its last view and each seat's replay tell how its chance fell.
/// `None` if it cannot have fallen so.
pub(super) fn start(last: &Match, replays: &[Vec<Step>]) -> Option<Box<dyn Rules>> {
    Some(match last.game.as_str() {
        FOUR_IN_A_ROW => Box::new(FourInARow::default()),
        SPADES => Box::new(Spades::start(&last.state, replays)?),
        _ => Box::new(start_goofspiel(last.players.len(), &last.state)),
    })
}

fn start_goofspiel(seats: usize, last_state: &Value) -> Goofspiel {
    let shown = items(&last_state["rounds"]).map(|round| &round["prize"]);
    let mut prizes = Vec::new();
    for prize in shown.chain([&last_state["prize"]]).filter_map(Value::as_u64) {
        if CARDS.contains(&prize) && !prizes.contains(&prize) {
            prizes.push(prize);
        }
    }
    Goofspiel { prizes, bids: vec![Vec::new(); seats] }
}

/// What a seat may do on its turn. Only Spades needs that seat's own view.
pub(super) fn options(game: &str, state: &Value, seat: usize) -> Vec<Value> {
    if game == SPADES {
        return spades::options(state, seat);
    }
    if game == FOUR_IN_A_ROW {
        let is_open = |&column: &usize| state["columns"][column][ROWS - 1].is_null();
        return (0..COLUMNS).filter(is_open).map(|column| json!({"column": column})).collect();
    }
    items(&state["hands"][seat]).map(|card| json!({"card": card})).collect()
}

pub(super) fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

const COLUMNS: usize = 7;
const ROWS: usize = 6;

#[derive(Default)]
struct FourInARow {
    columns: [[Option<usize>; ROWS]; COLUMNS],
    discs: usize,
}

impl FourInARow {
    fn has_four(&self, seat: usize) -> bool {
        let holds = |column: usize, row: isize| {
            let cell = self.columns.get(column).zip(usize::try_from(row).ok());
            cell.and_then(|(cells, row)| *cells.get(row)?) == Some(seat)
        };
        let mut cells = (0..COLUMNS).flat_map(|at| (0..ROWS as isize).map(move |row| (at, row)));
        cells.any(|(column, row)| {
            [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(across, up)| {
                (0..4).all(|step| holds(column + across * step, row + up * step as isize))
            })
        })
    }
}

impl Rules for FourInARow {
    fn is_to_act(&self, seat: usize) -> bool {
        self.scores().is_none() && seat == self.discs % 2
    }

    fn act(&mut self, seat: usize, action: &Value) -> Option<()> {
        let column = self.columns.get_mut(action["column"].as_u64()? as usize)?;
        *column.iter_mut().find(|cell| cell.is_none())? = Some(seat);
        self.discs += 1;
        Some(())
    }

    fn shows(&self, _: Option<usize>, state: &Value) -> bool {
        state["columns"] == json!(self.columns)
    }

    fn scores(&self) -> Option<Vec<i64>> {
        let scores = vec![self.has_four(0).into(), self.has_four(1).into()];
        (scores.contains(&1) || self.discs == COLUMNS * ROWS).then_some(scores)
    }
}

const CARDS: std::ops::RangeInclusive<u64> = 1..=13;

struct Goofspiel {
    /// In the order that they came up.
    prizes: Vec<u64>,
    /// By seat and then by round. A bid is sealed until every seat has made as many.
    bids: Vec<Vec<u64>>,
}

impl Goofspiel {
    fn rounds(&self) -> usize {
        self.bids.iter().map(Vec::len).min().unwrap_or(0)
    }

    fn bids_in(&self, round: usize) -> Vec<u64> {
        self.bids.iter().map(|bids| bids[round]).collect()
    }

    fn winner(&self, round: usize) -> Option<usize> {
        let bids = self.bids_in(round);
        bids.iter().position(|own| bids.iter().filter(|&bid| bid >= own).count() == 1)
    }

    fn points(&self) -> Vec<u64> {
        let won_by = |seat| (0..self.rounds()).filter(move |&it| self.winner(it) == Some(seat));
        (0..self.bids.len()).map(|seat| won_by(seat).map(|it| self.prizes[it]).sum()).collect()
    }
}

impl Rules for Goofspiel {
    fn is_to_act(&self, seat: usize) -> bool {
        self.bids.get(seat).is_some_and(|bids| bids.len() == self.rounds())
            && self.rounds() < self.prizes.len()
    }

    fn act(&mut self, seat: usize, action: &Value) -> Option<()> {
        let card = action["card"].as_u64()?;
        let is_held = CARDS.contains(&card) && !self.bids[seat].contains(&card);
        is_held.then(|| self.bids[seat].push(card))
    }

    /// Compares the whole view, so that no field of it can tell of another seat's sealed bid.
    fn shows(&self, viewer: Option<usize>, state: &Value) -> bool {
        let shown = self.rounds();
        let hand = |bids: &[u64]| CARDS.filter(|card| !bids.contains(card)).collect::<Vec<_>>();
        let round = |it: usize| {
            let (prize, bids, winner) = (self.prizes[it], self.bids_in(it), self.winner(it));
            json!({"prize": prize, "bids": bids, "winner": winner})
        };
        let due = json!({
            "prize": self.prizes.get(shown),
            "hands": self.bids.iter().map(|bids| hand(&bids[..shown])).collect::<Vec<_>>(),
            "points": self.points(),
            "yourBid": viewer.and_then(|seat| self.bids[seat].get(shown)),
            "rounds": (0..shown).map(round).collect::<Vec<_>>(),
        });
        *state == due
    }

    fn scores(&self) -> Option<Vec<i64>> {
        let scores = self.points().into_iter().map(u64::cast_signed);
        (self.rounds() == CARDS.count()).then(|| scores.collect())
    }
}
