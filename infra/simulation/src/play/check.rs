//! Holding matches and ratings to the record.

use futures::future::try_join_all;
use serde::Deserialize;
use serde_json::Value;

use super::{replay::Replay, result::rated_outcome};
use crate::{
    Promise,
    api::Player,
    clock::SKEW,
    elo,
    record::play::Known,
    report::{Checked, require, same_items},
    round::{Round, Task, eventually},
    views::{
        Seated, Stats,
        play::{Clock, Entry, FOUR_IN_A_ROW, GAMES, GOOFSPIEL, Match, Rating, SPADES, Step},
    },
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Ratings {
    play_ratings: Vec<Rating>,
}

#[derive(Deserialize)]
struct Logged {
    log: Vec<Entry>,
}

pub(crate) fn match_checks<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let (all, log) = (round.play.matches.borrow(), &round.sim.log);
    for (game, [matches, actions, ratings]) in [
        (FOUR_IN_A_ROW, ["Four in a Row matches", "Four in a Row moves", "Four in a Row ratings"]),
        (GOOFSPIEL, ["Goofspiel matches", "Goofspiel bids", "Goofspiel ratings"]),
        (SPADES, ["Spades matches", "Spades actions", "Spades ratings"]),
    ] {
        for known in all.values().filter(|known| known.latest.game == game) {
            log.count(matches, 1);
            log.count(actions, known.sides.values().map(|side| side.actions.len()).sum());
            log.count(ratings, known.latest.rated.into());
            let answered: usize = known.shown.iter().map(|view| view.steps.len()).sum();
            log.count("steps seen along the way", answered + known.replayed.len());
        }
    }
    all.keys().cloned().map(|id| eventually(async move || check_match(round, &id).await)).collect()
}

pub(crate) fn player_checks<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let mut players = round.everyone();
    let all = round.play.matches.borrow();
    players.retain(|player| all.values().any(|known| known.sides.contains_key(&player.uid)));
    let check = |player| eventually(async move || check_player(round, &player).await);
    let mut checks: Vec<_> = players.into_iter().map(check).collect();
    if !all.is_empty() {
        checks.extend(GAMES.map(|game| {
            let path = format!("/api/play/{game}/leaderboard");
            eventually(async move || {
                elo::check_leaderboard(&round.sim.anonymous, &path, "elo").await
            })
        }));
    }
    checks
}

async fn check_match(round: &Round<'_>, id: &str) -> Checked {
    let (witness, path) = round.play.with(id, |known| known.witness())?;
    let view = round.play.saw(&witness, witness.get(&path).await?)?;
    let Some(seat) = view.you.filter(|_| view.started_at.is_some()) else {
        require!(Progress, view.status == "abandoned", "lobby {id} is still {}", view.status);
        return Ok(());
    };
    require!(Progress, !view.is_active(), "match {id} never ended");

    let operator = &round.sim.operator;
    let replay_of = async |it: usize| match it == seat {
        true => witness.list::<Step>(&view.path("/replay")).await,
        false => operator.list(&format!("/api/admin/play/{id}/replay?seat={it}")).await,
    };
    let replays = try_join_all((0..view.players.len()).map(replay_of)).await?;
    let known = round.play.with(id, |known| known.clone());
    expect_notifications(round, &known, &Replay::check(&known, &replays)?);

    let Logged { log } = operator.get(&format!("/api/admin/play/{id}")).await?;
    let is_same = log.iter().eq(replays[seat].iter().map(|step| &step.entry));
    require!(Moves, is_same, "the operator's log of match {id} is not its replay");

    if let Some(result) = view.result.as_ref().filter(|_| view.is_ranked()) {
        let why = result.unrated_reason.as_deref();
        let actions =
            |seat| log.iter().filter(|it| it.seat == seat && it.r#type == "action").count();
        let have_acted = view.people().all(|(seat, _)| actions(seat) > 0);
        let gave_up_early = view.players.iter().any(|it| it.has_left && actions(it.seat) < 5);
        let is_right = elo::is_rightly_unrated(why, have_acted, gave_up_early);
        require!(Ratings, is_right, "match {id} has the unratedReason {why:?}");
    }
    let changes = view.result.as_ref().and_then(|result| result.elo_changes.as_ref());
    for (seat, uid) in view.people() {
        let change = changes.and_then(|all| all.get(seat).copied());
        let due = rated_outcome(&view, seat).map(|(_, change)| change);
        require!(Ratings, change == due, "match {id} changed {uid} by {change:?}, not {due:?}");
    }
    Ok(())
}

fn expect_notifications(round: &Round<'_>, known: &Known, replay: &Replay<'_>) {
    let view = &known.latest;
    let id = &view.match_id;
    let is_slow = !matches!(view.clock, Clock::PerTurn { per_turn_seconds: ..=60 });
    for (seat, uid) in view.people() {
        let played = &replay.seats[seat];
        round.inbox.set(uid, "play_started", id, None, 1);
        round.inbox.set(uid, "play_finished", id, None, 1);
        round.inbox.set(uid, "play_turn", id, None, if is_slow { played.calls } else { 0 });

        // Nobody is told that they are away by the commit that also ends the match.
        let mut seen = known.shown.iter().flat_map(|view| &view.players);
        let told = usize::from(seen.any(|it| it.seat == seat && it.is_away));
        round.inbox.set(uid, "play_timed_out", id, None, told);
        for _ in told..played.absences {
            round.inbox.allow(uid, "play_timed_out", id);
        }
    }
}

async fn check_player(round: &Round<'_>, player: &Player) -> Checked {
    let (operator, uid) = (&round.sim.operator, player.uid.as_str());
    let Ratings { play_ratings } = operator.get(&format!("/api/admin/users/{uid}")).await?;
    for game in GAMES {
        let mut matches: Vec<Match> = (round.play.matches.borrow().values())
            .filter(|known| known.latest.game == game && known.latest.seat_of(uid).is_some())
            .map(|known| known.latest.clone())
            .collect();
        let (own, operators) =
            (format!("/api/play/{game}/matches"), format!("/api/admin/users/{uid}/play/{game}"));
        for (caller, path) in [(&**player, own), (operator, operators)] {
            let listed = caller.list::<Seated>(&path).await?;
            same_items(
                Promise::Seats,
                format!("{path}, for {uid}"),
                matches.iter().map(|view| view.match_id.clone()),
                listed.into_iter().filter_map(|it| it.match_id),
            )?;
        }

        matches.retain(Match::is_ranked);
        matches.sort_by_key(|view| view.started_at);
        for [earlier, later] in matches.array_windows() {
            let overlap = earlier.ended_at.zip(later.started_at).map(|(end, start)| end - start);
            let (one, other) = (&earlier.match_id, &later.match_id);
            require!(Seats, overlap <= Some(SKEW), "{uid} was in {one} and {other} at once");
        }

        let due = elo::total(matches.iter().filter_map(|it| rated_outcome(it, it.seat_of(uid)?)));
        let (unplayed, stored) = (elo::total([]), play_ratings.iter().find(|it| it.game == game));
        let stats: &Stats = stored.map_or(&unplayed, |rating| &rating.stats);
        require!(Ratings, *stats == due, "{uid} has {stats:?} at {game}, and played to {due:?}");
        let rank = player.get::<Value>(&format!("/api/play/{game}/rank")).await?["rank"].take();
        require!(
            Ratings,
            rank.is_null() == (due.games_played == 0),
            "{uid} has {due:?}, and rank {rank}"
        );
    }
    Ok(())
}
