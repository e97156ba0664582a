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
mod spades;
mod sudoku;

use std::{cell::RefCell, collections::BTreeSet, path::Path};

use anyhow::Result;
use futures::{StreamExt, channel::mpsc, join, stream};
use parlor_host::{Host, Intercepted};
use parlor_tools::client::Client;
use tokio::sync::mpsc::UnboundedReceiver;

use self::{
    accounts::Accounts,
    context::{DemoContext, log_failure},
};
use crate::views::Profile;

pub use gift::WELCOME_CENTS;

/// The app asks this when it opens.
const OPENING: &str = "GET /api/me";
const INVITING: &str = "POST /api/couples/invite";
const LEAVING: &str = "DELETE /api/me";

/// A demo on one host.
pub struct Demo<'a> {
    context: DemoContext<'a>,
    requests: UnboundedReceiver<Intercepted>,
}

impl<'a> Demo<'a> {
    /// Prepares stand-ins who keep their sign-ins in `data`, and who act `speed` times as fast as
    /// people do. Visitors are noticed from now on.
    pub fn new(host: &'a Host, data: &Path, speed: f64) -> Result<Self> {
        let context = DemoContext {
            host,
            operator: Client::new(host.url())?.with_token(&host.operator_token(None)?).retrying(),
            accounts: Accounts::open(host.url(), data)?,
            speed,
            invited_at: RefCell::default(),
        };
        Ok(Self { context, requests: host.intercept(&[OPENING, INVITING, LEAVING]) })
    }

    /// Plays until it is dropped.
    pub async fn run(self) {
        let (arrive, arrivals) = mpsc::unbounded();
        let demo = &self.context;
        join!(
            sudoku::send_rivals(demo),
            play::send_rivals(demo),
            football::hold_games(demo),
            receive_visitors(demo, arrivals),
            attend(demo, self.requests, arrive)
        );
    }
}

/// Gives each visitor money and a partner, once.
async fn receive_visitors(demo: &DemoContext<'_>, arrivals: mpsc::UnboundedReceiver<String>) {
    let mut known = BTreeSet::new();
    let visitors = stream::iter(partner::earlier_visitors(demo))
        .chain(arrivals)
        .filter(|uid| std::future::ready(known.insert(uid.clone())));
    let receive = async |uid: String| {
        let (credited, partnered) = join!(gift::give(demo, &uid), partner::accompany(demo, &uid));
        log_failure(credited.and(partnered));
    };
    visitors.for_each_concurrent(None, receive).await;
}

/// Does what must be done before a visitor's request is served.
async fn attend(
    demo: &DemoContext<'_>,
    mut requests: UnboundedReceiver<Intercepted>,
    arrive: mpsc::UnboundedSender<String>,
) {
    // Asking whose a token is opens the app once more, so each token counts as opening it once.
    let mut seen = BTreeSet::new();
    let requests = stream::poll_fn(|cx| requests.poll_recv(cx)).filter(|request| {
        std::future::ready(request.route != OPENING || seen.insert(request.token.clone()))
    });
    let attend_to = async |request: Intercepted| {
        let visitor = demo.operator.with_token(&request.token);
        let Ok(Profile { uid, .. }) = visitor.get("/api/me").await.read() else { return };
        match request.route {
            INVITING => partner::stand_back(demo, uid),
            LEAVING => drop(log_failure(gift::pay_out(demo, &uid, &visitor).await)),
            _ => drop(arrive.unbounded_send(uid)),
        }
        drop(request);
    };
    requests.for_each_concurrent(None, attend_to).await;
}
