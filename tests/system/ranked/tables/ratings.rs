//! What a table is worth, and what a farmer would try at one.

use super::*;
use crate::play::table::board;

async fn two_teams(app: &TestApp) -> Table {
    sit_down(&app.guests(4).await, &in_teams(4, &[0, 1])).await
}

async fn records(app: &TestApp, table: &Table) -> Value {
    let mut records = Vec::new();
    for player in &table.players {
        records.push(record(app, player, RACE).await);
    }
    records.into()
}

/// Lets the clock of whoever is to act run out.
async fn lapse(app: &TestApp) {
    app.skip(TimeDelta::seconds(60)).await;
}

#[tokio::test]
async fn two_equal_teams_move_by_16() {
    let app = race::app().await;
    let table = two_teams(&app).await;
    go_round(&table).await;

    assert_eq!(finish(&table, 0, &[1, 0, 1, 0]).await, json!([16, -16, 16, -16]));

    let (won, lost) = ([1016, 1, 0], [984, 0, 1]);
    assert_eq!(records(&app, &table).await, json!([won, lost, won, lost]));
    assert_audited(&app).await;
}

#[tokio::test]
async fn eight_ratings_move_in_one_commit_and_are_annulled_in_one() {
    let app = race::app().await;
    let table = sit_down(&app.guests(8).await, &people_only(8)).await;
    let ranks = async || {
        app.drain().await;
        let lines = board(&app, RACE).await;
        json!(Vec::from_iter(lines.as_array().unwrap().iter().map(|it| [&it[0], &it[2]])))
    };
    go_round(&table).await;

    let changes = finish(&table, 0, &[7, 6, 5, 4, 3, 2, 1, 1]).await;

    assert_eq!(changes, json!([16, 11, 7, 2, -2, -7, -14, -14]));
    let expected =
        [[1, 1016], [2, 1011], [3, 1007], [4, 1002], [5, 998], [6, 993], [7, 986], [7, 986]];
    assert_eq!(ranks().await, json!(expected));
    assert_audited(&app).await;

    app.operator().post(&format!("/api/admin/matches/{}/annul", table.id), json!({})).await.ok();

    assert_eq!(records(&app, &table).await, json!(vec![[1000, 0, 0]; 8]));
    assert_eq!(ranks().await, json!([]));
    assert_audited(&app).await;
}

#[tokio::test]
async fn whoever_resigns_loses_what_they_were_told_though_their_partner_wins() {
    let app = race::app().await;
    let table = two_teams(&app).await;
    go_round(&table).await;
    let told = table.players[2].get(&format!("{}/resign", table.path)).await.ok();
    table.post(2, "resign").await.ok();

    let changes = finish(&table, 0, &[1, 0, 1, 0]).await;

    assert_eq!(changes, json!([16, -16, -16, -16]));
    let told = json!([told["endsMatch"], told["eloChange"], told["isNoShow"]]);
    assert_eq!(told, json!([false, -16, false]));
    let (won, lost) = ([1016, 1, 0], [984, 0, 1]);
    assert_eq!(records(&app, &table).await, json!([won, lost, lost, lost]));
    assert_audited(&app).await;
}

#[tokio::test]
async fn a_match_that_ends_after_its_deserters_next_one_keeps_their_chain_whole() {
    let app = race::app().await;
    let first = sit_down(&app.guests(3).await, &people_only(3)).await;
    let deserter = first.players[2].clone();
    go_round(&first).await;
    first.post(2, "resign").await.ok();
    let second = sit_down(&[deserter.clone(), app.guest().await], &people_only(2)).await;
    go_round(&second).await;
    let scores = Vec::from_iter(second.players.iter().map(|it| u8::from(it.uid == deserter.uid)));
    finish(&second, 0, &scores).await;

    assert_eq!(finish(&first, 0, &[2, 1, 3]).await, json!([16, 0, -16]));

    assert_eq!(record(&app, &deserter, RACE).await, json!([1000, 1, 1]));
    assert_audited(&app).await;
}

