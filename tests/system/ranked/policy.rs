//! Which matches count, and for how much.

use super::*;
use crate::{
    play::{
        probe::{self, PROBE},
        table::{self, Table},
    },
    sudoku::table::Chair,
};

#[tokio::test]
async fn a_player_who_never_saw_the_match_loses_nothing_and_nobody_gains() {
    let app = TestApp::start().await;
    for game in GAMES {
        let (ann, bo) = (app.guest().await, app.guest().await);
        let duel = Duel::between(&app, game, &ann, &bo).await;

        duel.run_out(&app).await;

        assert_eq!(duel.standing().await, json!([false, "no_play"]), "{game}");
        for player in [&ann, &bo] {
            assert_eq!(record(&app, player, game).await, json!([1000, 0, 0]));
        }
    }
    assert_audited(&app).await;
}

#[tokio::test]
async fn a_match_counts_once_everyone_has_acted() {
    let app = TestApp::start().await;
    for game in GAMES {
        let (ann, bo) = (app.guest().await, app.guest().await);

        let unplayed = Duel::won(&app, game, [&ann, &bo], 0).await;
        let played = Duel::won(&app, game, [&ann, &bo], 1).await;

        assert_eq!(unplayed.standing().await, json!([false, "no_play"]));
        assert_eq!(played.standing().await, json!([true, null]));
        assert_eq!(record(&app, &bo, game).await, json!([984, 0, 1]));
    }
}

#[tokio::test]
async fn someone_who_keeps_not_showing_up_waits_longer_and_longer_and_their_opponents_do_not() {
    let app = TestApp::start().await;
    for game in GAMES {
        let (absent, mut waits) = (app.guest().await, Vec::new());
        for round in 0..5 {
            let opponent = app.guest().await;
            Duel::won(&app, game, [&opponent, &absent], 0).await;
            if round < 2 {
                continue;
            }
            let refusal = search(&absent, game, &Value::Null).await;
            let until = [&refusal.body["until"], &refusal.body["error"]["details"]["until"]];
            let until = crate::sudoku::table::time(until[usize::from(game == SUDOKU)]);
            refusal.refused(429, "NO_SHOW_WAIT");
            waits.push((until - app.now()).num_minutes());
            app.skip(until - app.now() - TimeDelta::seconds(1)).await;
            search(&absent, game, &Value::Null).await.refused(429, "NO_SHOW_WAIT");
            app.skip(TimeDelta::seconds(1)).await;
        }
        assert_eq!(waits, [2, 4, 8], "{game}");
        let export = absent.get("/api/me/export").await.ok();
        assert_eq!(export["noShows"].as_array().unwrap().len(), 5);

        app.skip(TimeDelta::days(1)).await;
        let patient = app.guest().await;
        Duel::won(&app, game, [&patient, &absent], 0).await;
        for _ in 0..3 {
            Duel::won(&app, game, [&patient, &app.guest().await], 0).await;
        }
        Duel::won(&app, game, [&patient, &absent], 1).await;
    }
}

#[tokio::test]
async fn repeated_forfeits_are_flagged_and_unrated_in_every_game_also_after_a_token_move() {
    let app = TestApp::start().await;
    for game in GAMES {
        let (ann, bo) = (app.guest().await, app.guest().await);
        let mut standings = Vec::new();
        for moves in [1, 4, 1, 5] {
            standings.push(Duel::won(&app, game, [&ann, &bo], moves).await.standing().await);
        }

        let rated = json!([true, null]);
        assert_eq!(json!(standings), json!([rated, rated, [false, "fair_play"], rated]), "{game}");
        let flags =
            app.operator().list(&format!("/api/admin/reports?uid={}", bo.uid)).await.unwrap();
        let [flag] = &flags[..] else { panic!("{flags:?}") };
        let seen = json!([flag["category"], flag["game"], flag["enforced"]]);
        assert_eq!(seen, json!(["repeated_forfeits", game, true]));
    }
    assert_audited(&app).await;
}

#[tokio::test]
async fn with_fair_play_on_report_a_flagged_match_is_rated_and_the_flag_says_by_how_much() {
    let app = TestApp::with(&[("FairPlay", "report")]).await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    for _ in 0..3 {
        Duel::won(&app, FOUR, [&ann, &bo], 1).await;
    }

    let [flag] = &app.operator().list("/api/admin/reports").await.unwrap()[..] else { panic!() };
    let changes = flag["ratingChanges"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(changes.iter().map(|it| it["change"].as_i64().unwrap().abs())),
        [13, 13]
    );
    assert_eq!(record(&app, &ann, FOUR).await, json!([1044, 3, 0]));
}

#[tokio::test]
async fn thirty_new_guests_who_move_and_resign_lift_an_account_to_1200_and_no_further() {
    let app = TestApp::start().await;
    for game in [SUDOKU, FOUR] {
        let farmer = app.guest().await;
        for _ in 0..30 {
            Duel::won(&app, game, [&farmer, &app.guest().await], 1).await;
        }

        assert_eq!(record(&app, &farmer, game).await, json!([1200, 30, 0]));
    }
    assert_audited(&app).await;
}

