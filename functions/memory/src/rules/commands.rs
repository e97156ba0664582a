//! What a player can do, and the order in which it is checked.

use parlor_rules::Time;

use super::{Card, EndReason, Move, PAIRS, Position, Puzzle, Seat, Turn, seat::BySeat};

/// Why a move, or turning a card over, was refused. Listed in the order of the checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The request was meant for another turn than this one.
    #[error("turnNumber must be the current turn, {}; read the puzzle again", .0.number)]
    StaleTurn(Turn),
    #[error("This puzzle has ended")]
    NotActive,
    /// The caller let their turn lapse, and this one is their partner's.
    #[error("Your turn ran out, and has passed to your partner")]
    TurnExpired(Turn),
    #[error("It is your partner's turn")]
    NotYourTurn(Turn),
    /// The caller is waiting for a recharge.
    #[error("A move takes two flips, and you have none until they recharge")]
    InsufficientFlips,
    /// An id names no card. Holds its place among the ids given, from 0.
    #[error("A card's id is one of card_0 to card_15")]
    UnknownCard(usize),
    #[error("A move takes two different cards")]
    SameCard,
    /// The caller has turned a card over, and left it out.
    #[error("You have turned {0} over, so your next step is a move that includes it")]
    CommittedTo(Position),
    /// The card's pair has been found.
    #[error("{0} is already matched")]
    AlreadyMatched(Position),
}

impl Puzzle {
    /// Flips the two cards with these ids for the player in `seat`.
    ///
    /// A retry changes nothing and gets the move as first logged. With `turn_number` any logged
    /// move can be retried; without it, only the latest.
    pub fn play(
        &mut self,
        seat: Seat,
        card_ids: [&str; 2],
        turn_number: Option<u32>,
        now: Time,
    ) -> Result<Move, MoveError> {
        let cards = card_ids.map(Position::of_card);
        if let Some(logged) = self.already_played(seat, cards, turn_number) {
            return Ok(logged);
        }
        self.attempt(now, |puzzle, now| {
            puzzle.require_turn(seat, turn_number)?;
            let first = cards[0].ok_or(MoveError::UnknownCard(0))?;
            let second = cards[1].ok_or(MoveError::UnknownCard(1))?;
            if first == second {
                return Err(MoveError::SameCard);
            }
            puzzle.require_playable(&[first, second])?;
            Ok(puzzle.make_move([first, second], now))
        })
    }

    /// Shows the player in `seat` the first card of their move, and commits them to it.
    ///
    /// Turning the same card over again changes nothing.
    pub(crate) fn turn_over(
        &mut self,
        seat: Seat,
        card_id: &str,
        turn_number: Option<u32>,
        now: Time,
    ) -> Result<Card, MoveError> {
        self.attempt(now, |puzzle, now| {
            puzzle.require_turn(seat, turn_number)?;
            let position = Position::of_card(card_id).ok_or(MoveError::UnknownCard(0))?;
            puzzle.require_playable(&[position])?;
            if puzzle.turn.pending.replace(position).is_none() {
                puzzle.mark_changed(now);
            }
            Ok(puzzle.face_up(position))
        })
    }

    /// Runs `command` on the puzzle as it stands at `now`, and keeps the result only on success.
    fn attempt<T>(
        &mut self,
        now: Time,
        command: impl FnOnce(&mut Self, Time) -> Result<T, MoveError>,
    ) -> Result<T, MoveError> {
        // The caller's clock may be behind the one that made the last change.
        let now = now.max(self.changed_at);
        let mut puzzle = self.clone();
        puzzle.advance(now);
        let outcome = command(&mut puzzle, now)?;
        *self = puzzle;
        Ok(outcome)
    }

    fn already_played(
        &self,
        seat: Seat,
        cards: [Option<Position>; 2],
        turn_number: Option<u32>,
    ) -> Option<Move> {
        let logged = match turn_number {
            Some(number) => self.moves.iter().find(|logged| logged.turn_number == number),
            None => self.moves.last(),
        }?;
        let same_cards = logged.cards.iter().all(|&card| cards.contains(&Some(card)));
        (logged.seat == seat && same_cards).then_some(*logged)
    }

    fn require_turn(&self, seat: Seat, turn_number: Option<u32>) -> Result<(), MoveError> {
        let turn = self.turn;
        let let_it_lapse = turn.follows_lapse && turn.seat != seat;
        // Naming the turn that has just lapsed is trying that turn, and deserves the real reason.
        let in_date = |number| number == turn.number || (let_it_lapse && number == turn.number - 1);

        if !turn_number.is_none_or(in_date) {
            Err(MoveError::StaleTurn(turn))
        } else if self.ending.is_some() {
            Err(MoveError::NotActive)
        } else if let_it_lapse {
            Err(MoveError::TurnExpired(turn))
        } else if turn.seat != seat {
            Err(MoveError::NotYourTurn(turn))
        } else if !self.allowances[seat].covers_a_move() {
            Err(MoveError::InsufficientFlips)
        } else {
            Ok(())
        }
    }

    fn require_playable(&self, cards: &[Position]) -> Result<(), MoveError> {
        if let Some(pending) = self.turn.pending.filter(|pending| !cards.contains(pending)) {
            return Err(MoveError::CommittedTo(pending));
        }
        match cards.iter().find(|&&card| self.as_it_lies(card).matched_by.is_some()) {
            Some(&card) => Err(MoveError::AlreadyMatched(card)),
            None => Ok(()),
        }
    }

    fn make_move(&mut self, cards: [Position; 2], now: Time) -> Move {
        let Turn { seat, number: turn_number, .. } = self.turn;
        let [first, second] = cards.map(|card| self.deck.face(card));
        let pair = (first == second).then_some(first);
        let clears_the_board = pair.is_some() && self.matched_pairs() as usize + 1 == PAIRS;
        let keeps_turn = pair.is_some() && self.options.match_keeps_turn;

        self.allowances[seat].pay_for_a_move(now);
        self.reminders = BySeat::default();
        self.pass_turn(if keeps_turn { seat } else { seat.partner() }, now);
        if clears_the_board {
            self.end(EndReason::Cleared, now);
        }
        self.mark_changed(now);

        let logged = Move {
            turn_number,
            seat,
            cards,
            pair,
            flips_left: self.allowances[seat].flips,
            partner_flips_left: self.allowances[seat.partner()].flips,
            next: self.current(),
            at: now,
        };
        self.moves.push(logged);
        logged
    }
}
