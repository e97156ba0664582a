//! What a write of a game or a board announces.

use std::collections::BTreeSet;

use parlor_core::events::entry;
use parlor_platform::{Result, bus::Entry, store::Change};
use parlor_rules::{
    PlayerId, Time,
    money::{Cents, MovementKind},
};
use serde::{Deserialize, Serialize};

use super::stored::{StoredBoard, StoredGame};
use crate::rules::{Correction, Debt, Void};

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub(crate) enum SquaresEvent {
    /// A football game's score, status or start time changed.
    #[serde(rename = "game.updated")]
    GameUpdated { game_id: String },
    /// A score was corrected after it had been paid on.
    #[serde(rename = "game.disputed")]
    GameDisputed { game_id: String },
    /// A board opened, or changed in a way that no other event tells of, such as at kick-off.
    #[serde(rename = "board.updated")]
    BoardUpdated { board_id: String, game_id: String },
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
    BoardRefunded {
        board_id: String,
        game_id: String,
        credits: Vec<Credit>,
        #[serde(skip_serializing_if = "Option::is_none")]
        refund_reason: Option<String>,
    },
    /// A player's squares went back on sale, and their fees back to them.
    #[serde(rename = "board.voided")]
    BoardVoided {
        board_id: String,
        game_id: String,
        uid: PlayerId,
        indexes: Vec<u8>,
        amount_cents: i64,
    },
    /// A paid period has other winners. One event lists those who were owed money, and a later one
    /// those who owed it.
    #[serde(rename = "board.corrected")]
    BoardCorrected {
        board_id: String,
        game_id: String,
        period: String,
        square: String,
        amends: Vec<Amend>,
    },
}

/// Both amounts are negative for a player who owed money.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Amend {
    pub uid: PlayerId,
    /// What would put them right.
    pub due_cents: i64,
    /// How much of that has moved.
    pub amount_cents: i64,
}

/// Money that went to one player.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Credit {
    pub uid: PlayerId,
    pub amount_cents: i64,
}

/// Each with its id.
type Events = Vec<(String, SquaresEvent)>;

/// All that one record of the Squares stream puts on the bus.
pub(super) fn entries(change: &Change, time: Time) -> Result<Vec<Entry>> {
    let events = if let Some(board) = change.after()? {
        board_events(change.before()?.as_ref(), &board, time)
    } else if let Some(game) = change.after()? {
        game_events(change.before()?.as_ref(), &game)
    } else {
        Vec::new()
    };
    events.into_iter().map(|(id, event)| entry(id, time, event)).collect()
}

fn game_events(old: Option<&StoredGame>, new: &StoredGame) -> Events {
    let id = |kind| format!("game.{kind}:{}:{}", new.id, new.version);
    let mut events = Vec::new();
    if old.is_none_or(|old| old.version != new.version) {
        events.push((id("updated"), SquaresEvent::GameUpdated { game_id: new.id.clone() }));
    }
    if new.game.is_disputed() && !old.is_some_and(|old| old.game.is_disputed()) {
        events.push((id("disputed"), SquaresEvent::GameDisputed { game_id: new.id.clone() }));
    }
    events
}

fn board_events(old: Option<&StoredBoard>, new: &StoredBoard, time: Time) -> Events {
    let progress = old.map(|old| progress_events(old, new)).unwrap_or_default();
    if !progress.is_empty() || old == Some(new) {
        return progress;
    }
    // A write that amends a board does nothing else.
    let mut events = old.map(|old| amendment_events(old, new)).unwrap_or_default();
    let status = new.board.status().name();
    let lines = new.lines.len();
    events.push((
        format!("board.updated:{}:{status}:{lines}:{}", new.id, time.timestamp_millis()),
        SquaresEvent::BoardUpdated { board_id: new.id.clone(), game_id: new.game_id.clone() },
    ));
    events
}

