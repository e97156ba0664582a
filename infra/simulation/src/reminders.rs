//! Long turns that nobody takes, each of which is owed one reminder. The check of the inboxes finds
//! any that is missing, and any that went to another turn.

use chrono::TimeDelta;
use parlor_platform::Time;

use super::{
    api::Player,
    memory::PUZZLES,
    report::{Checked, broken, require},
    round::Round,
    views::{
        PuzzleState,
        play::{Clock, Match},
    },
};

/// This long before its end, every turn that the simulation leaves is in its last quarter.
const LEAD: TimeDelta = TimeDelta::minutes(30);

/// A turn that waits for `player`.
struct LongTurn {
    player: Player,
    /// Where its match or puzzle is read.
    path: String,
    /// The id of that.
    about: String,
    deadline: Time,
}

pub(crate) async fn in_puzzles(round: &Round<'_>) -> Checked {
    let couples = round.couples.borrow().clone();
    let mut turns = Vec::new();
    for played in couples.into_iter().filter(|played| played.is_left) {
        let path = format!("{PUZZLES}/{}", played.puzzle_id);
        let PuzzleState { puzzle, .. } = played.partners[0].get(&path).await?;
        let turn = puzzle.current_player_id.zip(puzzle.turn_expires_at);
        let (uid, deadline) = turn.ok_or_else(|| broken!(Answers, "{path} shows no turn"))?;
        if let Some(player) = played.partners.into_iter().find(|it| it.uid == uid) {
            turns.push(LongTurn { player, path, about: played.puzzle_id, deadline });
        }
    }
    remind(round, "turn_reminder", &turns).await
}

pub(crate) async fn in_matches(round: &Round<'_>) -> Checked {
    let deserted = round.play.deserted.borrow().clone();
    let mut turns = Vec::new();
    for id in deserted {
        let (player, path) = round.play.with(&id, |known| known.witness())?;
        let Match { clock, you, to_act, deadline, .. } = player.get(&path).await?;
        let you = you.ok_or_else(|| broken!(Answers, "{path} shows its player no seat"))?;
        let is_long = matches!(clock, Clock::PerTurn { per_turn_seconds: 3600.. });
        if let Some(deadline) = deadline.filter(|_| is_long && to_act.contains(&you)) {
            turns.push(LongTurn { player, path, about: id, deadline });
        }
    }
    remind(round, "play_reminder", &turns).await
}

/// Visits the last quarter of the turns twice. A second reminder would replace the first.
async fn remind(round: &Round<'_>, kind: &str, turns: &[LongTurn]) -> Checked {
    let Some(deadline) = turns.iter().map(|turn| turn.deadline).min() else { return Ok(()) };
    let clock = &round.sim.clock;
    clock.pass(deadline - LEAD - clock.now()).await?;
    let first = told(round, kind, turns).await?;
    clock.pass(LEAD / 2).await?;
    let then = told(round, kind, turns).await?;

    let is_kept = first.iter().all(|it| then.contains(it));
    require!(Notifications, is_kept, "the reminders {first:?} were followed by {then:?}");
    for LongTurn { player, about, .. } in turns {
        round.inbox.set(&player.uid, kind, about, None, 1);
    }
    round.sim.log.count("long turns left to be reminded of", turns.len());
    Ok(())
}

/// The ids of the reminders so far. Reading a turn does what a sweep that was cut off has left.
async fn told(round: &Round<'_>, kind: &str, turns: &[LongTurn]) -> Checked<Vec<String>> {
    for LongTurn { player, path, .. } in turns {
        player.get::<serde_json::Value>(path).await?;
    }
    round.sim.clock.pass(TimeDelta::zero()).await?;
    let mut ids = Vec::new();
    for LongTurn { player, .. } in turns {
        let inbox = player.inbox().await?;
        ids.extend(inbox.into_iter().filter(|it| it.r#type == kind).map(|it| it.id));
    }
    Ok(ids)
}