#[tokio::test]
async fn a_partner_who_never_shows_up_is_left_out_and_saves_nobody_from_a_loss() {
    let app = race::app().await;
    let table = two_teams(&app).await;
    for seat in 0..3 {
        play(&table, seat, json!("pass")).await;
    }
    lapse(&app).await;

    assert_eq!(finish(&table, 0, &[1, 0, 1, 0]).await, json!([8, -16, 8, 0]));

    let won = [1008, 1, 0];
    assert_eq!(records(&app, &table).await, json!([won, [984, 0, 1], won, [1000, 0, 0]]));
    assert_audited(&app).await;
    let absent = &table.players[3];
    search(absent, RACE, people_only(4)).await.ok();
    assert_eq!(absent.get("/api/me/export").await.ok()["noShows"][0]["matchId"], table.id);
}

#[tokio::test]
async fn beating_a_team_that_never_played_is_worth_nothing() {
    let app = race::app().await;
    let table = two_teams(&app).await;
    play(&table, 0, json!("pass")).await;
    table.post(1, "resign").await.ok();
    play(&table, 2, json!("pass")).await;

    let end = table.post(3, "resign").await.ok();

    assert_eq!(json!([end["rated"], end["result"]["unratedReason"]]), json!([false, "no_play"]));
    assert_audited(&app).await;
}

#[tokio::test]
async fn whoever_lets_the_bot_play_and_returns_for_the_end_gains_nothing_and_can_lose() {
    let app = race::app().await;
    for (scores, changes) in [([0, 1, 0, 1], [-16, 16, -16, 0]), ([1, 0, 1, 0], [16, -16, 16, -16])]
    {
        let table = two_teams(&app).await;
        go_round(&table).await;
        for round in 0..3 {
            for seat in 0..3 {
                play(&table, seat, json!("pass")).await;
            }
            if round == 0 {
                lapse(&app).await;
            }
        }
        table.post(3, "return").await.ok();
        go_round(&table).await;

        assert_eq!(finish(&table, 0, &scores).await, json!(changes));
    }
    assert_audited(&app).await;
}

#[tokio::test]
async fn whoever_lets_the_bot_begin_for_them_has_nothing_to_gain_by_returning_when_ahead() {
    let app = race::app().await;
    let table = two_teams(&app).await;
    for seat in 0..3 {
        play(&table, seat, json!("pass")).await;
    }
    lapse(&app).await;
    table.post(3, "return").await.ok();
    for _ in 0..3 {
        go_round(&table).await;
    }

    assert_eq!(finish(&table, 0, &[0, 1, 0, 1]).await, json!([-8, 16, -8, 0]));
    assert_audited(&app).await;
}

#[tokio::test]
async fn nobody_gains_who_is_away_when_the_last_person_resigns() {
    let app = race::app().await;
    let table = sit_down(&app.guests(3).await, &people_only(3)).await;
    go_round(&table).await;
    go_round(&table).await;
    lapse(&app).await;
    lapse(&app).await;

    let end = table.post(2, "resign").await.ok();

    assert_eq!(end["result"]["eloChanges"], json!([-16, 0, -16]));
}

#[tokio::test]
async fn guests_as_partners_and_opponents_lift_an_account_to_1200_and_no_further() {
    let app = race::app().await;
    let farmer = rated(&app, RACE, 1170).await;
    for _ in 0..5 {
        let players = [app.guests(3).await, vec![farmer.clone()]].concat();
        let table = sit_down(&players, &in_teams(4, &[0, 1])).await;
        let team = table.players.iter().position(|it| it.uid == farmer.uid).unwrap() % 2;
        go_round(&table).await;
        finish(&table, 0, &[0, 1, 0, 1].map(|of_seat| u8::from(of_seat == team))).await;
    }

    assert_eq!(record(&app, &farmer, RACE).await, json!([1200, 5, 0]));
}

