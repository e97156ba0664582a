//! `parlor simulate`.

use std::time::Duration;

use indicatif::ProgressBar;
use parlor::{
    client::Client,
    host::{ClockMode, Fault},
};
use parlor_core::tables::PLAYERS;
use parlor_simulation::{Report, Settings, Simulation};
use serde_json::json;
use tokio::{process::Command, time::sleep};

use crate::app::TestApp;

async fn host(faults: Option<u64>) -> TestApp {
    TestApp::configured(|options| {
        options.clock = ClockMode::Adjustable;
        options.faults = faults;
    })
    .await
}

async fn simulate(app: &TestApp) -> Report {
    let settings = Settings { players: 4, ..Settings::default() };
    let simulation = Simulation::connect(&app.operator(), settings).await.unwrap();
    simulation.play_round().await;
    simulation.finish()
}

async fn command(url: &str, token: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.args(["simulate", "--players", "4", "--url", url, "--token", token]);
    let output = command.kill_on_drop(true).output().await.unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_faulty_run_loses_nothing_and_calls_every_route() {
    let app = host(Some(8)).await;

    let report = simulate(&app).await;

    assert!(report.violations.is_empty(), "{report}");
    assert!(report.checked["Squares payouts"] >= 8 && report.checked["Sudoku ratings"] >= 2);
    assert!(report.checked["Goofspiel bids"] >= 52 && report.checked["Four in a Row ratings"] >= 3);
    assert!(report.checked["Spades actions"] >= 168 && report.checked["Spades ratings"] >= 1);
    assert!(report.checked["steps seen along the way"] >= 168);
    assert_eq!(report.checked["returns that raced the bot"], 2);
    assert_eq!(report.checked["office pools"], 2);
    assert_eq!(report.checked["queues that kept a blocked pair apart"], 2);
    let struck = app.meter().faults_by_kind;
    for fault in [Fault::Conflict, Fault::LostReply, Fault::CutOff, Fault::Repeated] {
        assert!(struck.contains_key(&fault), "no {fault:?} among {struck:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_faulty_run_holds_when_flagged_matches_are_rated() {
    let app = TestApp::configured(|options| {
        (options.clock, options.faults) = (ClockMode::Adjustable, Some(5));
        options.parameters = vec![("FairPlay".into(), "report".into())];
    })
    .await;

    let report = simulate(&app).await;

    assert!(report.violations.is_empty(), "{report}");
    assert!(report.checked["Squares payouts corrected"] >= 8);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stack_without_the_turn_based_games_is_checked_without_them() {
    let app = TestApp::configured(|options| {
        options.clock = ClockMode::Adjustable;
        options.parameters = vec![("Games".into(), "sudoku,squares,memory".into())];
    })
    .await;

    let report = simulate(&app).await;

    assert!(report.violations.is_empty(), "{report}");
    assert!(report.to_string().contains("Not shown: Four in a Row, Goofspiel"), "{report}");
}

#[tokio::test(flavor = "multi_thread")]
async fn records_that_were_dropped_before_a_restart_still_explain_missing_notifications() {
    let mut app = host(Some(3)).await;
    app.options.listen = app.host.url().trim_start_matches("http://").parse().unwrap();
    app.faults().arrange(Fault::DroppedRecord, "relay", 0, 30);
    let progress = ProgressBar::hidden();
    let settings = Settings { players: 4, progress: progress.clone(), ..Settings::default() };
    let simulation = Simulation::connect(&app.operator(), settings).await.unwrap();
    let restart = async {
        while !progress.prefix().starts_with("checking") {
            sleep(Duration::from_millis(1)).await;
        }
        app.restart().await
    };

    let ((), app) = tokio::join!(simulation.play_round(), restart);

    let report = simulation.finish();
    assert!(report.violations.is_empty(), "{report}");
    let meter = app.anonymous().get("/_local/meter").await.ok();
    let since_restart = meter["faultsByKind"]["droppedRecord"].as_u64().unwrap_or(0);
    assert!(meter["losses"]["droppedRecords"].as_u64().unwrap() >= 30 + since_restart);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_command_names_a_violation_and_exits_1() {
    let app = host(None).await;
    let operator = app.operator();

    let ((code, output), uid) =
        tokio::join!(command(app.host.url(), operator.token().unwrap()), slip_in_a_cent(&operator));

    assert_eq!(code, Some(1), "{output}");
    assert!(output.contains(&format!("VIOLATION Money: the ledger of {uid}: 1 too")), "{output}");
    assert!(output.contains("\n1 violation."), "{output}");
    for shown in [
        "draws seen to come from the stream",
        "forfeits seen to come from the schedule",
        "time-outs seen to come from the schedule",
    ] {
        assert!(output.contains(shown), "{output}");
    }
}

/// Credits a simulated player behind the simulation's back. Its games are named after that player.
async fn slip_in_a_cent(operator: &Client) -> String {
    let viewer = operator.guest(None).await.unwrap().1;
    loop {
        if let Some(game) = viewer.list("/api/games").await.unwrap().first() {
            let uid = game["gameId"].as_str().unwrap().split('-').nth(1).unwrap();
            let cent = json!({"amountCents": 1, "reference": "unrecorded"});
            operator.post(&format!("/api/admin/users/{uid}/adjustments"), cent).await.ok();
            return uid.to_owned();
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_block_that_the_queue_overlooks_is_a_violation() {
    let app = host(None).await;
    let lose_blocked_pairs = async {
        let table = app.context().setting(PLAYERS.0).unwrap().to_owned();
        loop {
            sleep(Duration::from_millis(500)).await;
            let items = app.items(PLAYERS).await.into_iter();
            for item in items.filter(|item| item["kind"].as_s().unwrap() == "blockedPair") {
                let delete = app.host.dynamodb().delete_item().table_name(&table);
                let key = ["pk", "sk"].map(|name| (name.to_owned(), item[name].clone()));
                delete.set_key(Some(key.into())).send().await.unwrap();
            }
        }
    };

    let report = tokio::select! {
        report = simulate(&app) => report,
        () = lose_blocked_pairs => unreachable!(),
    };

    assert!(report.to_string().contains("VIOLATION Blocks: a blocked pair got"), "{report}");
}

#[tokio::test]
async fn the_command_refuses_a_players_token_before_it_plays() {
    let app = host(None).await;
    let guest = app.guest().await;

    let (code, output) = command(app.host.url(), guest.token().unwrap()).await;

    assert_eq!(code, Some(1));
    assert!(output.contains("the token is not an operator's"), "{output}");
    assert_eq!(guest.list("/api/games").await.unwrap().len(), 0);
}
