//! `parlor check`, against hosts whose templates are whole or broken in one place.

use chrono::TimeDelta;
use parlor::{
    check::{self, Report, Verdict},
    client::Client,
    template::TEMPLATE,
};
use parlor_functions::{App, areas::BuiltIn};
use parlor_platform::store::Table;
use serde_json::json;

use crate::app::TestApp;

async fn check_as(app: &TestApp, operator: &Client) -> Report {
    let mut report = Report::new(|finding| println!("{finding}"));
    let patience = app.advance(TimeDelta::minutes(1));
    check::run(operator, TEMPLATE, patience, &mut report).await.unwrap();
    report
}

/// A host on which the first `from` after the resource's name has become `to`.
async fn broken(resource: &str, from: &str, to: &str) -> TestApp {
    let (before, rest) = TEMPLATE.split_at(TEMPLATE.find(&format!("\n  {resource}:")).unwrap());
    assert!(rest.contains(from), "{resource} has no {from}");
    let template = format!("{before}{}", rest.replacen(from, to, 1));
    TestApp::of(App::new::<BuiltIn>(&template), |_| ()).await
}

#[tokio::test]
async fn a_whole_stack_passes_and_every_function_is_tried() {
    let origins = "https://a.example,http://localhost:5173";
    let app =
        TestApp::with(&[("CorsOrigins", origins), ("ScoreFeedUrl", "http://127.0.0.1:1")]).await;

    let report = check_as(&app, &app.operator()).await;

    assert!(report.findings().iter().all(|it| it.verdict == Verdict::Passed));
    // The first is off, and the second is the socket.
    let others =
        parlor_functions::functions_of::<BuiltIn>().into_iter().map(|function| function.name);
    for name in others.filter(|name| !["phone-push", "realtime"].contains(name)) {
        let subject = format!("{name} starts");
        assert!(report.findings().iter().any(|it| it.subject.ends_with(&subject)), "{name}");
    }
}

#[tokio::test]
async fn a_check_leaves_a_line_in_the_log_and_nothing_for_players_or_the_audit() {
    let app = TestApp::start().await;
    let (ann, operator) = (app.named("Ann").await, app.operator());
    let audit = async || operator.get("/api/admin/audit").await.ok()["checked"].take();
    let before = audit().await;

    assert_eq!(check_as(&app, &operator).await.failures(), [""; 0]);
    app.drain().await;

    assert_eq!(audit().await, before);
    assert_eq!(ann.notifications().await, [json!(null); 0]);
    let context = app.context();
    let rows = async |table| context.scan(Table(table), None, 100).await.unwrap().items;
    assert_eq!(rows("PLAY_TABLE").await.len(), 0);
    let players = rows("PLAYERS_TABLE").await;
    let profiles =
        players.iter().filter_map(|row| row.open::<parlor_core::players::Profile>().unwrap());
    assert_eq!(profiles.count(), 1);
    let log = operator.list("/api/admin/log").await.unwrap();
    assert_eq!(Vec::from_iter(log.iter().map(|line| &line["action"])), ["stack.check"]);
}

#[tokio::test]
async fn each_fault_is_named_and_nothing_else_is_blamed() {
    let (push, none) = ("execute-api:ManageConnections", "execute-api:Invoke");
    let faults = [
        ("Api", " x-socket-id,", "", "CORS"),
        ("Api", "[etag, retry-after]", "[etag]", "CORS"),
        ("UpdateEloFunction", "GetSecretValue", "DescribeSecret", "update-elo starts"),
        ("RealtimeFunction", "dynamodb:PutItem", "dynamodb:DescribeTable", "a socket opens"),
        ("OperatorFunction", "events:PutEvents", "events:ListRules", "the bus"),
        ("BackfillFunction", push, none, "backfill starts"),
        ("BoardFullFunction", "[check.probe]", "[check.typo]", "board-full starts"),
        ("RelayFunction", r#"["check"]"#, r#"["cheque"]"#, "a stream, and relay starts"),
        ("PlaySweepFunction", "        EveryMinute:", "        #", "a schedule"),
    ];
    for (resource, from, to, subject) in faults {
        let app = broken(resource, from, to).await;

        assert_eq!(check_as(&app, &app.operator()).await.failures(), [subject], "{resource}");
    }
}

#[tokio::test]
async fn alarms_that_nobody_would_hear_get_a_warning_and_fail_nothing() {
    let by_hand = "  OnCall:\n    Type: AWS::SNS::Subscription\n    \
                   Properties: {TopicArn: !Ref Alarms, Protocol: sms, Endpoint: x}\n  Alarms:";
    let nobody = "nobody is subscribed to the alarms";
    let cases = [
        (TestApp::start().await, Some(nobody)),
        (TestApp::with(&[("AlarmEmail", "ops@example.com")]).await, Some("waits to be confirmed")),
        (broken("Alarms", "  Alarms:", by_hand).await, None),
        (
            broken("OperatorFunction", "sns:GetTopicAttributes", "sns:Publish").await,
            Some("could not say whether anybody is subscribed to the alarms"),
        ),
    ];
    for (app, expected) in cases {
        let report = check_as(&app, &app.operator()).await;

        assert_eq!(report.failures(), [""; 0]);
        let passed = report.findings().iter().any(|it| it.subject.contains("alarms"));
        match (report.warnings(), expected) {
            ([warning], Some(words)) => {
                assert!(warning.problem.ends_with(words) && !passed, "{warning}")
            }
            ([], None) => assert!(passed),
            (warnings, _) => panic!("expected {expected:?}, and found {warnings:?}"),
        }
    }
}

#[tokio::test]
async fn an_origin_that_no_browser_sends_is_a_fault() {
    let app = TestApp::with(&[("CorsOrigins", "https://a.example/")]).await;

    assert_eq!(check_as(&app, &app.operator()).await.failures(), ["CORS"]);
}

#[tokio::test]
async fn a_players_token_starts_no_check() {
    let app = TestApp::start().await;

    let report = check_as(&app, &app.guest().await.client).await;

    assert_eq!(report.failures(), ["the operator's token"]);
    assert_eq!(report.findings().last().unwrap().verdict, Verdict::NotTried);
    app.operator().post("/api/admin/checks/a", json!({})).await.refused(400, "FAILED_PRECONDITION");
}

#[tokio::test]
async fn an_address_that_leads_to_no_route_starts_no_function() {
    let app = TestApp::start().await;
    let astray = Client::new(&format!("{}/prod", app.host.url())).unwrap();

    let report = check_as(&app, &astray.with_token(app.operator().token().unwrap())).await;

    assert!(report.findings().iter().all(|it| it.verdict != Verdict::Passed));
}
