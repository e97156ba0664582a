//! The `board-full` Lambda.

use parlor_platform::lambda;

fn main() -> Result<(), lambda::Failure> {
    lambda::run(parlor_functions::squares::BOARD_FULL)
}