/// Sales, the draw, payouts and refunds. No write both voids an entry and does anything else, so
/// what is new lies past the old lengths.
fn progress_events(old: &StoredBoard, new: &StoredBoard) -> Events {
    let ids = || (new.id.clone(), new.game_id.clone());
    let credit = |(uid, amount): (&PlayerId, Cents)| Credit {
        uid: uid.clone(),
        amount_cents: amount.signed(),
    };
    let mut events = Vec::new();
    let mut announce = |id: String, event| events.push((id, event));

    for (number, entry) in new.board.numbered_entries().skip(old.board.entries().len()) {
        let (board_id, game_id) = ids();
        let indexes = entry.selection.squares().iter().map(|square| square.get()).collect();
        let uid = entry.player.clone();
        let amount_cents = new.board.fee(&entry.selection).signed();
        announce(
            format!("board.entered:{board_id}:{number}"),
            SquaresEvent::BoardEntered { board_id, game_id, uid, indexes, amount_cents },
        );
    }
    if old.board.draw().is_none() && new.board.draw().is_some() {
        let (board_id, game_id) = ids();
        let owners: BTreeSet<_> = new.board.entries().iter().map(|it| it.player.clone()).collect();
        announce(
            format!("board.drawn:{board_id}"),
            SquaresEvent::BoardDrawn { board_id, game_id, owners: owners.into_iter().collect() },
        );
    }
    for payout in new.board.payouts().iter().skip(old.board.payouts().len()) {
        let (board_id, game_id) = ids();
        let (period, square) = (payout.period.to_string(), payout.coordinate.to_string());
        let credits = payout.credits().into_iter().map(credit).collect();
        announce(
            format!("board.paid:{board_id}:{period}"),
            SquaresEvent::BoardPaid { board_id, game_id, period, square, credits },
        );
    }
    let (before, movements) = (old.board.movements().len(), new.board.movements());
    let refunds = movements.iter().skip(before).filter(|it| it.kind == MovementKind::Refund);
    let credits: Vec<_> =
        refunds.map(|it| Credit { uid: it.player.clone(), amount_cents: it.change }).collect();
    if !credits.is_empty() {
        let (board_id, game_id) = ids();
        let refund_reason = new.board.refund_reason().map(|reason| reason.name().to_owned());
        announce(
            format!("board.refunded:{board_id}:{}", movements.len()),
            SquaresEvent::BoardRefunded { board_id, game_id, credits, refund_reason },
        );
    }
    events
}

/// Voids and corrections.
fn amendment_events(old: &StoredBoard, new: &StoredBoard) -> Events {
    let (before, after, id) = (old.board.amendments(), new.board.amendments(), &new.id);
    let voids = after.voids.iter().enumerate().skip(before.voids.len());
    let mut events: Vec<_> =
        voids.map(|(nth, void)| (format!("board.voided:{id}:{nth}"), voided(new, void))).collect();

    for (nth, correction) in after.corrections.iter().enumerate() {
        let earlier = before.corrections.get(nth);
        if earlier.is_none() {
            let event = corrected(new, correction, &correction.underpaid, 1);
            events.push((format!("board.corrected:{id}:{nth}:paid"), event));
        }
        let has_just_finished = correction.finished && !earlier.is_some_and(|it| it.finished);
        if has_just_finished && !correction.overpaid.is_empty() {
            let event = corrected(new, correction, &correction.overpaid, -1);
            events.push((format!("board.corrected:{id}:{nth}:taken"), event));
        }
    }
    events
}

fn voided(stored: &StoredBoard, void: &Void) -> SquaresEvent {
    let squares = void.entries.iter().flat_map(|(_, entry)| entry.selection.squares());
    SquaresEvent::BoardVoided {
        board_id: stored.id.clone(),
        game_id: stored.game_id.clone(),
        uid: void.player.clone(),
        indexes: squares.map(|square| square.get()).collect(),
        amount_cents: void.refund.signed(),
    }
}

fn corrected(
    stored: &StoredBoard,
    correction: &Correction,
    debts: &[Debt],
    sign: i64,
) -> SquaresEvent {
    let amend = |debt: &Debt| Amend {
        uid: debt.player.clone(),
        due_cents: sign * debt.amount.signed(),
        amount_cents: sign * debt.moved.signed(),
    };
    SquaresEvent::BoardCorrected {
        board_id: stored.id.clone(),
        game_id: stored.game_id.clone(),
        period: correction.payout.period.to_string(),
        square: correction.payout.coordinate.to_string(),
        amends: debts.iter().map(amend).collect(),
    }
}
