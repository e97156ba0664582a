//! What the host does with a data folder that it finds.

use std::{fs, path::Path};

use parlor::host::{DataFolder, Host, Options};
use serde_json::{from_value, json};
use tempfile::TempDir;

use crate::app::TestApp;

const FILES: [&str; 4] = ["lock", "signing.key", "parlor.db", "parlor.db-wal"];

fn copy(folder: &Path, files: &[&str]) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for file in files {
        fs::copy(folder.join(file), copy.path().join(file)).unwrap();
    }
    copy
}

/// A folder as a clean stop leaves it, with nothing in the log.
async fn stopped_folder() -> TempDir {
    let app = TestApp::start().await;
    app.guests(3).await;
    app.drain().await;
    let sql = rusqlite::Connection::open(app.options.data.join("parlor.db")).unwrap();
    sql.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    copy(&app.options.data, &FILES[..3])
}

/// The host must name `file`, and refuse again at a second try.
async fn assert_refused(folder: &Path, file: &str) {
    let (path, before) = (folder.join(file), fs::read(folder.join(file)).ok());
    for _ in 0..2 {
        let refusal = Host::start_app(&parlor::host::built_in_app(), Options::new(folder))
            .await
            .err()
            .expect("the host started");
        assert!(refusal.to_string().contains(path.to_str().unwrap()), "{refusal:#}");
        assert!(fs::read(&path).ok() == before, "{file} was changed");
    }
}

#[tokio::test]
async fn a_key_or_database_that_is_cut_short_stops_the_host() {
    let whole = stopped_folder().await;
    let size = fs::metadata(whole.path().join("parlor.db")).unwrap().len();
    let keys = [0, 10, 40, 63].map(|size| ("signing.key", size));
    let databases = [0, 50, 4096, size / 2, size - 4096, size - 1].map(|size| ("parlor.db", size));

    for (file, size) in keys.into_iter().chain(databases) {
        let folder = copy(whole.path(), &FILES[..3]);
        let opened = fs::File::options().write(true).open(folder.path().join(file));
        opened.unwrap().set_len(size).unwrap();
        assert_refused(folder.path(), file).await;
    }

    Host::start_app(&parlor::host::built_in_app(), Options::new(whole.path())).await.unwrap();
}

#[tokio::test]
async fn a_database_that_is_missing_or_has_lost_its_log_stops_the_host() {
    let app = TestApp::start().await;
    app.guest().await;

    for files in [&["lock", "signing.key"][..], &["parlor.db-wal"], &["signing.key", "parlor.db"]] {
        assert_refused(copy(&app.options.data, files).path(), "parlor.db").await;
    }
}

#[tokio::test]
async fn a_copy_of_the_whole_folder_is_a_backup() {
    let app = TestApp::start().await;
    let ann = app.named("Ann").await;
    app.drain().await;
    let backup = copy(&app.options.data, &FILES);

    let restored = TestApp::configured(|options| options.data = backup.path().into()).await;

    assert_eq!(restored.rejoin(&ann).get("/api/me").await.ok()["displayName"], "Ann");
}

#[tokio::test]
async fn a_first_start_that_failed_leaves_a_folder_that_can_be_used() {
    let (folder, busy) = (tempfile::tempdir().unwrap(), TestApp::start().await);
    fs::write(folder.path().join("signing.key"), "").unwrap();
    let secret = DataFolder::open(folder.path()).unwrap().signing_secret().unwrap();
    let listen = busy.host.url().trim_start_matches("http://").parse().unwrap();
    assert!(
        Host::start_app(
            &parlor::host::built_in_app(),
            Options { listen, ..Options::new(folder.path()) }
        )
        .await
        .is_err()
    );

    Host::start_app(&parlor::host::built_in_app(), Options::new(folder.path())).await.unwrap();

    assert_eq!(fs::read_to_string(folder.path().join("signing.key")).unwrap(), secret);
}

#[tokio::test]
async fn an_index_that_a_table_lacks_is_added_and_filled() {
    let app = TestApp::start().await;
    let player = json!({"displayName": "Ann", "onlineStats": {"elo": 1234, "wins": 1}});
    app.operator().put("/api/admin/users/ann", player).await.ok();
    let database = app.options.data.join("parlor.db");
    let drop_index = json!({
        "TableName": "PlayersTable",
        "GlobalSecondaryIndexUpdates": [{"Delete": {"IndexName": "lookup"}}],
    });
    let in_index = async |app: &TestApp| {
        let scan = app.host.dynamodb().scan().table_name("PlayersTable").index_name("lookup");
        scan.send().await.ok().map(|reply| reply.items().to_vec())
    };
    let before = in_index(&app).await.unwrap();
    assert!(!before.is_empty());
    dynoxide::Database::new(database.to_str().unwrap())
        .and_then(|database| database.update_table(from_value(drop_index).unwrap()))
        .unwrap();
    assert_eq!(in_index(&app).await, None);

    let app = app.restart().await;

    assert_eq!(in_index(&app).await, Some(before));
}

#[tokio::test]
async fn a_stream_that_a_table_lacks_is_added() {
    let app = TestApp::start().await;
    let database = app.options.data.join("parlor.db");
    let no_stream =
        json!({"TableName": "WalletsTable", "StreamSpecification": {"StreamEnabled": false}});
    dynoxide::Database::new(database.to_str().unwrap())
        .and_then(|database| database.update_table(from_value(no_stream).unwrap()))
        .unwrap();
    let app = app.restart().await;
    let ann = app.guest().await;

    let deposit = json!({"amountCents": 100, "reference": "deposit"});
    app.operator().post(&format!("/api/admin/users/{}/adjustments", ann.uid), deposit).await.ok();
    app.drain().await;

    assert_eq!(ann.notified("wallet_adjusted").await.len(), 1);
}
