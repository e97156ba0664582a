//! The `parlor` binary itself.

use std::{path::Path, process::Stdio};

use parlor::client::Client;
use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

fn parlor(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.current_dir(folder).args(arguments).kill_on_drop(true);
    command
}

async fn serve(folder: &Path) -> (Child, Client) {
    let mut child =
        parlor(folder, &["--listen", "127.0.0.1:0"]).stdout(Stdio::piped()).spawn().unwrap();
    let line =
        BufReader::new(child.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
    (child, Client::new(line.strip_prefix("Parlor is ready at ").unwrap()).unwrap())
}

#[tokio::test]
async fn a_token_made_before_the_first_start_works_after_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let token = String::from_utf8(
        parlor(folder.path(), &["token", "--operator"]).output().await.unwrap().stdout,
    )
    .unwrap();
    assert_eq!(token.lines().count(), 1);
    let (mut first, client) = serve(folder.path()).await;
    let (uid, _) = client.guest(Some("Ann")).await.unwrap();

    first.kill().await.unwrap();
    let (_second, client) = serve(folder.path()).await;

    let user = client.with_token(&token).get(&format!("/api/admin/users/{uid}")).await.ok();
    assert_eq!(user["displayName"], json!("Ann"));
}

#[tokio::test]
async fn a_second_host_on_one_folder_says_so_in_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let _first = serve(folder.path()).await;

    let second =
        parlor(folder.path(), &["serve", "--listen", "127.0.0.1:0"]).output().await.unwrap();

    assert_eq!(second.status.code(), Some(1));
    assert_eq!(
        String::from_utf8(second.stderr).unwrap(),
        "parlor: another Parlor is using the data folder .parlor. Stop it, or choose another with --data\n"
    );
}