#[tokio::test]
async fn a_guests_points_above_1200_are_won_once_however_many_tables_they_desert() {
    let app = race::app().await;
    let deserter = rated(&app, RACE, 1210).await;
    let mut tables = Vec::new();
    for _ in 0..3 {
        let others = [rated(&app, RACE, 1200).await, rated(&app, RACE, 1200).await];
        let table =
            sit_down(&[&others[..], &[deserter.clone()][..]].concat(), &people_only(3)).await;
        go_round(&table).await;
        deserter.post(&format!("{}/resign", table.path), json!({})).await.ok();
        tables.push(table);
    }

    let mut gained = 0;
    for table in &tables {
        let first = table.players.iter().position(|it| it.uid != deserter.uid).unwrap();
        let changes = finish(table, first, &[0; 3]).await;
        gained +=
            changes.as_array().unwrap().iter().map(|it| it.as_i64().unwrap().max(0)).sum::<i64>();
    }

    assert_eq!(gained, 10);
}

#[tokio::test]
async fn bots_lift_nobody_past_their_rating_and_one_person_above_it_makes_the_table_unrated() {
    let app = race::app().await;
    let request = json!({"seats": 4, "settings": {"teams": [0, 1]}, "waitSeconds": 0});
    let ann = rated(&app, RACE, 1095).await;
    let found = search(&ann, RACE, request.clone()).await.ok();
    let table = Table::at(RACE, &found["matchId"], vec![ann.clone()]);
    let view = table.view(0).await;
    let team = view["you"].as_u64().unwrap() % 2;
    assert!(view["players"].as_array().unwrap().iter().all(|it| it["elo"].as_u64() <= Some(1100)));

    finish(&table, 0, &[0, 1, 0, 1].map(|of_seat| u8::from(of_seat == team))).await;
    assert_eq!(record(&app, &ann, RACE).await, json!([1100, 1, 0]));

    search(&ann, RACE, with(request.clone(), json!({"waitSeconds": 5, "hold": false}))).await.ok();
    let bo = app.guest().await;
    let found = search(&bo, RACE, request).await.ok();
    let view = Table::at(RACE, &found["matchId"], vec![bo]).view(0).await;
    assert_eq!(json!([uids(&view).len(), view["rated"]]), json!([2, false]));
}

#[tokio::test]
async fn repeated_forfeits_are_flagged_in_any_company_and_gain_nothing() {
    let app = race::app().await;
    let (farmer, accomplice) = (app.guest().await, app.guest().await);
    let mut gains = Vec::new();
    for _ in 0..3 {
        let stranger = app.guest().await;
        let players = [farmer.clone(), accomplice.clone(), stranger.clone()];
        let table = sit_down(&players, &people_only(3)).await;
        let seats = players.map(|player| table.players.iter().position(|it| it.uid == player.uid));
        let [first, quitter, other] = seats.map(Option::unwrap);
        go_round(&table).await;
        table.post(quitter, "resign").await.ok();
        let changes = finish(&table, first.min(other), &[0; 3]).await;
        gains.push([first, quitter, other].map(|seat| changes[seat].as_i64().unwrap().signum()));
    }

    assert_eq!(gains, [[1, -1, 1], [1, -1, 1], [0, -1, 1]]);
    let [flag] = &app.operator().list("/api/admin/reports").await.unwrap()[..] else { panic!() };
    assert_eq!(json!([flag["category"], flag["enforced"]]), json!(["repeated_forfeits", false]));
    assert_eq!(flag["ratingChanges"].as_array().unwrap().len(), 3);
    assert_audited(&app).await;
}

#[tokio::test]
async fn the_most_walkovers_that_one_table_can_hold_fit_in_its_last_commit() {
    let app = race::app().await;
    let players = app.guests(8).await;
    for _ in 0..3 {
        let table = sit_down(&players, &people_only(8)).await;
        go_round(&table).await;
        for quitter in &players[4..] {
            quitter.post(&format!("{}/resign", table.path), json!({})).await.ok();
        }
        let stays = |it: &Player| players[..4].iter().any(|other| other.uid == it.uid);
        finish(&table, table.players.iter().position(stays).unwrap(), &[0; 8]).await;
    }

    let [flag] = &app.operator().list("/api/admin/reports").await.unwrap()[..] else { panic!() };
    assert_eq!(flag["players"].as_array().unwrap().len(), 8);
    assert_audited(&app).await;
}