#[tokio::test]
async fn newcomers_cost_a_strong_player_nothing_and_a_peer_is_worth_as_much_as_ever() {
    let app = TestApp::start().await;
    for game in GAMES {
        let (strong, newcomer) = (rated(&app, game, 1400).await, app.guest().await);

        Duel::won(&app, game, [&strong, &app.guest().await], 5).await;
        Duel::won(&app, game, [&newcomer, &strong], 5).await;
        assert_eq!(record(&app, &strong, game).await, json!([1400, 1, 1]));
        assert_eq!(record(&app, &newcomer, game).await, json!([1029, 1, 0]));

        Duel::won(&app, game, [&strong, &rated(&app, game, 1400).await], 5).await;
        assert_eq!(record(&app, &strong, game).await, json!([1416, 2, 1]));
    }
}

#[tokio::test]
async fn a_guest_who_is_handed_five_wins_is_worth_beating_only_after_three_days() {
    let app = TestApp::start().await;
    for game in [SUDOKU, FOUR] {
        let (strong, guest) = (rated(&app, game, 1250).await, app.guest().await);
        for _ in 0..5 {
            Duel::won(&app, game, [&guest, &app.guest().await], 1).await;
        }

        assert_eq!(Duel::won(&app, game, [&strong, &guest], 5).await.change().await, 0);
        app.skip(TimeDelta::days(3)).await;
        assert_eq!(Duel::won(&app, game, [&strong, &guest], 5).await.change().await, 8);
    }
}

#[tokio::test]
async fn losing_to_a_guest_and_then_beating_them_makes_no_points() {
    let app = TestApp::start().await;
    let (farmer, guest) = (rated(&app, FOUR, 1200).await, app.guest().await);

    for players in [[&guest, &farmer], [&farmer, &guest]] {
        for _ in 0..14 {
            Duel::won(&app, FOUR, players, 5).await;
        }
    }

    assert_eq!(record(&app, &farmer, FOUR).await, json!([1200, 14, 14]));
    assert_audited(&app).await;
}

#[tokio::test]
async fn a_sudoku_player_who_moves_only_to_win_is_flagged_once_they_have_let_two_matches_go() {
    let app = TestApp::start().await;
    let (dodger, mut standings) = (app.guest().await, Vec::new());
    let won = async |early_moves| {
        let duel = Duel::between(&app, SUDOKU, &dodger, &app.guest().await).await;
        duel.play(early_moves).await;
        app.skip(TimeDelta::seconds(50)).await;
        duel.play(1).await;
        Chair::take(&dodger, &json!(duel.id)).await.finish().await;
        app.drain().await;
        duel.standing().await
    };

    for _ in 0..2 {
        standings.push(won(0).await);
        Duel::won(&app, SUDOKU, [&app.guest().await, &dodger], 0).await;
    }
    standings.extend([won(0).await, won(1).await]);

    let rated = json!([true, null]);
    assert_eq!(json!(standings), json!([rated, rated, [false, "fair_play"], rated]));
    let [flag] = &app.operator().list("/api/admin/reports").await.unwrap()[..] else { panic!() };
    assert_eq!(json!([flag["category"], flag["evidence"]["noShows"]]), json!(["held_back", 2]));
}

#[tokio::test]
async fn a_game_that_states_no_rating_for_its_bot_rates_no_match_against_it() {
    let app = probe::app().await;
    let ann = app.guest().await;
    let found = table::search(&ann, PROBE, json!({"waitSeconds": 0})).await.ok();
    let table = Table::at(PROBE, &found["matchId"], vec![ann.clone()]);
    assert_eq!(table.view(0).await["rated"], false);

    let end = table.act(0, 0, json!("win")).await.ok();

    assert_eq!(json!([end["status"], end["result"]["eloChanges"]]), json!(["completed", null]));
    assert_eq!(table::board(&app, PROBE).await, json!([]));
}

#[tokio::test]
async fn a_bot_counts_below_the_rating_that_its_game_states_and_is_never_rated_above_it() {
    use parlor_rules::play::Game;
    let app = TestApp::start().await;
    let ceiling = parlor_games::FourInARow::BOT_RATING.unwrap().cast_signed();
    for (elo, is_rated) in [(ceiling - 1, true), (ceiling, false)] {
        let ann = rated(&app, FOUR, elo).await;

        let found = table::search(&ann, FOUR, json!({"waitSeconds": 0})).await.ok();

        let view = Table::at(FOUR, &found["matchId"], vec![ann]).view(0).await;
        assert_eq!(view["rated"], is_rated);
        let ratings =
            view["players"].as_array().unwrap().iter().map(|it| it["elo"].as_i64().unwrap());
        assert!(!is_rated || ratings.max() <= Some(ceiling.into()));
    }
}
