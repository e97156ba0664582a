use std::sync::{Arc, Mutex};

use axum::{
    Router,
    http::{HeaderMap, StatusCode},
    routing::get,
};
use serde_json::json;
use tokio::net::TcpListener;

use super::pool::*;
use crate::{app::TestApp, pools::office::Office};

#[derive(Clone)]
enum Answer {
    With(StatusCode, String),
    Never,
}

/// A scoreboard on loopback, with what it answers, how often it was asked, and by whom last.
#[derive(Clone)]
struct Feed(Arc<Mutex<(Answer, u32, String)>>);

impl Feed {
    async fn serve() -> (Self, Pool) {
        Self::serve_with(&[]).await
    }

    async fn serve_with(parameters: &[(&str, &str)]) -> (Self, Pool) {
        let feed = Self(Arc::new(Mutex::new((Answer::Never, 0, String::new()))));
        feed.show("SCHEDULED", 0, &[], &[]);
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/scoreboard", listener.local_addr().unwrap());
        let served = feed.clone();
        let answer = async move |headers: HeaderMap| served.answer(&headers).await;
        let router = Router::new().route("/scoreboard", get(answer));
        tokio::spawn(axum::serve(listener, router).into_future());
        let parameters = [parameters, &[("ScoreFeedUrl", &url)]].concat();
        (feed, Pool::on(TestApp::with(&parameters).await).await)
    }

    async fn answer(&self, headers: &HeaderMap) -> (StatusCode, String) {
        let answer = {
            let mut state = self.0.lock().unwrap();
            state.1 += 1;
            state.2 = headers.get_all("user-agent").iter().map(|it| it.to_str().unwrap()).collect();
            state.0.clone()
        };
        match answer {
            Answer::With(status, body) => (status, body),
            Answer::Never => std::future::pending().await,
        }
    }

    fn set(&self, answer: Answer) {
        self.0.lock().unwrap().0 = answer;
    }

    fn show(&self, status: &str, period: u32, home: &[u32], away: &[u32]) {
        let scoreboard = json!({"events": [espn_game(GAME, status, period, home, away)]});
        self.set(Answer::With(StatusCode::OK, scoreboard.to_string()));
    }

    /// How many fetches the next `minutes` runs of the schedule make.
    async fn fetches_in(&self, pool: &Pool, minutes: u32) -> u32 {
        self.0.lock().unwrap().1 = 0;
        for _ in 0..minutes {
            pool.advance(MINUTE).await;
        }
        self.0.lock().unwrap().1
    }
}

#[tokio::test]
async fn the_feed_is_read_each_minute_while_a_board_waits_and_otherwise_hourly() {
    let (feed, pool) = Feed::serve().await;
    let id = pool.open(json!({})).await;
    pool.sell_out(&id, 1).await;

    assert_eq!(feed.fetches_in(&pool, 3).await, 1);
    pool.skip(MINUTE * 56).await;
    assert_eq!((feed.fetches_in(&pool, 1).await, feed.fetches_in(&pool, 1).await), (0, 1));

    pool.skip(UNTIL_KICK_OFF).await;
    feed.show("IN_PROGRESS", 1, &[7], &[0]);
    assert_eq!(feed.fetches_in(&pool, 3).await, 3);
    assert_eq!(pool.winners(&id).await, [""; 0]);

    feed.show("FINAL", 4, &[7; 4], &[3; 4]);
    assert_eq!(feed.fetches_in(&pool, 6).await, 6);
    assert_eq!(pool.winners(&id).await, ["37", "64", "91", "28"]);

    pool.skip(MINUTE * 232).await;
    assert_eq!((feed.fetches_in(&pool, 2).await, feed.fetches_in(&pool, 3).await), (2, 0));
    pool.audited().await;
}

#[tokio::test]
async fn a_feed_that_is_down_slow_or_garbled_pays_nothing_and_is_tried_again() {
    let (feed, pool) = Feed::serve().await;
    let id = pool.open(json!({})).await;
    pool.sell_out(&id, 1).await;
    feed.show("END_PERIOD", 1, &[6], &[0]);
    pool.advance(UNTIL_KICK_OFF).await;

    let same = json!({"events": [espn_game(GAME, "END_PERIOD", 1, &[6], &[0])]}).to_string();
    for (status, body) in [
        (StatusCode::SERVICE_UNAVAILABLE, same.clone()),
        (StatusCode::OK, "<html>Back soon</html>".to_owned()),
        (StatusCode::OK, same[..same.len() / 2].to_owned()),
        (StatusCode::OK, same.clone() + &" ".repeat(4 << 20)),
    ] {
        feed.set(Answer::With(status, body));
        assert_eq!(feed.fetches_in(&pool, 2).await, 2);
    }
    // A fetch may take half of what its invocation has left, so a short one keeps this quick.
    feed.set(Answer::Never);
    let hurried = pool.context().with_timeout(std::time::Duration::from_secs(1));
    let tick = json!({"source": "aws.events", "detail-type": "Scheduled Event", "detail": {}});
    crate::app::function("score-feed").start().handle(hurried, tick).await.unwrap();
    assert_eq!(feed.0.lock().unwrap().1, 3);
    assert_eq!(pool.winners(&id).await, [""; 0]);

    feed.show("END_PERIOD", 1, &[7], &[0]);
    feed.fetches_in(&pool, 3).await;
    assert_eq!(pool.winners(&id).await, ["07"]);
    pool.audited().await;
}

