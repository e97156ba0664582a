//! The `matchmaking` Lambda.

use parlor_platform::lambda;

fn main() -> Result<(), lambda::Failure> {
    lambda::run(parlor_functions::sudoku::MATCHMAKING)
}
