//! The commit loop and the due-time index, on a record of the tests' own.

use chrono::TimeDelta;
use futures::future::join_all;
use parlor_functions::tables;
use parlor_platform::{
    Code, Context, Error, Result, Time,
    store::{Key, Record, Table},
};
use serde::{Deserialize, Serialize};

use crate::app::TestApp;

/// A counter that rings once its time has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Timer<const FORMAT: u32 = 1> {
    name: String,
    count: u32,
    rings_at: Option<Time>,
    has_rung: bool,
}

impl<const FORMAT: u32> Record for Timer<FORMAT> {
    const TABLE: Table = tables::SUDOKU;
    const KIND: &'static str = "timer";
    const FORMAT: u32 = FORMAT;

    fn key(&self) -> Key {
        key(&self.name)
    }

    fn advance(&mut self, now: Time) {
        self.has_rung |= self.rings_at.take_if(|time| *time <= now).is_some();
    }

    fn next_deadline(&self) -> Option<Time> {
        self.rings_at
    }
}

fn key(name: &str) -> Key {
    Key::new("timers", name)
}

async fn change(ctx: &Context, name: &str, edit: impl Fn(&mut Timer)) -> Result<()> {
    ctx.commit(async |tx| {
        let mut timer =
            tx.load(key(name)).await?.unwrap_or(Timer { name: name.into(), ..Timer::default() });
        edit(&mut timer);
        tx.put(&timer)
    })
    .await
}

async fn stored(ctx: &Context, name: &str) -> Timer {
    ctx.get(key(name)).await.unwrap().unwrap()
}

#[tokio::test]
async fn no_racing_change_is_lost() {
    let app = TestApp::start().await;
    let ctx = app.context();

    for outcome in join_all((0..30).map(|_| change(&ctx, "a", |timer| timer.count += 1))).await {
        outcome.unwrap();
    }

    assert_eq!(stored(&ctx, "a").await.count, 30);
}

#[tokio::test]
async fn a_refusal_saves_what_time_did_and_nothing_else() {
    let app = TestApp::start().await;
    let ctx = app.context();
    change(&ctx, "a", |timer| timer.rings_at = Some(app.now() + TimeDelta::minutes(1)))
        .await
        .unwrap();
    app.skip(TimeDelta::minutes(1)).await;

    let refusal = ctx.commit(async |tx| {
        let timer: Timer = tx.load(key("a")).await?.unwrap();
        tx.put(&Timer::<1> { count: 9, ..timer })?;
        Err::<(), _>(Error::invalid("no"))
    });

    assert_eq!(refusal.await.unwrap_err().code(), Code::INVALID_ARGUMENT);
    let timer = stored(&ctx, "a").await;
    assert_eq!((timer.has_rung, timer.count), (true, 0));
}

#[tokio::test]
async fn a_later_deadline_leaves_the_index_alone_and_is_still_met() {
    let app = TestApp::start().await;
    let (ctx, start) = (app.context(), app.now());
    let sweep = async || {
        ctx.sweep(tables::SUDOKU, async |ctx, due| {
            ctx.commit(async |tx| tx.load::<Timer>(due.key()).await).await
        })
        .await
        .unwrap()
    };
    change(&ctx, "a", |timer| timer.rings_at = Some(start + TimeDelta::minutes(1))).await.unwrap();

    let before = app.meter();
    change(&ctx, "a", |timer| timer.rings_at = Some(start + TimeDelta::minutes(5))).await.unwrap();
    assert_eq!(app.meter().since(&before).index_write_units, 0.0);

    app.skip(TimeDelta::minutes(2)).await;
    assert_eq!(sweep().await.done.len(), 1);
    assert_eq!(sweep().await.done.len(), 0);
    assert!(!stored(&ctx, "a").await.has_rung);

    app.skip(TimeDelta::minutes(3)).await;
    assert_eq!(sweep().await.done.len(), 1);
    assert!(stored(&ctx, "a").await.has_rung);
    assert_eq!(sweep().await.done.len(), 0);
}

#[tokio::test]
async fn an_item_of_a_newer_format_is_refused_and_never_overwritten() {
    let app = TestApp::start().await;
    let ctx = app.context();
    let newer = Timer::<2> { name: "a".into(), count: 7, ..Timer::default() };
    ctx.create(&newer).await.unwrap();

    let error = change(&ctx, "a", |timer| timer.count += 1).await.unwrap_err();

    assert_eq!(error.code(), Code::UNAVAILABLE);
    assert!(error.to_string().contains("format 2"));
    assert_eq!(ctx.get(key("a")).await.unwrap(), Some(newer));
}
