//! The `join-private-match` Lambda.

use parlor_platform::lambda;

fn main() -> Result<(), lambda::Failure> {
    lambda::run(parlor_functions::sudoku::JOIN_PRIVATE_MATCH)
}
