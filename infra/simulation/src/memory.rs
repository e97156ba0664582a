//! Memory Flip: couples play a short game, or walk away from it after one move.

use chrono::TimeDelta;
use futures::{FutureExt, try_join};
use parlor_tools::client::Method;
use rand::{RngExt, rngs::StdRng};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Promise,
    api::Player,
    record::memory::Played,
    report::{Checked, broken, require, same_items},
    round::{Round, Task, eventually},
    strategy::Recall,
    views::{Card, Couple, Puzzle, PuzzleMove, PuzzleState},
};

pub(crate) const PUZZLES: &str = "/api/sync/memory-flip";
/// What the loser of a race between two moves may be told.
const TOO_LATE: [&str; 1] = ["STALE_TURN"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Outcome {
    match_found: bool,
    turn_advanced: bool,
    next_player_id: Option<String>,
    flipped: Vec<Card>,
    puzzle: Puzzle,
}

#[derive(Deserialize)]
struct Flipped {
    card: Card,
}

pub(crate) fn scripts<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let pairs = round.crowd.as_chunks::<2>().0.iter().enumerate();
    pairs.map(|(number, pair)| play(round, number, pair, round.sim.rng()).boxed_local()).collect()
}

/// Pairs two players with an invite.
pub(crate) async fn pair_up([host, guest]: &[Player; 2]) -> Checked {
    let invite: Value = host.post("/api/couples/invite", json!({})).await?;
    let couple: Couple = guest.post("/api/couples/join", json!({"code": invite["code"]})).await?;
    require!(Seats, couple.partner_id == host.uid, "{} joined someone else", guest.uid);
    Ok(())
}

async fn play(round: &Round<'_>, number: usize, pair: &[Player; 2], mut rng: StdRng) -> Checked {
    let [one, other] = pair;
    let is_left = number % 3 == 1;
    if is_left {
        let path = format!("/api/admin/couples/{}-{number}", round.tag);
        let couple = json!({"user1Id": one.uid, "user2Id": other.uid});
        round.sim.operator.put::<Value>(&path, couple).await?;
    } else {
        pair_up(pair).await?;
    }
    let options = json!({"whenBothOut": "end", "matchKeepsTurn": !is_left && rng.random()});
    let (state, duplicate) = try_join!(
        one.post::<PuzzleState>(PUZZLES, options.clone()),
        other.post::<PuzzleState>(PUZZLES, options)
    )?;
    let mut puzzle = state.puzzle;
    require!(Moves, puzzle.id == duplicate.puzzle.id, "{} and partner got two puzzles", one.uid);

    // Whoever moves first is told, if it was their partner's request that dealt.
    round.inbox.allow((&one.uid).min(&other.uid), "your_turn", &puzzle.id);

    let (partners, puzzle_id) = (pair.clone(), puzzle.id.clone());
    let mut played = Played { partners, puzzle_id, moves: vec![], called: vec![], is_left };
    let mut recall = Recall::default();
    while puzzle.game_phase == "active" && !(is_left && played.moves.len() == 1) {
        require!(Moves, played.moves.len() < 6, "{} and partner got a seventh move", one.uid);
        puzzle = take_turn(&mut played, &puzzle, &mut recall, &mut rng).await?;
    }
    round.couples.borrow_mut().push(played);
    Ok(())
}

