//! The `finish-deletions` Lambda.

use parlor_platform::lambda;

fn main() -> Result<(), lambda::Failure> {
    lambda::run(parlor_functions::account::FINISH_DELETIONS)
}
