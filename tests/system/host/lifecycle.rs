use chrono::TimeDelta;
use parlor::host::{ClockMode, Host, Options};
use parlor_platform::Unit;
use serde_json::json;

use crate::app::TestApp;

async fn refusal(options: Options) -> String {
    format!(
        "{:#}",
        Host::start_app(&parlor::host::built_in_app(), options)
            .await
            .err()
            .expect("the host started")
    )
}

#[tokio::test]
async fn data_tokens_and_the_clock_survive_a_restart() {
    let app = TestApp::start().await;
    let ann = app.named("Ann").await;
    let moved =
        app.anonymous().post("/_local/clock", json!({"advanceSeconds": 86_400 * 30})).await.ok();
    let now = app.now();
    assert_eq!(moved["now"], json!(now));

    let app = app.restart().await;

    assert_eq!(app.rejoin(&ann).get("/api/me").await.ok()["displayName"], "Ann");
    assert_eq!(app.now(), now);
    assert_eq!(
        now - crate::app::START.parse::<parlor_platform::Time>().unwrap(),
        TimeDelta::days(30)
    );
    assert_ne!(app.guest().await.uid, ann.uid);
}

#[tokio::test]
async fn a_busy_port_and_a_locked_folder_get_plain_messages() {
    let app = TestApp::start().await;
    let elsewhere = tempfile::tempdir().unwrap();
    let listen = app.host.url().trim_start_matches("http://").parse().unwrap();

    assert!(
        refusal(app.options.clone()).await.starts_with("another Parlor is using the data folder")
    );
    assert!(
        refusal(Options { listen, ..Options::new(elsewhere.path()) })
            .await
            .starts_with(&format!("{listen} is already in use"))
    );
}

#[tokio::test]
async fn a_wrong_parameter_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let with = |name: &str, value: &str| Options {
        parameters: vec![(name.into(), value.into())],
        ..Options::new(folder.path())
    };

    assert!(refusal(with("Colour", "red")).await.starts_with("there is no parameter Colour"));
    assert_eq!(
        refusal(with("MemoryWhenBothOut", "never")).await,
        "the parameter MemoryWhenBothOut must be one of end, wait"
    );
}

#[tokio::test]
async fn the_clock_and_the_faults_cannot_be_touched_unless_asked_for() {
    let app = TestApp::configured(|options| options.clock = ClockMode::System).await;

    app.anonymous()
        .post("/_local/clock", json!({"advanceSeconds": 1}))
        .await
        .refused(404, "NOT_FOUND");
    app.anonymous()
        .post("/_local/faults", json!({"enabled": true}))
        .await
        .refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn the_clock_does_not_go_back_or_off_the_calendar() {
    let app = TestApp::start().await;
    let before = app.now();

    for seconds in [json!(-1), json!(1e300), json!("soon")] {
        let reply = app.anonymous().post("/_local/clock", json!({"advanceSeconds": seconds})).await;
        assert!(reply.refused(400, "INVALID_ARGUMENT").contains("advanceSeconds"));
    }
    assert_eq!(app.now(), before);
}

#[tokio::test]
async fn the_meter_counts_what_aws_would_bill() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    let before = app.meter();

    ann.get("/api/me").await.ok();

    let used = app.meter().since(&before);
    assert_eq!((used.invocations, used.read_units, used.write_units), (1, 1.0, 0.0));
    let served = app.anonymous().get("/_local/meter").await.ok();
    for field in ["invocations", "readUnits", "writeUnits", "events", "pushes", "faults"] {
        assert!(served[field].is_number(), "{field}");
    }
}

#[tokio::test]
async fn the_latest_thousand_values_of_a_metric_can_be_read() {
    let app = TestApp::start().await;

    for value in 0..1200 {
        app.context().metric("Counted", value.into(), Unit::Count);
    }

    assert_eq!(app.host.metrics("Counted"), (200..1200).map(f64::from).collect::<Vec<_>>());
    assert!(app.host.metrics("Uncounted").is_empty());
}
