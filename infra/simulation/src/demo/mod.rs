//! Stand-ins, so that one person can try every game. They are ordinary guests and an
//! operator, who use the public API; the host only tells them who has opened the app, and who
//! is about to invite a partner or to leave for good.

mod accounts;
mod context;
mod football;
mod gift;
mod partner;
mod play;
mod rival;
mod sudoku;

use std::{cell::RefCell, collections::BTreeSet, path::Path};

use anyhow::Result;
use futures::{Stream, StreamExt, join, stream};
use tokio::sync::broadcast::{Receiver, error::RecvError};

use self::{
    accounts::Accounts,
    context::{DemoContext, log_failure},
};
use crate::{
    host::Host,
    services::{Action, Intent},
    simulation::views::Profile,
};

pub use gift::WELCOME_CENTS;

/// A demo on one host.
pub struct Demo<'a> {
    context: DemoContext<'a>,
    arrivals: RefCell<Option<Receiver<String>>>,
    intents: RefCell<Option<Receiver<Intent>>>,
}

impl<'a> Demo<'a> {
    /// Prepares stand-ins who keep their sign-ins in `data`, and who act `speed` times as fast as
    /// people do. Visitors are noticed from now on.
    pub fn new(host: &'a Host, data: &Path, speed: f64) -> Result<Self> {
        let context = DemoContext {
            host,
            operator: host.operator()?.retrying(),
            accounts: Accounts::open(host.url(), data)?,
            speed,
            invited_at: RefCell::default(),
        };
        Ok(Self {
            context,
            arrivals: RefCell::new(Some(host.visitors())),
            intents: RefCell::new(Some(host.intents())),
        })
    }

    /// Plays until it is dropped.
    pub async fn run(&self) {
        join!(
            sudoku::send_rivals(&self.context),
            play::send_rivals(&self.context),
            football::hold_games(&self.context),
            self.receive_visitors(),
            self.attend_to_intents()
        );
    }

    /// Gives each visitor money and a partner, once.
    async fn receive_visitors(&self) {
        let mut known = BTreeSet::new();
        let visitors = stream::iter(partner::earlier_visitors(&self.context))
            .chain(received(self.arrivals.take()))
            .filter(|uid| std::future::ready(known.insert(uid.clone())));
        let receive = async |uid: String| {
            let (credited, partnered) =
                join!(gift::give(&self.context, &uid), partner::accompany(&self.context, &uid));
            log_failure(credited.and(partnered));
        };
        visitors.for_each_concurrent(None, receive).await;
    }

    async fn attend_to_intents(&self) {
        let attend = async |intent: Intent| {
            let visitor = self.context.operator.with_token(&intent.token);
            let Ok(Profile { uid, .. }) = visitor.get("/api/me").await.read() else { return };
            match intent.action {
                Action::InvitePartner => partner::stand_back(&self.context, uid),
                Action::DeleteAccount => {
                    log_failure(gift::pay_out(&self.context, &uid, &visitor).await);
                }
            }
            drop(intent);
        };
        received(self.intents.take()).for_each_concurrent(None, attend).await;
    }
}

fn received<T: Clone>(receiver: Option<Receiver<T>>) -> impl Stream<Item = T> {
    stream::unfold(receiver, async |receiver| {
        let mut receiver = receiver?;
        loop {
            match receiver.recv().await {
                Ok(value) => return Some((value, Some(receiver))),
                Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return None,
            }
        }
    })
}
