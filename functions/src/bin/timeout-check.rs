//! The `timeout-check` Lambda.

use parlor_platform::lambda;

fn main() -> Result<(), lambda::Failure> {
    lambda::run(parlor_functions::memory::TIMEOUT_CHECK)
}
