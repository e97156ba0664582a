//! The `settle-boards` Lambda.

use parlor_platform::lambda;

fn main() -> Result<(), lambda::Failure> {
    lambda::run(parlor_functions::squares::SETTLE_BOARDS)
}
