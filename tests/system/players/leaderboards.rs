//! Order, ranks, paging and cost of the leaderboards.

use futures::future::join_all;
use parlor_core::players::{DifficultyStats, OnlineStats, Profile, leaderboard};
use parlor_rules::{Difficulty, PlayerId};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use super::{
    bearer,
    issuer::{Issuer, trusting},
    rate,
};
use crate::app::TestApp;

/// Every line of a board, read `size` at a time without a token.
async fn lines(app: &TestApp, board: &str, size: usize) -> Vec<Value> {
    let (mut lines, mut cursor) = (Vec::new(), String::new());
    loop {
        let path = format!("/api/leaderboards/{board}?limit={size}&cursor={cursor}");
        let page = app.anonymous().get(&path).await.ok();
        let items = page["items"].as_array().unwrap();
        lines.extend(items.iter().cloned());
        match page["cursor"].as_str() {
            Some(next) => cursor = next.to_owned(),
            None => return lines,
        }
        assert_eq!(items.len(), size);
    }
}

fn places(lines: &[Value]) -> Vec<(usize, &str)> {
    let rank = |line: &Value| line["rank"].as_u64().unwrap() as usize;
    lines.iter().map(|line| (rank(line), line["uid"].as_str().unwrap())).collect()
}

/// Players with the longest names, a record at every difficulty, and ratings spread evenly over a
/// wider range than real ones, which all make a board dearer to read.
async fn crowd(app: &TestApp, size: usize) -> Vec<Profile> {
    let mut rng = StdRng::seed_from_u64(7);
    let name = "🎲".repeat(50);
    let player = |number| {
        let uid = PlayerId::new(format!("{number:036}"));
        let (elo, games_played) = (rng.random_range(100..3000), rng.random_range(1..5));
        let record = |difficulty| {
            let wins = rng.random_range(0..40);
            let fastest_ms = (wins > 1).then(|| rng.random_range(60..65) * 1000);
            (difficulty, DifficultyStats { wins, fastest_ms })
        };
        let mut profile = Profile::new(uid, name.clone().try_into().unwrap(), app.now());
        profile.by_difficulty = Difficulty::ALL.map(record).into();
        profile.stats = OnlineStats { elo, games_played, ..OnlineStats::default() };
        profile
    };
    let profiles: Vec<_> = (0..size).map(player).collect();
    let items = leaderboard::table_of(&profiles, app.now()).unwrap();
    app.host.load("PlayersTable", items).await.unwrap();
    profiles
}

#[tokio::test]
async fn twenty_five_tied_players_appear_once_each_with_their_own_rank() {
    let app = TestApp::start().await;
    let mut tied = app.guests(25).await;
    tied.sort_by(|a, b| a.uid.cmp(&b.uid));
    for player in &tied {
        rate(&app, &player.uid, 1200, 4).await;
    }
    for (uid, elo, games) in
        [("top", 1900, 1), ("keen", 1201, 9), ("idle", 1201, 2), ("last", 1199, 5)]
    {
        rate(&app, uid, elo, games).await;
    }

    let board = lines(&app, "overall", 10).await;

    let mut expected = vec![(1, "top"), (2, "keen"), (2, "idle")];
    expected.extend(tied.iter().map(|player| (4, player.uid.as_str())));
    expected.push((29, "last"));
    assert_eq!(places(&board), expected);
    for (index, player) in (3_usize..).zip(&tied) {
        let around = &board[index.saturating_sub(5)..board.len().min(index + 6)];
        let own = player.get("/api/me/rank").await.ok();
        assert_eq!(own, json!({"rank": 4, "total": 29, "around": around}));
    }
}

#[tokio::test]
async fn a_player_without_a_rated_game_has_no_place() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    let empty = json!({"items": [], "cursor": null});
    rate(&app, &ann.uid, 1800, 0).await;
    assert_eq!(app.anonymous().get("/api/leaderboards/overall").await.ok(), empty);

    rate(&app, "ben", 900, 1).await;

    assert_eq!(ann.get("/api/me/rank").await.ok(), json!({"rank": null, "total": 1, "around": []}));
    assert_eq!(app.anonymous().get("/api/leaderboards/Hard").await.ok(), empty);
}

