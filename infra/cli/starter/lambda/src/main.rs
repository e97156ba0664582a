use parlor_functions::functions_of;
use parlor_platform::lambda;

/// Every Lambda function, in one binary. Each one's `Handler` in template.yaml says which it is.
fn main() -> Result<(), lambda::Failure> {
    lambda::run_by_handler(&functions_of::<games::MyAreas>())
}
