//! A player's entries and wins, filed under the player.

use std::{num::NonZeroUsize, ops::RangeInclusive};

use parlor_core::{area::Counted, wallet::Account};
use parlor_platform::{
    Context,
    store::{Key, Query, Record, Table},
};
use parlor_rules::{
    PlayerId, Time,
    money::{Cents, Period},
};
use serde::{Deserialize, Serialize};

use super::board::StoredBoard;
use crate::{
    rules::{Coordinate, Entry, Payout, Selection, SquareIndex},
    tables,
};

/// One entry, filed under its player. Numbers and names are read from where they change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Stake {
    pub uid: PlayerId,
    pub number: u64,
    pub board_id: String,
    pub selection: Selection,
    /// How many voids the board had had. It tells this entry from the same one, voided earlier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    voids_before: Option<NonZeroUsize>,
    /// For the statistics. The entries of release 0.1.0 lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    purchase: Option<Purchase>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Purchase {
    at: Time,
    cents: i64,
}

impl Stake {
    /// The entry that `account` has just counted.
    pub(crate) fn new(
        account: &Account,
        board: &StoredBoard,
        selection: &Selection,
        at: Time,
    ) -> Self {
        let (uid, number) = (account.uid.clone(), account.entries);
        let purchase = Some(Purchase { at, cents: board.board.fee(selection).signed() });
        let voids_before = NonZeroUsize::new(board.board.amendments().voids.len());
        Self {
            uid,
            number,
            board_id: board.id.clone(),
            selection: selection.clone(),
            voids_before,
            purchase,
        }
    }

    /// Its entry on its board, with the board's number for it, and when that was voided, if it was.
    pub(crate) fn entry<'a>(
        &self,
        stored: &'a StoredBoard,
    ) -> Option<(usize, &'a Entry, Option<Time>)> {
        let before = self.voids_before.map_or(0, NonZeroUsize::get);
        let since = stored.board.amendments().voids.iter().skip(before);
        let voided =
            since.flat_map(|void| void.entries.iter().map(|it| (it.0, &it.1, Some(void.at))));
        let mut all = voided
            .chain(stored.board.numbered_entries().map(|(number, entry)| (number, entry, None)));
        all.find(|(_, entry, _)| entry.player == self.uid && entry.selection == self.selection)
    }

    /// Its entry on its board, unless that was voided.
    pub(crate) fn standing<'a>(&self, stored: &'a StoredBoard) -> Option<&'a Entry> {
        self.entry(stored).filter(|(.., voided_at)| voided_at.is_none()).map(|(_, entry, _)| entry)
    }

    pub(crate) fn partition(uid: &PlayerId) -> String {
        format!("stakes#{uid}")
    }

    fn sort_key(number: u64) -> String {
        format!("{number:020}")
    }

    /// A player's stakes with these numbers, oldest first.
    pub(crate) fn numbered<'a>(
        ctx: &'a Context,
        uid: &PlayerId,
        numbers: RangeInclusive<u64>,
    ) -> Query<'a, Self> {
        let (oldest, newest) = numbers.into_inner();
        ctx.query(Self::partition(uid)).between(Self::sort_key(oldest), Self::sort_key(newest))
    }
}

impl Record for Stake {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "stake";

    fn key(&self) -> Key {
        Key::new(Self::partition(&self.uid), Self::sort_key(self.number))
    }

    fn lookup_key(&self) -> Option<Key> {
        self.place()
    }
}

impl Counted for Stake {
    const FIGURES: &'static [&'static str] = &["entries", "entryCents"];

    fn counts(&self) -> Option<(Time, Vec<i64>)> {
        self.purchase.map(|Purchase { at, cents }| (at, vec![1, cents]))
    }
}

/// What one square won in one period, filed under its player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Win {
    pub uid: PlayerId,
    pub board_id: String,
    pub game_id: String,
    pub period: Period,
    pub square: SquareIndex,
    pub coordinate: Coordinate,
    pub amount: Cents,
    pub at: Time,
}

impl Win {
    /// One for each square that `payout` gave money to.
    pub(crate) fn all_of(board: &StoredBoard, payout: &Payout) -> impl Iterator<Item = Self> {
        payout.prizes.iter().filter(|prize| !prize.amount.is_zero()).map(|prize| Self {
            uid: prize.player.clone(),
            board_id: board.id.clone(),
            game_id: board.game_id.clone(),
            period: payout.period,
            square: prize.square,
            coordinate: prize.coordinate,
            amount: prize.amount,
            at: payout.at,
        })
    }

    pub(crate) fn partition(uid: &PlayerId) -> String {
        format!("wins#{uid}")
    }
}

impl Record for Win {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "win";

    fn key(&self) -> Key {
        let (at, period) = (self.at.timestamp_millis(), self.period as u8);
        let sk = format!("{at:015}#{}#{period}#{:02}", self.board_id, self.square.get());
        Key::new(Self::partition(&self.uid), sk)
    }

    fn lookup_key(&self) -> Option<Key> {
        self.place()
    }
}

impl Counted for Win {
    const FIGURES: &'static [&'static str] = &["payouts", "payoutCents"];

    fn counts(&self) -> Option<(Time, Vec<i64>)> {
        Some((self.at, vec![1, self.amount.signed()]))
    }
}

/// Says that a player's stakes up to a number are on boards that are settled, which is for good. It
/// lets the check before a deletion go on where an earlier request stopped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SettledStakes {
    pub uid: PlayerId,
    pub up_to: u64,
}

impl SettledStakes {
    pub(crate) fn key_of(uid: &PlayerId) -> Key {
        Key::new(Stake::partition(uid), "settled")
    }
}

impl Record for SettledStakes {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "settledStakes";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }
}
