//! The `wallet` Lambda.

use parlor_functions::{areas::BuiltIn, function_named};
use parlor_platform::lambda;

fn main() -> Result<(), lambda::Failure> {
    lambda::run(const { function_named::<BuiltIn>(env!("CARGO_BIN_NAME")) })
}
