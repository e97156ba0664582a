use parlor_functions::App;

/// The whole backend on this machine. `cargo run -- --help` lists its commands.
fn main() -> std::process::ExitCode {
    parlor::commands::run_program(&app())
}

fn app() -> App {
    App::new::<games::MyAreas>(include_str!("../template.yaml"))
}

#[test]
fn the_template_is_up_to_date() {
    parlor::project::check(&app(), env!("CARGO_MANIFEST_DIR")).unwrap();
}
