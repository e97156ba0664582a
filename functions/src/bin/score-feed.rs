//! The `score-feed` Lambda.

use parlor_platform::lambda;

fn main() -> Result<(), lambda::Failure> {
    lambda::run(parlor_functions::squares::SCORE_FEED)
}
