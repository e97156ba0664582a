//! What a player is shown. These are built from the puzzle's accessors, none of which gives out
//! the face of a card that is face down.

use chrono::{DateTime, Utc};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::rules::{Card, EndReason, Face, Move, PAIRS, Puzzle, Seat, WhenBothOut};

/// A puzzle as one partner sees it at one moment.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = PuzzleState)]
pub(crate) struct StateView {
    puzzle: PuzzleView,
    /// Oldest first.
    moves: Vec<PuzzleMoveView>,
    is_my_turn: bool,
    /// Whether it is the caller's turn and they have the flips for it.
    can_play: bool,
    my_flips_remaining: u8,
    /// Seconds until the caller's flips come back, if they have run out.
    #[schema(required)]
    time_until_flip_reset: Option<u32>,
    game_state: GameState,
    /// Grows with every change that either partner can see.
    version: u32,
    /// When the state will next change by itself.
    #[schema(required)]
    refresh_at: Option<DateTime<Utc>>,
    server_time: DateTime<Utc>,
}

/// The turn and the score from the caller's side, for an app that does not look up its seat.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = PuzzleGameState)]
struct GameState {
    is_my_turn: bool,
    can_play: bool,
    my_flips_remaining: u8,
    partner_flips_remaining: u8,
    /// Whole seconds. Null while the puzzle is paused, and once it has ended.
    #[schema(required)]
    time_until_turn_expires: Option<u32>,
    my_pairs: u32,
    partner_pairs: u32,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum PuzzlePush {
    /// One of the player's puzzles changed.
    Puzzle { state: StateView },
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PuzzleView {
    id: String,
    created_at: DateTime<Utc>,
    expires_at: DateTime<Utc>,
    game_phase: GamePhase,
    /// The same as `gamePhase`.
    status: GamePhase,
    match_keeps_turn: bool,
    when_both_out: BothOut,
    player1_id: String,
    player2_id: String,
    /// Null once the puzzle has ended.
    #[schema(required)]
    current_player_id: Option<String>,
    turn_number: u32,
    turn_started_at: DateTime<Utc>,
    /// Null while the puzzle is paused, and once it has ended.
    #[schema(required)]
    turn_expires_at: Option<DateTime<Utc>>,
    total_pairs: usize,
    matched_pairs: u32,
    player1_pairs: u32,
    player2_pairs: u32,
    cards: Vec<CardView>,
    /// The latest move's two cards, face up.
    #[schema(required)]
    last_flipped: Option<[CardView; 2]>,
    /// The card that the caller has turned over this turn.
    #[schema(required)]
    pending_card: Option<CardView>,
    player1_flips_remaining: u8,
    #[schema(required)]
    player1_flips_reset_at: Option<DateTime<Utc>>,
    player2_flips_remaining: u8,
    #[schema(required)]
    player2_flips_reset_at: Option<DateTime<Utc>>,
    #[schema(required)]
    end_reason: Option<PuzzleEndReason>,
    /// Null until the puzzle has ended, and after a tie.
    #[schema(required)]
    winner_id: Option<String>,
    /// What the couple earned. Null until the puzzle has ended.
    #[schema(required)]
    love_points: Option<u32>,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum GamePhase {
    Active,
    Completed,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum PuzzleEndReason {
    Cleared,
    OutOfFlips,
    Expired,
}

/// Whether a puzzle ends or pauses once neither player has a flip left.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum BothOut {
    End,
    Wait,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CardView {
    id: String,
    position: u8,
    status: CardStatus,
    /// Null while the card is face down.
    #[schema(required)]
    emoji: Option<&'static str>,
    /// Null while the card is face down.
    #[schema(required)]
    pair_id: Option<String>,
    #[schema(required)]
    matched_by: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum CardStatus {
    Hidden,
    Matched,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PuzzleMoveView {
    turn_number: u32,
    player_id: String,
    card1_id: String,
    card2_id: String,
    card1_position: u8,
    card2_position: u8,
    match_found: bool,
    /// Null after a miss.
    #[schema(required)]
    pair_id: Option<String>,
    flips_remaining_after: u8,
    created_at: DateTime<Utc>,
}

/// The uid of whoever sits in `seat`.
pub(crate) fn uid_at(puzzle: &Puzzle, seat: Option<Seat>) -> Option<String> {
    seat.map(|seat| puzzle.player(seat).to_string())
}

impl StateView {
    /// `puzzle` must have been advanced to `now`.
    pub(crate) fn new(puzzle: &Puzzle, viewer: Seat, now: Time) -> Self {
        let allowance = puzzle.allowance(viewer);
        let seconds_until = |time: Time| (time - now).as_seconds_f64().ceil() as u32;
        let game_state = GameState {
            is_my_turn: puzzle.current() == Some(viewer),
            can_play: puzzle.can_play(viewer),
            my_flips_remaining: allowance.flips,
            partner_flips_remaining: puzzle.allowance(viewer.partner()).flips,
            time_until_turn_expires: puzzle.turn().expires_at.map(seconds_until),
            my_pairs: puzzle.pairs(viewer),
            partner_pairs: puzzle.pairs(viewer.partner()),
        };
        Self {
            puzzle: PuzzleView::new(puzzle, viewer),
            moves: puzzle.moves().iter().map(|made| PuzzleMoveView::new(puzzle, made)).collect(),
            is_my_turn: game_state.is_my_turn,
            can_play: game_state.can_play,
            my_flips_remaining: game_state.my_flips_remaining,
            time_until_flip_reset: allowance.resets_at.map(seconds_until),
            game_state,
            version: puzzle.version(),
            refresh_at: puzzle.refresh_at(),
            server_time: now,
        }
    }

    /// This view without the card that only its player has seen.
    pub(crate) fn without_secrets(mut self) -> Self {
        self.puzzle.pending_card = None;
        self
    }
}

impl PuzzleView {
    pub(crate) fn new(puzzle: &Puzzle, viewer: Seat) -> Self {
        let (turn, options) = (puzzle.turn(), puzzle.options());
        let [first, second] = Seat::BOTH.map(|seat| puzzle.allowance(seat));
        let game_phase = puzzle.ending().map_or(GamePhase::Active, |_| GamePhase::Completed);
        Self {
            id: puzzle.id().to_string(),
            created_at: puzzle.created_at(),
            expires_at: puzzle.expires_at(),
            game_phase,
            status: game_phase,
            match_keeps_turn: options.match_keeps_turn,
            when_both_out: match options.when_both_out {
                WhenBothOut::End => BothOut::End,
                WhenBothOut::Wait => BothOut::Wait,
            },
            player1_id: puzzle.player(Seat::First).to_string(),
            player2_id: puzzle.player(Seat::Second).to_string(),
            current_player_id: uid_at(puzzle, puzzle.current()),
            turn_number: turn.number,
            turn_started_at: turn.started_at,
            turn_expires_at: turn.expires_at,
            total_pairs: PAIRS,
            matched_pairs: puzzle.matched_pairs(),
            player1_pairs: puzzle.pairs(Seat::First),
            player2_pairs: puzzle.pairs(Seat::Second),
            cards: puzzle.cards().map(|card| CardView::new(puzzle, card)).collect(),
            last_flipped: puzzle.moves().last().map(|made| CardView::both(puzzle, made)),
            pending_card: puzzle.pending_card(viewer).map(|card| CardView::new(puzzle, card)),
            player1_flips_remaining: first.flips,
            player1_flips_reset_at: first.resets_at,
            player2_flips_remaining: second.flips,
            player2_flips_reset_at: second.resets_at,
            end_reason: puzzle.ending().map(|ending| match ending.reason {
                EndReason::Cleared => PuzzleEndReason::Cleared,
                EndReason::OutOfFlips => PuzzleEndReason::OutOfFlips,
                EndReason::Expired => PuzzleEndReason::Expired,
            }),
            winner_id: uid_at(puzzle, puzzle.winner()),
            love_points: puzzle.love_points(),
        }
    }
}

impl From<BothOut> for WhenBothOut {
    fn from(option: BothOut) -> Self {
        match option {
            BothOut::End => Self::End,
            BothOut::Wait => Self::Wait,
        }
    }
}

impl CardView {
    pub(crate) fn new(puzzle: &Puzzle, card: Card) -> Self {
        Self {
            id: card.position.to_string(),
            position: card.position.into(),
            status: card.matched_by.map_or(CardStatus::Hidden, |_| CardStatus::Matched),
            emoji: card.face.map(Face::emoji),
            pair_id: card.face.map(Face::pair_id),
            matched_by: uid_at(puzzle, card.matched_by),
        }
    }

    /// The two cards of a move.
    pub(crate) fn both(puzzle: &Puzzle, made: &Move) -> [Self; 2] {
        puzzle.cards_of(made).map(|card| Self::new(puzzle, card))
    }
}

impl PuzzleMoveView {
    fn new(puzzle: &Puzzle, made: &Move) -> Self {
        let [first, second] = made.cards;
        Self {
            turn_number: made.turn_number,
            player_id: puzzle.player(made.seat).to_string(),
            card1_id: first.to_string(),
            card2_id: second.to_string(),
            card1_position: first.into(),
            card2_position: second.into(),
            match_found: made.pair.is_some(),
            pair_id: made.pair.map(Face::pair_id),
            flips_remaining_after: made.flips_left,
            created_at: made.at,
        }
    }
}
