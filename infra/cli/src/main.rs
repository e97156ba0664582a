//! The `parlor` command.

fn main() -> std::process::ExitCode {
    parlor::commands::run_program(&parlor::host::built_in_app())
}
