use crate::{api::Player, views::PuzzleMove};

/// What one couple was told.
#[derive(Clone)]
pub(crate) struct Played {
    pub partners: [Player; 2],
    pub puzzle_id: String,
    pub moves: Vec<PuzzleMove>,
    /// Each time that the turn came to someone, their uid.
    pub called: Vec<String>,
    pub is_left: bool,
}
