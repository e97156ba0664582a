//! Stand-ins, so that one person can try all three games. They are ordinary guests and an
//! operator, who use the public API; the host only tells them who has opened the app.

mod football;
mod partner;
mod rival;
mod troupe;

use std::{cell::RefCell, collections::BTreeSet, path::Path, time::Duration};

use anyhow::Result;
use futures::{StreamExt, future::join_all, join, stream};
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::sync::broadcast::{Receiver, error::RecvError};

use self::troupe::Troupe;
use crate::{
    client::{Client, Reply},
    host::Host,
};

/// What a visitor is given to buy squares with.
pub const WELCOME_CENTS: i64 = 10_000;

/// A demo on one host.
pub struct Demo<'a> {
    host: &'a Host,
    operator: Client,
    troupe: Troupe,
    speed: f64,
    arrivals: RefCell<Option<Receiver<String>>>,
}

impl<'a> Demo<'a> {
    /// Prepares stand-ins who keep their sign-ins in `data`, and who act `speed` times as fast as
    /// people do. Visitors are noticed from now on.
    pub fn new(host: &'a Host, data: &Path, speed: f64) -> Result<Self> {
        Ok(Self {
            host,
            operator: host.operator()?.retrying(),
            troupe: Troupe::open(host.url(), data)?,
            speed,
            arrivals: RefCell::new(Some(host.visitors())),
        })
    }

    /// Plays until it is dropped.
    pub async fn run(&self) {
        let rivals =
            join_all(rival::CAST.map(|(difficulty, name)| rival::play(self, difficulty, name)));
        join!(rivals, football::hold_games(self), self.receive_visitors());
    }

    /// Gives each visitor money and a partner, once.
    async fn receive_visitors(&self) {
        let arrivals = stream::unfold(self.arrivals.take(), async |arrivals| {
            let mut arrivals = arrivals?;
            loop {
                match arrivals.recv().await {
                    Ok(uid) => return Some((uid, Some(arrivals))),
                    Err(RecvError::Lagged(_)) => {}
                    Err(RecvError::Closed) => return None,
                }
            }
        });
        let mut known = BTreeSet::new();
        let visitors = stream::iter(partner::earlier_visitors(self))
            .chain(arrivals)
            .filter(|uid| std::future::ready(known.insert(uid.clone())));
        let receive = async |uid: String| {
            let (credited, partnered) = join!(self.credit(&uid), partner::accompany(self, &uid));
            complain(credited.and(partnered));
        };
        visitors.for_each_concurrent(None, receive).await;
    }

    async fn credit(&self, uid: &str) -> Result<()> {
        let gift =
            json!({"amountCents": WELCOME_CENTS, "reference": format!("demo-welcome-{uid}")});
        self.adjust(uid, gift).await
    }

    async fn adjust(&self, uid: &str, adjustment: serde_json::Value) -> Result<()> {
        let uid = percent_encoding::utf8_percent_encode(uid, percent_encoding::NON_ALPHANUMERIC);
        let path = format!("/api/admin/users/{uid}/adjustments");
        self.operator.post(&path, adjustment).await.result().map(drop)
    }

    async fn pause(&self, seconds: f64) {
        tokio::time::sleep(Duration::from_secs_f64(seconds / self.speed)).await;
    }
}

fn read<T: DeserializeOwned>(reply: Reply) -> Result<T> {
    Ok(serde_json::from_value(reply.result()?)?)
}

/// One stand-in's mishap does not end the demo.
fn complain<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|error| tracing::warn!("a stand-in gave up on a step: {error:#}")).ok()
}
