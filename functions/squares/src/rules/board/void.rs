//! Taking an entry off a board.

use parlor_rules::{
    PlayerId, Time,
    money::{Cents, MovementKind},
};

use super::{Board, BoardStatus};
use crate::rules::{Entry, Void};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VoidError {
    #[error("that player has no such entry on this board")]
    NoSuchEntry,
    #[error("only an open board can void an entry, and this one has stopped selling")]
    NotOpen,
    #[error("that player has entered again since a void, so `entry` must say which to void")]
    EnteredAgain,
}

impl Board {
    /// Its entries, oldest first, each with a number that no other ever has on this board.
    pub(crate) fn numbered_entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        let voided = self.amendments.voids.iter().flat_map(|void| &void.entries);
        gaps_in(voided.map(|(number, _)| *number).collect()).zip(&self.entries)
    }

    /// Puts the squares of `player`'s entry `number`, or of all their entries, back on sale, and
    /// refunds the fees. Returns the refund, or `None` if they were void already.
    pub(crate) fn void(
        &mut self,
        player: &PlayerId,
        number: Option<usize>,
        now: Time,
    ) -> Result<Option<Cents>, VoidError> {
        let is_meant = |(nth, entry): &(usize, Entry)| {
            entry.player == *player && number.is_none_or(|number| number == *nth)
        };
        let numbered = self.numbered_entries().map(|(nth, entry)| (nth, entry.clone()));
        let (entries, kept): (Vec<_>, Vec<_>) = numbered.partition(is_meant);
        if entries.is_empty() {
            let was_voided = self.amendments.voids.iter().any(|it| it.entries.iter().any(is_meant));
            return if was_voided { Ok(None) } else { Err(VoidError::NoSuchEntry) };
        }
        if self.status != BoardStatus::Open {
            return Err(VoidError::NotOpen);
        }
        if number.is_none() && self.may_repeat_void(player, &entries[0].1) {
            return Err(VoidError::EnteredAgain);
        }

        self.keep_fees_of(&entries);
        self.entries = kept.into_iter().map(|(_, entry)| entry).collect();
        let refund: Cents = entries.iter().map(|(_, entry)| self.fee(&entry.selection)).sum();
        self.held = self.held.less(refund);
        self.post(player, MovementKind::Refund, refund.signed(), now);
        self.amendments.voids.push(Void { player: player.clone(), entries, refund, at: now });
        Ok(Some(refund))
    }

    /// Whether voiding all of a player's entries, from their `oldest` on, could be a late repeat of
    /// a request that was carried out before they made any of them.
    fn may_repeat_void(&self, player: &PlayerId, oldest: &Entry) -> bool {
        let entered_at = oldest.at.timestamp_millis();
        let mut voids = self.amendments.voids.iter();
        voids.any(|void| void.player == *player && void.at.timestamp_millis() <= entered_at)
    }

    /// The fees of entries that are about to go stay among the postings, in their places.
    fn keep_fees_of(&mut self, leaving: &[(usize, Entry)]) {
        let places = gaps_in(self.amendments.postings.iter().map(|(place, _)| *place).collect());
        // An open board's movements are its fees: one for each entry, or none if it is free.
        let fees = self.numbered_entries().zip(places.zip(self.movements()));
        let kept: Vec<_> = fees
            .filter(|((number, _), _)| leaving.iter().any(|(nth, _)| nth == number))
            .map(|(_, fee)| fee)
            .collect();
        self.amendments.postings.extend(kept);
        self.amendments.postings.sort_by_key(|(place, _)| *place);
    }
}

/// The whole numbers that are not `taken`, rising.
fn gaps_in(taken: Vec<usize>) -> impl Iterator<Item = usize> {
    (0..).filter(move |number| !taken.contains(number))
}
