//! The events that a change to a match gives rise to.

use parlor_core::events::entry;
use parlor_platform::{
    Result,
    bus::Entry,
    store::{Change, Record},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::{stored::StoredMatch, views::match_type};
use crate::rules::{Game, Kind};

/// `players` holds the humans only. A match is `ranked` if its players found each other by searching,
/// and `bot_name` is the name under which a bot plays such a match.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub(crate) enum SudokuEvent {
    #[serde(rename = "match.started")]
    Started {
        match_id: String,
        match_type: String,
        difficulty: String,
        players: Vec<PlayerId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        bot_name: Option<String>,
        #[serde(default)]
        ranked: bool,
    },
    /// A match ended with a result. `winner_id` is null after a draw, or when a bot won.
    #[serde(rename = "match.finished")]
    Finished {
        match_id: String,
        players: Vec<PlayerId>,
        winner_id: Option<PlayerId>,
        draw: bool,
        reason: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        bot_name: Option<String>,
        #[serde(default)]
        ranked: bool,
    },
    /// `uid` is asked to play again.
    #[serde(rename = "match.rematch_offered")]
    RematchOffered { match_id: String, uid: PlayerId, offered_by: PlayerId },
}

/// All that one record of the Sudoku stream puts on the bus.
pub(super) fn entries(change: &Change, time: Time) -> Result<Vec<Entry>> {
    let Some(new) = change.after::<StoredMatch>()? else { return Ok(Vec::new()) };
    let mut old = change.before::<StoredMatch>()?;
    let StoredMatch { id, duel, .. } = &new;
    let before = old.as_ref().and_then(|old| old.duel.game());
    let after = duel.game();
    let players = || duel.humans().map(|(_, uid)| uid.clone()).collect();
    let uid_in = |seat| duel.player(seat)?.id.clone();
    let ranked = duel.kind == Kind::Ranked;
    let bot = duel.players().find(|(_, player)| player.is_bot());
    let bot_name = bot.filter(|_| ranked).map(|(_, bot)| &bot.name);
    let mut entries = Vec::new();

    if before.is_none() && after.is_some() {
        let started = SudokuEvent::Started {
            match_id: id.clone(),
            match_type: match_type(duel).to_owned(),
            difficulty: duel.difficulty.to_string(),
            players: players(),
            bot_name: bot_name.cloned(),
            ranked,
        };
        entries.push(entry(format!("match.started:{id}"), time, started)?);
    }
    if let (None, Some(verdict)) = (before.and_then(Game::verdict), after.and_then(Game::verdict)) {
        let finished = SudokuEvent::Finished {
            match_id: id.clone(),
            players: players(),
            winner_id: verdict.winner.and_then(uid_in),
            draw: verdict.winner.is_none(),
            reason: verdict.reason.name().to_owned(),
            bot_name: bot_name.cloned(),
            ranked,
        };
        entries.push(entry(format!("match.finished:{id}"), time, finished)?);
    }
    // An offer that has lapsed may still be stored.
    if let Some(old) = &mut old {
        old.advance(time);
    }
    let earlier_offer = old.and_then(|old| old.duel.open_offer());
    let offer = duel.open_offer().filter(|&seat| earlier_offer != Some(seat));
    if let Some((offered_by, uid)) = offer.and_then(|seat| uid_in(seat).zip(uid_in(seat.other()))) {
        let offered = SudokuEvent::RematchOffered { match_id: id.clone(), uid, offered_by };
        entries.push(entry(format!("match.rematch_offered:{id}:{}", duel.version), time, offered)?);
    }
    Ok(entries)
}
