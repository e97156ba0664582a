//! What a write of a game or a board announces.

use std::collections::BTreeSet;

use parlor_platform::{Result, store::Change};
use parlor_rules::{
    PlayerId,
    squares::{Cents, MovementKind},
};

use super::{StoredBoard, StoredGame};
use crate::events::{Credit, Event, What};

/// The events of one record of the Squares stream.
pub fn changed(change: &Change) -> Result<Vec<Event>> {
    if let Some(board) = change.after()? {
        Ok(board_events(change.before()?.as_ref(), &board))
    } else if let Some(game) = change.after()? {
        Ok(game_events(change.before()?.as_ref(), &game))
    } else {
        Ok(Vec::new())
    }
}

/// What going from `old` to `new` announces of a game.
pub fn game_events(old: Option<&StoredGame>, new: &StoredGame) -> Vec<Event> {
    let event = |kind, what| Event { id: format!("game.{kind}:{}:{}", new.id, new.version), what };
    let mut events = Vec::new();
    if old.is_none_or(|old| old.version != new.version) {
        events.push(event("updated", What::GameUpdated { game_id: new.id.clone() }));
    }
    if new.game.is_disputed() && !old.is_some_and(|old| old.game.is_disputed()) {
        events.push(event("disputed", What::GameDisputed { game_id: new.id.clone() }));
    }
    events
}

/// What going from `old` to `new` announces of a board. Entries, payouts and movements only grow,
/// so what is new lies past the old lengths.
pub fn board_events(old: Option<&StoredBoard>, new: &StoredBoard) -> Vec<Event> {
    let Some(old) = old else { return Vec::new() };
    let ids = || (new.id.clone(), new.game_id.clone());
    let credit = |(uid, amount): (&PlayerId, Cents)| Credit {
        uid: uid.clone(),
        amount_cents: amount.signed(),
    };
    let mut events = Vec::new();
    let mut announce = |id: String, what| events.push(Event { id, what });

    for (number, entry) in new.board.entries().iter().enumerate().skip(old.board.entries().len()) {
        let (board_id, game_id) = ids();
        let indexes = entry.selection.squares().iter().map(|square| square.get()).collect();
        let (uid, amount_cents) = (entry.player.clone(), new.board.fee(&entry.selection).signed());
        announce(
            format!("board.entered:{board_id}:{number}"),
            What::BoardEntered { board_id, game_id, uid, indexes, amount_cents },
        );
    }
    if old.board.draw().is_none() && new.board.draw().is_some() {
        let (board_id, game_id) = ids();
        let owners: BTreeSet<_> = new.board.entries().iter().map(|it| it.player.clone()).collect();
        announce(
            format!("board.drawn:{board_id}"),
            What::BoardDrawn { board_id, game_id, owners: owners.into_iter().collect() },
        );
    }
    for payout in new.board.payouts().iter().skip(old.board.payouts().len()) {
        let (board_id, game_id) = ids();
        let (period, square) = (payout.period.to_string(), payout.coordinate.to_string());
        let credits = payout.credits().into_iter().map(credit).collect();
        announce(
            format!("board.paid:{board_id}:{period}"),
            What::BoardPaid { board_id, game_id, period, square, credits },
        );
    }
    let movements = new.board.movements();
    let refunds =
        movements.iter().skip(old.lines.len()).filter(|it| it.kind == MovementKind::Refund);
    let credits: Vec<_> = refunds.map(|refund| credit((&refund.player, refund.amount))).collect();
    if !credits.is_empty() {
        let (board_id, game_id) = ids();
        announce(
            format!("board.refunded:{board_id}:{}", movements.len()),
            What::BoardRefunded { board_id, game_id, credits },
        );
    }
    events
}
