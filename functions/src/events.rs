//! The events on the bus. They are a public interface: docs/events.md describes them.

use parlor_platform::{Error, Result, bus::Entry};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Something that a commit did.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The same on every delivery, and on no other event.
    pub id: String,
    /// What happened.
    pub what: EventKind,
}

/// An event's `detail`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Detail {
    /// The same on every delivery, and on no other event.
    pub id: String,
    /// When it was committed.
    pub time: Time,
    /// What happened.
    #[serde(flatten)]
    pub what: EventKind,
}

/// The kinds of event. `type` is also the event's `detail-type`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum EventKind {
    /// A match began. `players` holds the humans only.
    #[serde(rename = "match.started")]
    MatchStarted {
        match_id: String,
        match_type: String,
        difficulty: String,
        players: Vec<PlayerId>,
    },
    /// A match ended with a result. `winner_id` is null after a draw, or when a bot won.
    #[serde(rename = "match.finished")]
    MatchFinished {
        match_id: String,
        players: Vec<PlayerId>,
        winner_id: Option<PlayerId>,
        draw: bool,
        reason: String,
    },
    /// A player bought squares.
    #[serde(rename = "board.entered")]
    BoardEntered {
        board_id: String,
        game_id: String,
        uid: PlayerId,
        indexes: Vec<u8>,
        amount_cents: i64,
    },
    /// A board's numbers were drawn. Each owner is listed once.
    #[serde(rename = "board.drawn")]
    BoardDrawn { board_id: String, game_id: String, owners: Vec<PlayerId> },
    /// A period was paid. Each winner is listed once.
    #[serde(rename = "board.paid")]
    BoardPaid {
        board_id: String,
        game_id: String,
        period: String,
        square: String,
        credits: Vec<Credit>,
    },
    /// Some of a board's owners were refunded. A large board takes several of these.
    #[serde(rename = "board.refunded")]
    BoardRefunded { board_id: String, game_id: String, credits: Vec<Credit> },
    /// A football game's score, status or start time changed.
    #[serde(rename = "game.updated")]
    GameUpdated { game_id: String },
    /// A score was corrected after it had been paid on.
    #[serde(rename = "game.disputed")]
    GameDisputed { game_id: String },
    /// It became `uid`'s turn, and they should be told.
    #[serde(rename = "puzzle.turn")]
    PuzzleTurn { couple_id: String, puzzle_id: String, uid: PlayerId, partner_id: PlayerId },
    /// A puzzle ended. `winner_id` is null after a tie.
    #[serde(rename = "puzzle.completed")]
    PuzzleCompleted {
        couple_id: String,
        puzzle_id: String,
        players: Vec<PlayerId>,
        winner_id: Option<PlayerId>,
        love_points: u32,
    },
}

pub use EventKind as What;

/// Money that went to one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Credit {
    pub uid: PlayerId,
    pub amount_cents: i64,
}

impl Event {
    /// This event as the bus takes it.
    pub fn into_entry(self, time: Time) -> Result<Entry> {
        entry(self.id, time, self.what)
    }
}

/// What an area's notifications follow from. Callers match on [`EventKind`], so it cannot grow, and
/// each area declares its further events itself.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum AreaEvent<Own> {
    /// One of [`EventKind`].
    Common(EventKind),
    /// One that the area declares.
    Own(Own),
}

/// An event as the bus takes it. `what` is an enum that is tagged with `type`.
pub(crate) fn entry(id: String, time: Time, what: impl Serialize) -> Result<Entry> {
    let mut detail = serde_json::to_value(what).map_err(Error::internal)?;
    (detail["id"], detail["time"]) = (id.into(), json!(time));
    Ok(Entry {
        detail_type: detail["type"].as_str().unwrap_or_default().to_owned(),
        detail: detail.to_string(),
    })
}