#[tokio::test]
async fn every_board_agrees_with_a_plain_sort() {
    let app = TestApp::start().await;
    let mut players = crowd(&app, 300).await;
    let ranked = |players: &[Profile], score: &dyn Fn(&Profile) -> u32| -> Vec<(usize, String)> {
        let above = |player| players.iter().filter(|other| score(other) > score(player)).count();
        players.iter().map(|player| (1 + above(player), player.uid.to_string())).collect()
    };
    let read = async |board, size| -> Vec<(usize, String)> {
        let lines = lines(&app, board, size).await;
        places(&lines).into_iter().map(|(rank, uid)| (rank, uid.to_owned())).collect()
    };

    players.sort_by_key(|p| (!p.stats.elo, !p.stats.games_played, p.uid.clone()));
    assert_eq!(read("overall", 100).await, ranked(&players, &|p| p.stats.elo));

    let hard = |player: &Profile| player.by_difficulty[&Difficulty::Hard];
    players.sort_by_key(|p| (!hard(p).wins, hard(p).fastest_ms.unwrap_or(u32::MAX), p.uid.clone()));
    assert_eq!(read("hard", 37).await, ranked(&players, &|p| hard(p).wins));
}

#[tokio::test]
async fn ranks_stay_exact_when_many_ratings_change_at_once_under_faults() {
    let app = TestApp::configured(|options| options.faults = Some(3)).await;
    let uids: Vec<_> = (0..40).map(|number| format!("player-{number:02}")).collect();

    for ratings in [[1000, 1030], [1020, 1500], [1200, 1100]] {
        let changes = uids.iter().enumerate().map(|(n, uid)| rate(&app, uid, ratings[n / 20], 1));
        join_all(changes).await;
    }
    assert!(app.meter().faults > 0);
    app.faults().enable(false);
    let ann = app.guest().await;
    rate(&app, &ann.uid, 1000, 1).await;

    let expected = uids.iter().enumerate().map(|(n, uid)| (1 + n / 20 * 20, uid.as_str()));
    let expected: Vec<_> = expected.chain([(41, ann.uid.as_str())]).collect();
    assert_eq!(places(&lines(&app, "overall", 100).await), expected);
    assert_eq!(ann.get("/api/me/rank").await.ok()["total"], 41);
}

/// The tallies are at their full size by now. benches/leaderboard.rs measures 100,000 players.
#[tokio::test]
async fn a_page_or_an_own_rank_costs_under_thirty_read_units_at_any_depth() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let players = crowd(&app, 1200).await;
    let last = players.iter().min_by_key(|player| player.stats.elo).unwrap();
    let last = bearer(&app, &issuer.token(last.uid.as_str()));
    let cheaply = async |path: String| {
        let before = app.meter();
        let body = last.get(&path).await.ok();
        let units = app.meter().since(&before).read_units;
        assert!(0.0 < units && units < 30.0, "{path} cost {units}");
        body
    };

    for board in ["overall", "expert"] {
        assert_eq!(cheaply(format!("/api/me/rank?board={board}")).await["total"], 1200);
        let mut cursor = json!("");
        while let Some(at) = cursor.as_str() {
            let path = format!("/api/leaderboards/{board}?limit=100&cursor={at}");
            cursor = cheaply(path).await["cursor"].take();
        }
    }
}

#[tokio::test]
async fn a_bad_board_limit_or_cursor_is_named() {
    let app = TestApp::start().await;
    crowd(&app, 3).await;
    let page = app.anonymous().get("/api/leaderboards/easy?limit=1").await.ok();

    for (path, field) in [
        ("impossible".to_owned(), "`board`"),
        ("overall?limit=101".to_owned(), "`limit`"),
        ("overall?cursor=nonsense".to_owned(), "`cursor`"),
        (format!("overall?cursor={}", "A".repeat(3000)), "`cursor`"),
        (format!("overall?cursor={}", page["cursor"].as_str().unwrap()), "`cursor`"),
    ] {
        let reply = app.anonymous().get(&format!("/api/leaderboards/{path}")).await;
        assert!(reply.refused(400, "INVALID_ARGUMENT").contains(field));
    }
}
