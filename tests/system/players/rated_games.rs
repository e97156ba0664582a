//! How real matches reach the leaderboards.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use parlor_core::players::{RatedGame, record_rated_game};
use parlor_functions::tables::PLAYERS;
use parlor_rules::{Difficulty, PlayerId, rating::Score};
use serde_json::{Value, json};

use super::{me, rate};
use crate::{
    app::{Player, TestApp},
    sudoku::table::{Chair, private, ranked_between, search, versus_bot},
};

async fn board(app: &TestApp, name: &str, fields: &[&str]) -> Value {
    let lines = app.anonymous().list(&format!("/api/leaderboards/{name}")).await.unwrap();
    lines.iter().map(|line| fields.iter().map(|&it| line[it].clone()).collect::<Value>()).collect()
}

/// The first player fills their zone after so many seconds.
async fn beat(app: &TestApp, winner: &Player, loser: &Player, seconds: i64) {
    let (chair, other) = ranked_between(app, winner, loser).await;
    other.fill(1).await;
    app.skip(TimeDelta::seconds(seconds)).await;
    chair.finish().await;
    app.drain().await;
}

#[tokio::test]
async fn a_difficulty_ranks_by_wins_there_and_lists_equals_by_fastest_win() {
    let app = TestApp::start().await;
    let (ann, bo, cy) = (app.named("Ann").await, app.named("Bo").await, app.named("Cy").await);
    let di = app.named("Di").await;
    for (winner, seconds) in [(&ann, 90), (&ann, 120), (&bo, 200), (&bo, 80)] {
        beat(&app, winner, &cy, seconds).await;
    }
    let (hers, his) = ranked_between(&app, &di, &cy).await;
    his.concede(&hers).await;
    app.drain().await;

    assert_eq!(
        board(&app, "easy", &["rank", "displayName", "wins", "fastestWinSeconds"]).await,
        json!([[1, "Bo", 2, 80], [1, "Ann", 2, 90], [3, "Di", 1, null], [4, "Cy", 0, null]])
    );
    assert_eq!(board(&app, "medium", &["rank"]).await, json!([]));
    let own = ann.get("/api/me/rank?board=easy").await.ok();
    assert_eq!(json!([own["rank"], own["total"], own["around"][1]["uid"]]), json!([1, 4, ann.uid]));
}

#[tokio::test]
async fn every_board_follows_a_new_name_and_a_game_played_elsewhere() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.named("Ann").await, app.named("Bo").await);
    beat(&app, &ann, &bo, 60).await;
    let fields = ["displayName", "elo", "gamesPlayed", "wins"];

    ann.patch("/api/me", json!({"displayName": "Anna"})).await.ok();
    let found = search(&bo, json!({"difficulty": "hard", "waitSeconds": 0, "displayName": "Bob"}));
    let id = found.await.unwrap()["matchId"].take();
    assert_eq!(board(&app, "easy", &["displayName"]).await, json!([["Anna"], ["Bob"]]));
    let chair = Chair::take(&bo, &id).await;
    chair.fill(1).await;
    chair.send("resign").await.ok();
    app.drain().await;

    let elo = me(&bo).await["onlineStats"]["elo"].take();
    assert!(elo.as_u64().unwrap() < 984);
    let both = json!([["Anna", 1016, 1, 1], ["Bob", elo, 2, 0]]);
    assert_eq!(board(&app, "overall", &fields).await, both);
    assert_eq!(board(&app, "easy", &fields).await, both);
    assert_eq!(board(&app, "hard", &fields).await, json!([["Bob", elo, 2, 0]]));
}

#[tokio::test]
async fn bots_and_unrated_games_are_not_listed() {
    let app = TestApp::start().await;
    private(&app).await.0.finish().await;
    let cy = app.named("Cy").await;
    versus_bot(&cy).await.finish_fairly(&app).await;
    app.drain().await;

    for name in ["overall", "easy"] {
        assert_eq!(board(&app, name, &["displayName"]).await, json!([["Cy"]]));
    }
}

#[tokio::test]
async fn an_import_that_is_run_again_erases_no_game() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    rate(&app, &ann.uid, 1100, 10).await;
    beat(&app, &ann, &bo, 60).await;
    let before = me(&ann).await;
    assert_eq!(before["onlineStats"]["gamesPlayed"], 11);

    rate(&app, &ann.uid, 1100, 10).await;
    assert_eq!(me(&ann).await, before);

    rate(&app, &ann.uid, 1200, 20).await;
    let (before, after) = (&before["onlineStats"], me(&ann).await["onlineStats"].take());
    assert_eq!(after["elo"], before["elo"].as_u64().unwrap() + 100);
    assert_eq!(json!([after["gamesPlayed"], after["wins"]]), json!([21, 1]));
}

/// Applies the two sides of a game as a match does, without the match's own write.
#[tokio::test]
async fn a_rated_game_writes_little_and_no_item_that_all_games_share() {
    let app = TestApp::start().await;
    let (ctx, players) = (app.context(), app.guests(16).await);
    let side = |score, change| RatedGame {
        difficulty: Difficulty::Easy,
        score,
        change,
        completed_in: None,
    };
    let play = async |pair: &[Player]| {
        let (before, stored) = (app.meter(), app.revisions(PLAYERS).await);
        let sides = [(&pair[0], side(Score::Win, 16)), (&pair[1], side(Score::Loss, -16))];
        let commit = ctx.commit(async |tx| {
            for (player, game) in &sides {
                record_rated_game(&tx, &PlayerId::new(&player.uid), game).await?;
            }
            Ok(())
        });
        commit.await.unwrap();
        let written = &app.revisions(PLAYERS).await - &stored;
        let keys: BTreeSet<_> = written.into_iter().map(|(key, _)| key).collect();
        (keys, app.meter().since(&before).write_units)
    };

    let mut shared_by_all = play(&players[..2]).await.0;
    for pair in players.chunks(2) {
        shared_by_all = &shared_by_all & &play(pair).await.0;
    }
    assert_eq!(shared_by_all, BTreeSet::new());
    let (_, units) = play(&players[..2]).await;
    assert!(0.0 < units && units <= 21.0, "{units}");
}
