//! The `memory-flip` Lambda.

use parlor_platform::lambda;

fn main() -> Result<(), lambda::Failure> {
    lambda::run(parlor_functions::memory::MEMORY_FLIP)
}
