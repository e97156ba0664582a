//! What a finished match's places, outcomes and changes of rating ought to be.
//!
//! A *side* is a team, or one seat in a game that has none.

use crate::{
    elo,
    report::{Checked, require},
    views::play::{Match, MatchResult},
};

/// The sides that are still in are placed by their scores, and before any whose people have all
/// gone. Whoever has gone from a side that played on is last.
pub(super) fn check(view: &Match, result: &MatchResult, gone: &[bool], scores: &[i64]) -> Checked {
    let id = &view.match_id;
    let MatchResult { places, outcomes, .. } = result;
    let is_whole = places.len() == gone.len() && outcomes.len() == gone.len();
    require!(Moves, is_whole, "match {id} has the places {places:?} and outcomes {outcomes:?}");

    let sides = view.sides();
    let is_in = |side: &[usize]| {
        let people: Vec<_> = side.iter().filter(|&&seat| !view.players[seat].is_ai).collect();
        people.is_empty() || people.iter().any(|&&seat| !gone[seat])
    };
    let scores_in: Vec<_> = sides.iter().filter(|it| is_in(it)).map(|it| scores[it[0]]).collect();
    let firsts = sides.iter().filter(|side| place_of(side, places) == 1).count();
    for (team, side) in sides.iter().enumerate() {
        for &seat in side {
            let player = &view.players[seat];
            let is_in_team = player.team == (side.len() > 1).then_some(team);
            require!(Seats, is_in_team, "seat {seat} of {id} is in team {:?}", player.team);
            let has_left = player.has_left;
            require!(Moves, has_left == gone[seat], "seat {seat} of {id} has hasLeft {has_left}");

            let place = places[seat];
            let is_placed = match (is_in(side), gone[seat]) {
                (true, false) => {
                    place == 1 + scores_in.iter().filter(|&&it| it > scores[seat]).count()
                }
                (true, true) => place == sides.len(),
                (false, _) => place > scores_in.len(),
            };
            let outcome = match (place, firsts) {
                (1, 1) => "win",
                (1, _) => "draw",
                _ => "loss",
            };
            require!(
                Moves,
                is_placed && outcomes[seat] == outcome,
                "match {id} gave {places:?} and {outcomes:?}, for {scores:?} with {gone:?} gone"
            );
        }
    }
    Ok(())
}

/// A seat's score in a rated match of two sides that is over, and what that is worth. A team is
/// rated at its members' mean.
pub(super) fn rated_outcome(view: &Match, seat: usize) -> Option<(f64, i64)> {
    let result = view.result.as_ref().filter(|_| view.rated)?;
    let score = match result.outcomes.get(seat)?.as_str() {
        "win" => 1.0,
        "draw" => 0.5,
        _ => 0.0,
    };
    let rating = |is_own: bool| {
        let side = view.sides().into_iter().find(|side| side.contains(&seat) == is_own)?;
        Some(side.iter().map(|&it| view.players[it].elo).sum::<i64>() / side.len() as i64)
    };
    let change = elo::change(rating(true)?, rating(false)?, score);
    let room = view.bot_ceiling().map(|ceiling| ceiling - view.players[seat].elo);
    Some((score, change.min(room.unwrap_or(change))))
}

fn place_of(side: &[usize], places: &[usize]) -> usize {
    side.iter().map(|&seat| places[seat]).min().unwrap_or_default()
}
