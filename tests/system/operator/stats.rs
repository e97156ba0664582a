//! The daily figures.

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::{faulty, support};
use crate::{
    app::TestApp,
    memory::game::{END, Game},
    players::{
        issuer::{Issuer, trusting},
        veteran::kinds_holding,
    },
    squares::pool::Pool,
    sudoku::table::{open_lobby, practise, private, ranked},
};

const DAY: TimeDelta = TimeDelta::days(1);

async fn days(app: &TestApp, count: u32) -> Value {
    let mut stats =
        support(app).retrying().get(&format!("/api/admin/stats?days={count}")).await.ok();
    assert_eq!(stats["complete"], true);
    stats["days"].take()
}

async fn players_by_day(app: &TestApp, count: u32) -> Value {
    let days = days(app, count).await;
    days.as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["activePlayers"], it["newPlayers"]]))
        .collect()
}

#[tokio::test]
async fn a_day_has_the_same_figures_before_and_after_they_are_added_up() {
    let pool = Pool::start().await;
    let (ann, _) = ranked(&pool).await;
    private(&pool).await;
    practise(&ann.player).await;
    open_lobby(&ann.player).await;
    let couple = Game::start(&pool, END).await;
    couple.miss(6).await;
    pool.sell_out(&pool.open(json!({"rakeBps": 1000})).await, 2).await;
    pool.drain().await;
    pool.score("final", &[7, 0, 3, 7], &[0, 3, 0, 0]).await;
    pool.advance(TimeDelta::minutes(3)).await;
    let today = json!({
        "date": "2040-01-02", "activePlayers": 8, "newPlayers": 8, "gamesPlayed": 4, "matches": 3,
        "puzzles": 1, "entries": 2, "entryCents": 10_000, "payouts": 4, "payoutCents": 9000,
        "playMatches": 0,
    });
    assert_eq!(days(&pool, 1).await, json!([today]));

    pool.advance(DAY * 2).await;

    assert_eq!(kinds_holding(&pool, "statsDay").await, ["statsDay"]);
    let later = days(&pool, 4).await;
    assert_eq!(later[1], today);
    assert_eq!(
        json!([later[0]["date"], later[0]["entries"], later[3]["matches"]]),
        json!(["2040-01-01", 0, 0])
    );
    assert_eq!(support(&pool).get("/api/admin/stats").await.ok()["days"][29]["date"], "2040-01-04");
    support(&pool).get("/api/admin/stats?days=367").await.refused(400, "INVALID_ARGUMENT");
}

#[tokio::test]
async fn a_player_is_counted_once_a_day_for_one_write_however_they_come() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let session = app.anonymous().post("/api/auth/guest", json!({})).await.ok();
    let (bo, cy) = (app.guest().await, app.anonymous().with_token(&issuer.token("cy")));
    cy.get("/api/me").await.ok();
    app.skip(DAY).await;
    let before = app.meter();

    for _ in 0..3 {
        app.anonymous().post("/api/auth/refresh", session.clone()).await.ok();
        for path in ["/api/me", "/api/sudoku/matches", "/api/games"] {
            bo.get(path).await.ok();
            cy.get(path).await.ok();
        }
    }

    // One for each player, and one for the last use of the session that refreshed.
    assert_eq!(app.meter().since(&before).writes, 3 + 1);
    app.skip(DAY).await;
    bo.get("/api/me").await.ok();
    assert_eq!(players_by_day(&app, 3).await, json!([[3, 3], [3, 0], [1, 0]]));
}

#[tokio::test]
async fn runs_that_overlap_or_are_cut_off_count_nobody_twice() {
    let app = faulty(9).await;
    for newcomers in [12, 7, 9] {
        app.faults().enable(false);
        app.guests(newcomers).await;
        app.faults().enable(true);
        app.skip(DAY).await;
        tokio::join!(app.advance(TimeDelta::zero()), app.advance(TimeDelta::zero()));
    }

    app.faults().enable(false);
    assert_eq!(players_by_day(&app, 4).await, json!([[12, 12], [7, 7], [9, 9], [0, 0]]));
}
