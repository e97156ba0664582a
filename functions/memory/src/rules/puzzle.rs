use std::cmp::Ordering;

use chrono::serde::ts_milliseconds;
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::{
    Allowance, Card, Deck, Move, Options, PAIRS, Position, PuzzleId, Reminder, Seat, Turn,
    id::LIFETIME, seat::BySeat,
};

const POINTS_A_PAIR: u32 = 10;
const POINTS_FOR_CLEARING: u32 = 50;

/// One couple's game of one day.
///
/// Scores and matched cards are read from the move log, so they cannot disagree with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub(super) id: PuzzleId,
    pub(super) players: BySeat<PlayerId>,
    pub(super) options: Options,
    pub(super) deck: Deck,
    #[serde(with = "ts_milliseconds")]
    pub(super) created_at: Time,
    #[serde(with = "ts_milliseconds")]
    pub(super) changed_at: Time,
    pub(super) version: u32,
    pub(super) allowances: BySeat<Allowance>,
    pub(super) turn: Turn,
    pub(super) reminders: BySeat<Option<Reminder>>,
    pub(super) ending: Option<Ending>,
    pub(super) moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub reason: EndReason,
    #[serde(with = "ts_milliseconds")]
    pub at: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EndReason {
    /// Every pair was found.
    Cleared,
    /// Neither player had a flip left.
    OutOfFlips,
    /// Its seven days ran out.
    Expired,
}

impl Puzzle {
    /// Starts a puzzle. The player whose uid sorts first takes the first seat and the first turn.
    pub fn deal(
        id: PuzzleId,
        mut players: [PlayerId; 2],
        deck: Deck,
        options: Options,
        now: Time,
    ) -> Self {
        players.sort();
        Self {
            id,
            players: BySeat(players),
            options,
            deck,
            created_at: now,
            changed_at: now,
            version: 1,
            allowances: BySeat([Allowance::FULL; 2]),
            turn: Turn::first(now),
            reminders: BySeat::default(),
            ending: None,
            moves: Vec::new(),
        }
    }

    /// The puzzle's id within its couple.
    pub fn id(&self) -> PuzzleId {
        self.id
    }

    pub fn player(&self, seat: Seat) -> &PlayerId {
        &self.players[seat]
    }

    /// Where `player` sits, if this is their puzzle.
    pub(crate) fn seat_of(&self, player: &PlayerId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.player(seat) == player)
    }

    pub fn options(&self) -> Options {
        self.options
    }

    /// When it was dealt.
    pub(crate) fn created_at(&self) -> Time {
        self.created_at
    }

    /// When it ends at the latest.
    pub fn expires_at(&self) -> Time {
        self.created_at + LIFETIME
    }

    /// A count of the changes that a player can see, whether made by a move or by time.
    pub(crate) fn version(&self) -> u32 {
        self.version
    }

    pub fn allowance(&self, seat: Seat) -> Allowance {
        self.allowances[seat]
    }

    /// The turn under way, or the one that the ending cut off.
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// Whose turn it is; nobody's once the puzzle has ended.
    pub fn current(&self) -> Option<Seat> {
        self.ending.is_none().then_some(self.turn.seat)
    }

    /// Whether the player in `seat` can move now.
    pub(crate) fn can_play(&self, seat: Seat) -> bool {
        self.current() == Some(seat) && self.allowances[seat].covers_a_move()
    }

    /// The call to play that `seat` has had since the latest move. There is never a second.
    pub fn reminder(&self, seat: Seat) -> Option<Reminder> {
        self.reminders[seat]
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Every move, oldest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub(crate) fn pairs(&self, seat: Seat) -> u32 {
        self.matches().filter(|found| found.seat == seat).count() as u32
    }

    /// The pairs found by both.
    pub(crate) fn matched_pairs(&self) -> u32 {
        self.matches().count() as u32
    }

    /// Who found more pairs, once the puzzle has ended. Equal counts have no winner.
    pub fn winner(&self) -> Option<Seat> {
        self.ending?;
        match self.pairs(Seat::First).cmp(&self.pairs(Seat::Second)) {
            Ordering::Greater => Some(Seat::First),
            Ordering::Less => Some(Seat::Second),
            Ordering::Equal => None,
        }
    }

    /// What the couple has earned, once the puzzle has ended.
    pub fn love_points(&self) -> Option<u32> {
        let bonus = if self.is_cleared() { POINTS_FOR_CLEARING } else { 0 };
        self.ending.map(|_| self.matched_pairs() * POINTS_A_PAIR + bonus)
    }

    /// The board, on which only matched cards lie face up.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        Position::all().map(|position| self.as_it_lies(position))
    }

    /// The two cards of `logged`: face up while it is the latest move, then as they lie.
    pub(crate) fn cards_of(&self, logged: &Move) -> [Card; 2] {
        let show = if self.moves.last() == Some(logged) { Self::face_up } else { Self::as_it_lies };
        logged.cards.map(|position| show(self, position))
    }

    /// The card that the player in `seat` has turned over this turn. Their partner sees none.
    pub fn pending_card(&self, seat: Seat) -> Option<Card> {
        let position = self.turn.pending.filter(|_| self.turn.seat == seat)?;
        Some(self.face_up(position))
    }

    pub(super) fn face_up(&self, position: Position) -> Card {
        Card { face: Some(self.deck.face(position)), ..self.as_it_lies(position) }
    }

    pub(super) fn as_it_lies(&self, position: Position) -> Card {
        let found = self.matches().find(|found| found.cards.contains(&position));
        Card {
            position,
            face: found.and_then(|found| found.pair),
            matched_by: found.map(|found| found.seat),
        }
    }

    fn matches(&self) -> impl Iterator<Item = &Move> {
        self.moves.iter().filter(|logged| logged.pair.is_some())
    }

    fn is_cleared(&self) -> bool {
        self.matches().count() == PAIRS
    }

    pub(super) fn mark_changed(&mut self, at: Time) {
        self.version += 1;
        self.changed_at = at;
    }

    /// Ends the puzzle, and drops everything that looked ahead.
    pub(super) fn end(&mut self, reason: EndReason, at: Time) {
        self.ending = Some(Ending { reason, at });
        self.turn.expires_at = None;
        self.turn.pending = None;
        self.reminders = BySeat::default();
        self.allowances.0.iter_mut().for_each(Allowance::cancel_recharge);
    }
}
