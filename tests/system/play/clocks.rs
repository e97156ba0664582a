use chrono::TimeDelta;
use parlor::host::Fault;
use serde_json::json;

use super::{
    probe::{self, PROBE},
    table::{FOUR, GOOFSPIEL, Table, board},
};
use crate::app::TestApp;

#[tokio::test]
async fn a_bank_shows_what_is_left_of_it() {
    let app = TestApp::start().await;
    let clock = json!({"bankSeconds": 100, "incrementSeconds": 5});
    let table = Table::of(&app.guests(2).await, FOUR, json!({"clock": clock})).await;
    app.skip(TimeDelta::seconds(30)).await;
    table.drop_discs(&[0]).await;
    app.skip(TimeDelta::seconds(10)).await;

    let view = table.view(0).await;

    assert_eq!([0, 1].map(|seat| &view["players"][seat]["clockMs"]), [75_000, 90_000]);
    let deadline = json!(app.now() + TimeDelta::seconds(90));
    assert_eq!(
        (&view["deadline"], &view["refreshAt"], &view["clock"]),
        (&deadline, &deadline, &clock)
    );
}

#[tokio::test]
async fn an_action_that_comes_too_late_leaves_the_ending_that_it_was_told_of() {
    let app = TestApp::start().await;
    let table = Table::new(&app, FOUR, 2).await;
    let mut socket = table.players[1].socket().await;
    app.skip(TimeDelta::seconds(60)).await;

    table.act(0, 0, json!({"column": 0})).await.refused(400, "GAME_NOT_ACTIVE");

    let saved = app.operator().get(&format!("/api/admin/play/{}", table.id)).await.ok();
    assert_eq!(
        saved["result"],
        json!({"outcomes": ["loss", "win"], "places": [2, 1], "reason": "timeout", "eloChanges": null})
    );
    assert_eq!(socket.next("play").await["match"]["result"], saved["result"]);
}

#[tokio::test]
async fn an_action_that_races_its_clock_has_one_outcome_under_faults() {
    let app = TestApp::configured(|options| options.faults = Some(3)).await;
    let mut players = app.guests(2).await;
    players.iter_mut().for_each(|player| player.client = player.retrying());
    for round in 0..24 {
        let table = Table::of(&players, FOUR, json!({"requestId": round.to_string()})).await;
        app.skip(TimeDelta::milliseconds(59_999)).await;
        // Each round lets the action get further before the clock runs out.
        let clock = async {
            for _ in 0..round / 4 {
                players[1].get("/health").await;
            }
            app.advance(TimeDelta::milliseconds(1)).await;
            // A reader's clock may be half a second slow, and must be past the deadline too.
            app.skip(TimeDelta::milliseconds(500)).await;
            table.view(1).await
        };

        let (acted, seen) = tokio::join!(table.act(0, 0, json!({"column": 0})), clock);

        let now = table.view(1).await;
        if acted.status == 200 {
            assert_eq!((&now["status"], &now["toAct"]), (&json!("active"), &json!([1])));
        } else {
            acted.refused(400, "GAME_NOT_ACTIVE");
            assert_eq!(
                (&now["result"]["places"], &now["state"]["last"]),
                (&json!([2, 1]), &json!(null))
            );
        }
        assert_eq!(seen["status"], now["status"]);
    }
}

#[tokio::test]
async fn a_week_long_match_ends_and_is_rated_with_nobody_looking_under_faults() {
    let app = probe::with_faults(Some(5)).await;
    app.faults().enable(false);
    let players = [app.named("Ann").await, app.named("Ann").await];
    let table = Table::ranked(players, PROBE, json!({"days": 7})).await;
    app.advance(TimeDelta::days(6)).await;
    for (seat, n) in [(0, 0), (1, 0), (0, 1)] {
        table.act(seat, n, json!("pass")).await.ok();
    }
    app.advance(TimeDelta::days(7) - TimeDelta::minutes(1)).await;
    assert_eq!(board(&app, PROBE).await, json!([]));

    app.faults().enable(true);
    for _ in 0..10 {
        app.advance(TimeDelta::minutes(1)).await;
    }

    app.faults().enable(false);
    app.drain().await;
    assert_eq!(board(&app, PROBE).await, json!([[1, "Ann", 1016], [2, "Ann", 984]]));
    let told = table.players[0].notified("play_finished").await;
    let may_be_lost = app.meter().faults_by_kind.contains_key(&Fault::DroppedRecord);
    let titles = Vec::from_iter(told.iter().map(|it| &it["title"]));
    assert!(titles == ["You won"] || (titles.is_empty() && may_be_lost), "{titles:?}");
}

#[tokio::test]
async fn those_who_let_one_round_run_out_share_the_last_place_and_the_others_play_on() {
    let app = TestApp::start().await;
    let table = Table::new(&app, GOOFSPIEL, 4).await;
    for round in 0..13 {
        table.act(1, round, json!({"card": 13 - round})).await.ok();
        table.act(3, round, json!({"card": 1 + round})).await.ok();
        if round == 0 {
            app.advance(TimeDelta::seconds(60)).await;
            table.act(0, 0, json!({"card": 14})).await.refused(400, "SEAT_AWAY");
        }
    }

    let end = table.view(0).await;

    assert_eq!([0, 2].map(|seat| &end["result"]["places"][seat]), [3, 3]);
    assert_eq!(
        (&end["result"]["reason"], &end["players"][2]["hasLeft"]),
        (&json!("completion"), &json!(true))
    );
}