#[tokio::test]
async fn a_correction_hours_after_the_final_is_disputed_within_minutes() {
    let (feed, pool) = Feed::serve().await;
    let id = pool.open(json!({})).await;
    pool.sell_out(&id, 1).await;
    pool.skip(UNTIL_KICK_OFF).await;
    feed.show("FINAL", 4, &[7; 4], &[3; 4]);
    feed.fetches_in(&pool, 3).await;
    pool.advance(MINUTE * 180).await;

    feed.show("FINAL", 4, &[7, 7, 7, 9], &[3; 4]);
    feed.fetches_in(&pool, 2).await;
    assert_eq!(pool.game().await["disputed"], false);
    feed.fetches_in(&pool, 1).await;
    assert_eq!(pool.game().await["disputed"], true);
    assert_eq!(pool.winners(&id).await, ["37", "64", "91", "28"]);
}

#[tokio::test]
async fn an_idle_feed_looks_again_at_once_at_what_is_on_hold() {
    let (feed, pool) = Feed::serve().await;
    let (id, ada) = (pool.open(json!({})).await, pool.player(100).await);
    feed.show("CANCELED", 0, &[], &[]);
    assert_eq!(feed.fetches_in(&pool, 1).await, 1);
    enter(&ada, &id, [0]).await.refused(400, "FAILED_PRECONDITION");

    feed.show("SCHEDULED", 0, &[], &[]);
    assert_eq!(feed.fetches_in(&pool, 3).await, 1);
    enter(&ada, &id, [0]).await.ok();
}

#[tokio::test]
async fn a_game_that_cannot_be_read_is_a_failure_of_the_feed_only_if_it_has_boards() {
    let (feed, pool) = Feed::serve().await;
    feed.show("ABDUCTED", 1, &[], &[]);
    assert_eq!(feed.fetches_in(&pool, 2).await, 1);
    assert!(pool.host.metrics("FeedFailures").is_empty());

    pool.open(json!({})).await;
    pool.skip(MINUTE * 60).await;
    // Six in a quarter of an hour raise the alarm, even while no game is on.
    assert_eq!(feed.fetches_in(&pool, 6).await, 6);
    assert_eq!(pool.host.metrics("FeedFailures"), [1.0; 6]);
}

#[tokio::test]
async fn the_feed_says_who_it_is_and_where_its_operator_can_be_found() {
    let public = ("PublicUrl", "https://play.example.com");
    let contact = |address| ("ScoreFeedContact", address);
    for (parameters, address) in [
        (&[][..], None),
        (&[public], Some(public.1)),
        (&[public, contact("https://example.com/us")], Some("https://example.com/us")),
        // Only an https address is known to pass.
        (&[public, contact("mailto:ops@example.com")], Some(public.1)),
        (&[("PublicUrl", "http://play.example.com"), contact("example.com")], None),
        (&[("PublicUrl", "https://example.com/(é)")], None),
    ] {
        let (feed, pool) = Feed::serve_with(parameters).await;
        feed.fetches_in(&pool, 1).await;

        let own = pool.host.url().replace("http:", "https:");
        let address = address.unwrap_or(&own);
        let expected = format!("parlor/{} (+{address})", env!("CARGO_PKG_VERSION"));
        assert_eq!(feed.0.lock().unwrap().2, expected);
    }
}

#[tokio::test]
async fn the_feed_is_polled_every_minute_while_the_schedule_cannot_be_read() {
    let (feed, pool) = Feed::serve().await;
    feed.fetches_in(&pool, 1).await;
    assert_eq!(feed.fetches_in(&pool, 2).await, 0);

    pool.host.set_index("SquaresTable/lookup", parlor::host::IndexState::Filling).unwrap();

    assert_eq!(feed.fetches_in(&pool, 2).await, 2);
}

#[tokio::test]
async fn a_game_that_has_only_an_office_pool_is_polled_every_minute_too() {
    for (has_pool, fetches) in [(false, 0), (true, 5)] {
        let (feed, pool) = Feed::serve().await;
        if has_pool {
            Office::open(&pool, json!({"gameId": GAME})).await;
        }
        pool.advance(UNTIL_KICK_OFF).await;

        assert_eq!(feed.fetches_in(&pool, 5).await, fetches);
    }
}
