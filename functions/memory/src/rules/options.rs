use serde::{Deserialize, Serialize};

/// The variations that a puzzle is dealt with. They never change afterwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Whether finding a pair earns another move.
    pub match_keeps_turn: bool,
    /// What happens once neither player has a flip left.
    pub when_both_out: WhenBothOut,
}

/// What happens once neither player has a flip left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum WhenBothOut {
    #[default]
    End,
    /// The puzzle pauses until the first recharge.
    Wait,
}
