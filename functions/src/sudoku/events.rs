//! The events that a change to a match gives rise to.

use parlor_platform::{
    Result,
    bus::Entry,
    store::{Change, Record},
};
use parlor_rules::{
    PlayerId, Time,
    puzzle::Seat,
    sudoku::{Game, Kind},
};
use serde::{Deserialize, Serialize};

use super::{stored::StoredMatch, views::match_type};
use crate::events::{Event, EventKind, entry};

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum SudokuEvent {
    /// `uid` is asked to play again.
    #[serde(rename = "match.rematch_offered")]
    RematchOffered { match_id: String, uid: PlayerId, offered_by: PlayerId },
}

/// The `detail` of an event about a match.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MatchDetail<What> {
    #[serde(flatten)]
    pub what: What,
    /// The name under which a bot plays a ranked match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot_name: Option<String>,
    /// Whether its players found each other by searching.
    #[serde(default)]
    pub ranked: bool,
}

/// All that one record of the Sudoku stream puts on the bus.
pub(super) fn entries(change: &Change, time: Time) -> Result<Vec<Entry>> {
    let Some(new) = change.after::<StoredMatch>()? else { return Ok(Vec::new()) };
    let mut old = change.before::<StoredMatch>()?;
    let bot = new.duel.players().find(|(_, player)| player.is_bot());
    let ranked = new.duel.kind == Kind::Ranked;
    let bot_name = bot.filter(|_| ranked).map(|(_, bot)| &bot.name);
    let mut entries = events(old.as_ref(), &new)
        .into_iter()
        .map(|Event { id, what }| {
            entry(id, time, MatchDetail { what, bot_name: bot_name.cloned(), ranked })
        })
        .collect::<Result<Vec<_>>>()?;
    // An offer that has lapsed may still be stored.
    old.iter_mut().for_each(|old| old.advance(time));
    let offer = open_offer(&new).filter(|&seat| old.as_ref().and_then(open_offer) != Some(seat));
    let uid_in = |seat| new.duel.player(seat)?.id.clone();
    if let Some((offered_by, uid)) = offer.and_then(|seat| uid_in(seat).zip(uid_in(seat.other()))) {
        let id = format!("match.rematch_offered:{}:{}", new.id, new.duel.version);
        let offered = SudokuEvent::RematchOffered { match_id: new.id.clone(), uid, offered_by };
        entries.push(entry(id, time, offered)?);
    }
    Ok(entries)
}

/// Who has offered a rematch that is yet to be accepted.
fn open_offer(stored: &StoredMatch) -> Option<Seat> {
    stored.duel.game()?.rematch.filter(|offer| !offer.agreed).map(|offer| offer.requested_by)
}

/// The events of one write to the Sudoku table.
pub fn changed(change: &Change) -> Result<Vec<Event>> {
    let old = change.before::<StoredMatch>()?;
    Ok(change.after()?.map(|new| events(old.as_ref(), &new)).unwrap_or_default())
}

/// The events of a match going from `old` to `new`.
pub fn events(old: Option<&StoredMatch>, new: &StoredMatch) -> Vec<Event> {
    let (id, duel) = (&new.id, &new.duel);
    let (before, after) = (old.and_then(|old| old.duel.game()), duel.game());
    let players = || duel.humans().map(|(_, uid)| uid.clone()).collect();
    let mut events = Vec::new();

    if before.is_none() && after.is_some() {
        let what = EventKind::MatchStarted {
            match_id: id.clone(),
            match_type: match_type(duel).to_owned(),
            difficulty: duel.difficulty.to_string(),
            players: players(),
        };
        events.push(Event { id: format!("match.started:{id}"), what });
    }
    if let (None, Some(verdict)) = (before.and_then(Game::verdict), after.and_then(Game::verdict)) {
        let what = EventKind::MatchFinished {
            match_id: id.clone(),
            players: players(),
            winner_id: verdict.winner.and_then(|seat| duel.player(seat)?.id.clone()),
            draw: verdict.winner.is_none(),
            reason: verdict.reason.name().to_owned(),
        };
        events.push(Event { id: format!("match.finished:{id}"), what });
    }
    events
}