/// Either turns a card over and then moves, or sends two different moves for the one turn.
async fn take_turn(
    played: &mut Played,
    puzzle: &Puzzle,
    recall: &mut Recall,
    rng: &mut StdRng,
) -> Checked<Puzzle> {
    let (id, turn_number) = (&puzzle.id, puzzle.turn_number);
    let stuck = || broken!(Progress, "{id} of {} has no move to make", played.partners[0].uid);
    let is_current = |it: &&Player| Some(&it.uid) == puzzle.current_player_id.as_ref();
    let mover = played.partners.iter().find(is_current).ok_or_else(stuck)?;
    let first = recall.first(puzzle, rng).ok_or_else(stuck)?;
    let mut tries = Vec::new();
    if turn_number == 1 || rng.random() {
        let request = json!({"puzzleId": id, "cardId": first, "turnNumber": turn_number});
        let Flipped { card } = mover.post(&format!("{PUZZLES}/flip"), request).await?;
        recall.see([&card]);
    } else {
        let rival = Recall::default().second(puzzle, &first, rng).ok_or_else(stuck)?;
        tries.push(rival);
    }
    tries.push(recall.second(puzzle, &first, rng).ok_or_else(stuck)?);
    tries.dedup();

    let sends = tries.iter().map(async |second| {
        let request =
            json!({"puzzleId": id, "card1Id": first, "card2Id": second, "turnNumber": turn_number});
        let answer = mover.send(Method::POST, &format!("{PUZZLES}/move"), request).await?;
        Ok(answer.unless::<Outcome>(&TOO_LATE)?.map(|outcome| (second.clone(), outcome)))
    });
    let accepted: Checked<Vec<_>> = futures::future::try_join_all(sends).await;
    let accepted: Vec<_> = accepted?.into_iter().flatten().collect();
    let [(card2_id, outcome)] = <[_; 1]>::try_from(accepted).map_err(|all| {
        broken!(Moves, "turn {turn_number} of {} in {id} took {} moves", mover.uid, all.len())
    })?;

    recall.see(&outcome.flipped);
    let (player_id, match_found) = (mover.uid.clone(), outcome.match_found);
    played.moves.push(PuzzleMove {
        turn_number,
        player_id,
        card1_id: first,
        card2_id,
        match_found,
    });
    played.called.extend(outcome.next_player_id.filter(|_| outcome.turn_advanced));
    Ok(outcome.puzzle)
}

/// Two hours after its reminder, the turn of a couple that walked away has gone back to the one who moved.
pub(crate) async fn let_turns_lapse(round: &Round<'_>) -> Checked {
    round.sim.clock.pass(TimeDelta::hours(2)).await?;
    let mut couples = round.couples.take();
    let mut outcome = Ok(());
    for played in couples.iter_mut().filter(|played| played.is_left) {
        played.called.extend(played.moves.first().map(|made| made.player_id.clone()));
        outcome = outcome.and(check_lapse(played).await);
    }
    round.couples.replace(couples);
    outcome
}

async fn check_lapse(Played { partners, puzzle_id, .. }: &Played) -> Checked {
    let PuzzleState { puzzle, .. } = partners[0].get(&format!("{PUZZLES}/{puzzle_id}")).await?;
    require!(Progress, puzzle.turn_number > 2, "the turn of {} did not lapse", partners[0].uid);
    Ok(())
}

pub(crate) fn checks<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let couples = round.couples.take();
    round.sim.log.count("Memory Flip puzzles", couples.len());
    round.sim.log.count("Memory Flip moves", couples.iter().map(|it| it.moves.len()).sum());
    couples
        .into_iter()
        .map(|played| eventually(async move || check(round, &played).await))
        .collect()
}

async fn check(round: &Round<'_>, played: &Played) -> Checked {
    let Played { partners, puzzle_id: id, moves, called, is_left } = played;
    let is_over = !is_left || round.sim.clock.is_movable();
    for Player { uid, .. } in partners {
        let turns = called.iter().filter(|&called| called == uid).count();
        round.inbox.set(uid, "your_turn", id, None, turns);
        round.inbox.set(uid, "couple_formed", "", None, 1);
        round.inbox.set(uid, "turn_lapsed", id, None, (*is_left && is_over).into());
        round.inbox.set(uid, "puzzle_completed", id, None, is_over.into());
    }

    let (player, name) = (&partners[0], format!("{id} of {}", partners[0].uid));
    player.post::<Value>(&format!("{PUZZLES}/timeout-check"), json!({})).await?;
    let state: PuzzleState = player.get(&format!("{PUZZLES}/{id}")).await?;
    same_items(Promise::Moves, &name, moves, &state.moves)?;
    let phase = state.puzzle.game_phase;
    require!(Progress, (phase == "completed") == is_over, "{name} is {phase}");
    let listed = partners[1].list::<Value>(PUZZLES).await?.len();
    require!(Moves, listed == 1, "the couple of {name} has {listed} puzzles");

    let Couple { love_points, .. } = player.get("/api/couples/me").await?;
    let due = if is_over { 10 * moves.iter().filter(|made| made.match_found).count() } else { 0 };
    require!(Payouts, love_points == due, "{name} gave {love_points} Love Points, not {due}");
    Ok(())
}
