//! OpenAPI's description of the rules' enums, which know nothing of OpenAPI.

use parlor_rules::puzzle::Difficulty;
use parlor_rules::sudoku::bot::Personality;
use parlor_rules::sudoku::{Outcome, Reason, Status};
use utoipa::openapi::{Object, ObjectBuilder, Type};

use super::names;

pub fn difficulty() -> Object {
    one_of(Difficulty::ALL.map(Difficulty::name))
}

pub fn personality() -> Object {
    one_of(Personality::ALL.map(Personality::name))
}

pub fn status() -> Object {
    one_of([Status::Lobby, Status::Active, Status::Completed, Status::Abandoned].map(names::status))
}

pub fn match_type() -> Object {
    one_of(["ranked", "private", "ai"])
}

pub fn reason() -> Object {
    one_of(
        [Reason::Completion, Reason::Errors, Reason::Forfeit, Reason::Timeout].map(names::reason),
    )
}

pub fn outcome() -> Object {
    use Outcome::*;
    one_of([Correct, Wrong, Repeat, OutsideZone, CellFilled, MatchOver].map(names::outcome))
}

fn one_of(words: impl IntoIterator<Item = &'static str>) -> Object {
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(words)).build()
}
