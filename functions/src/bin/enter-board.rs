//! The `enter-board` Lambda.

use parlor_platform::lambda;

fn main() -> Result<(), lambda::Failure> {
    lambda::run(parlor_functions::squares::ENTER_BOARD)
}
