//! OpenAPI's names for the rules' enums, which know nothing of OpenAPI.

use parlor_core::area::named_enums;
use strum::VariantArray;

use crate::rules::{Outcome, Reason, Status, bot};

named_enums! {
    /// How hard a Sudoku is.
    Difficulty = parlor_rules::Difficulty::ALL.map(parlor_rules::Difficulty::name);
    /// How a bot plays.
    Personality = bot::Personality::ALL.map(bot::Personality::name);
    /// How far a match has got.
    MatchStatus = Status::VARIANTS.iter().map(|it| it.name());
    /// `ranked` came from the queue, bot or not; `ai` is any other match against a bot.
    MatchType = ["ranked", "private", "ai"];
    /// Why a match ended.
    MatchEndReason = Reason::VARIANTS.iter().map(|it| it.name());
    /// What became of a digit.
    MoveOutcome = Outcome::VARIANTS.iter().map(|it| it.name());
    /// Player 1 owns rows 0–3, and player 2 rows 5–8.
    Seat = [1, 2];
    /// The winner's seat, or 0 for a draw.
    WinningSeat = [0, 1, 2];
}
