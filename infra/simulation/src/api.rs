//! A caller who follows each request up until its outcome is known.

use std::{cell::RefCell, fmt, ops::Deref, rc::Rc, time::Duration};

use indicatif::ProgressBar;
use parlor_tools::client::{Client, Method, Reply, is_safe_to_repeat};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::RequestBuilder;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::{
    Report,
    report::{Checked, broken, require},
    routes::Routes,
    views::{Notification, Page, Session},
};

/// The client library retries three times from this pause, doubling it.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const CLIENT_RETRIES: u32 = 3;
/// How long a request may go without a definite answer.
const PATIENCE: Duration = Duration::from_mins(2);

/// What all callers of one simulation write to.
pub(crate) struct Log {
    pub report: RefCell<Report>,
    pub routes: Routes,
    progress: ProgressBar,
}

impl Log {
    pub(crate) fn new(routes: Routes, progress: ProgressBar) -> Self {
        Self { report: RefCell::default(), routes, progress }
    }

    /// Keeps a violation, or passes a success on.
    pub(crate) fn note<T>(&self, outcome: Checked<T>) -> Option<T> {
        outcome.map_err(|violation| self.report.borrow_mut().violations.push(violation)).ok()
    }

    pub(crate) fn count(&self, what: &'static str, count: usize) {
        *self.report.borrow_mut().checked.entry(what).or_default() += count as u64;
    }

    /// Says what this run cannot show.
    pub(crate) fn note_limit(&self, limit: &str) {
        self.report.borrow_mut().limits.insert(limit.to_owned());
    }

    fn answered(&self, method: &Method, path: &str, status: u16, retries: u32) {
        if path.starts_with("/_local/") {
            return;
        }
        if status == 200 {
            self.routes.cross_off(method.as_str(), path);
        }
        let mut report = self.report.borrow_mut();
        report.operations += 1;
        report.retries += u64::from(retries);
        report.settled_late += u64::from(retries > CLIENT_RETRIES);
        self.progress.set_message(format!("{} operations", report.operations));
    }
}

#[derive(Clone)]
pub(crate) struct Api {
    client: Client,
    log: Rc<Log>,
    is_own_page: bool,
}

/// A signed-in guest.
#[derive(Clone)]
pub(crate) struct Player {
    pub uid: String,
    pub refresh_token: String,
    api: Api,
}

/// A success or a refusal.
pub(crate) struct Answer {
    request: String,
    reply: Reply,
}

/// A request that has had no definite answer yet.
struct Request<'a> {
    api: &'a Api,
    method: Method,
    path: &'a str,
    body: Value,
    started: Instant,
    retries: u32,
}

impl Request<'_> {
    fn build(&self) -> RequestBuilder {
        let mut request = self.api.client.request(self.method.clone(), self.path);
        if self.api.is_own_page {
            request = request.header("sec-fetch-site", "same-origin");
        }
        if self.body.is_null() { request } else { request.json(&self.body) }
    }

    async fn until_answered(mut self) -> Checked<Answer> {
        loop {
            if let Some(answer) = self.attempt().await? {
                return Ok(answer);
            }
        }
    }

    /// Gives `None`, after a pause, if there was no definite answer.
    async fn attempt(&mut self) -> Checked<Option<Answer>> {
        let (reply, retries) = (self.api.client.send(self.build()).await, self.retries);
        if !reply.is_retryable() && reply.status != 429 {
            self.api.log.answered(&self.method, self.path, reply.status, retries);
            let answer = Answer { request: self.to_string(), reply };
            require!(Answers, answer.reply.status < 500, "{}", answer.describe());
            return Ok(Some(answer));
        }
        require!(
            Answers,
            self.started.elapsed() < PATIENCE,
            "{self} had no outcome after {retries} retries: {} {}",
            reply.status,
            reply.message()
        );
        sleep(FIRST_PAUSE * 2_u32.pow(retries.min(CLIENT_RETRIES))).await;
        self.retries += 1;
        Ok(None)
    }
}

impl fmt::Display for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.method, self.path)
    }
}

impl Api {
    pub(crate) fn new(client: Client, log: &Rc<Log>) -> Self {
        Self { client, log: log.clone(), is_own_page: false }
    }

    pub(crate) fn with_token(&self, token: &str) -> Self {
        Self::new(self.client.with_token(token), &self.log)
    }

    /// The same caller, at `localhost` if it was at that host's IP address.
    pub(crate) fn by_name(&self) -> Self {
        Self::new(self.client.by_name(), &self.log)
    }

    /// The same caller, as a browser on a page of the API's own origin.
    pub(crate) fn as_own_page(&self) -> Self {
        Self { is_own_page: true, ..self.clone() }
    }

    /// Signs in with a proof that is good once. `None` means that it was refused, which it also is
    /// when an earlier try used it up and the answer was lost.
    pub(crate) async fn try_sign_in(&self, path: &str, proof: Value) -> Checked<Option<Player>> {
        let answer = self.request(Method::POST, path, proof).until_answered().await?;
        Ok(answer.unless(&["UNAUTHENTICATED"])?.map(|session| self.signed_in(session)))
    }

    fn signed_in(&self, Session { uid, token, refresh_token }: Session) -> Player {
        Player { uid, refresh_token, api: self.with_token(&token) }
    }

    /// A guest whose answer was lost can never be used, so signing in again makes the only one.
    pub(crate) async fn guest(&self, name: &str) -> Checked<Player> {
        let request = self.request(Method::POST, "/api/auth/guest", json!({"displayName": name}));
        Ok(self.signed_in(request.until_answered().await?.read()?))
    }

    /// For a request that is safe to repeat, where asking again settles an unknown outcome.
    pub(crate) async fn send(&self, method: Method, path: &str, body: Value) -> Checked<Answer> {
        let request = self.request(method, path, body);
        assert!(is_safe_to_repeat(&request.build()), "{request} needs send_once");
        request.until_answered().await
    }

    /// For any other. After an unknown outcome it is sent again only if `has_taken_effect` says
    /// that it has not. `None` means that it has.
    pub(crate) async fn send_once(
        &self,
        method: Method,
        path: &str,
        body: Value,
        has_taken_effect: impl AsyncFn() -> Checked<bool>,
    ) -> Checked<Option<Answer>> {
        let mut request = self.request(method, path, body);
        loop {
            if let Some(answer) = request.attempt().await? {
                return Ok(Some(answer));
            }
            if has_taken_effect().await? {
                self.log.answered(&request.method, path, 200, request.retries);
                return Ok(None);
            }
        }
    }

    fn request<'a>(&'a self, method: Method, path: &'a str, body: Value) -> Request<'a> {
        Request { api: self, method, path, body, started: Instant::now(), retries: 0 }
    }

    pub(crate) async fn get<T: DeserializeOwned>(&self, path: &str) -> Checked<T> {
        self.send(Method::GET, path, Value::Null).await?.read()
    }

    pub(crate) async fn delete<T: DeserializeOwned>(&self, path: &str) -> Checked<T> {
        self.send(Method::DELETE, path, Value::Null).await?.read()
    }

    pub(crate) async fn post<T: DeserializeOwned>(&self, path: &str, body: Value) -> Checked<T> {
        self.send(Method::POST, path, body).await?.read()
    }

    pub(crate) async fn put<T: DeserializeOwned>(&self, path: &str, body: Value) -> Checked<T> {
        self.send(Method::PUT, path, body).await?.read()
    }

    /// Calls a callable, which may refuse.
    pub(crate) async fn call(&self, name: &str, data: Value) -> Checked<Answer> {
        self.send(Method::POST, &format!("/{name}"), json!({"data": data})).await
    }

    /// Every item of a list.
    pub(crate) async fn list<T: DeserializeOwned>(&self, path: &str) -> Checked<Vec<T>> {
        let first = format!("{path}{}limit=100", if path.contains('?') { '&' } else { '?' });
        let (mut items, mut next, mut standstill) = (Vec::new(), first.clone(), 0);
        loop {
            let page: Page<T> = self.get(&next).await?;
            items.extend(page.items);
            let Some(cursor) = page.cursor else { return Ok(items) };
            let after =
                format!("{first}&cursor={}", utf8_percent_encode(&cursor, NON_ALPHANUMERIC));
            standstill = if after == next { standstill + 1 } else { 0 };
            require!(Answers, standstill < 10, "{path} keeps returning the same cursor");
            next = after;
        }
    }
}

impl Player {
    pub(crate) async fn inbox(&self) -> Checked<Vec<Notification>> {
        self.list("/api/me/notifications").await
    }
}

impl Deref for Player {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Answer {
    /// The body, which must be a success of this shape.
    pub(crate) fn read<T: DeserializeOwned>(self) -> Checked<T> {
        require!(Answers, self.status() == 200, "{}", self.describe());
        let body = self.reply.result().map_err(|error| broken!(Answers, "{error}"))?;
        serde_json::from_value(body).map_err(|error| {
            broken!(Answers, "{} answered in another shape: {error}", self.request)
        })
    }

    /// Like [`Answer::read`], but `None` after one of these refusals.
    pub(crate) fn unless<T: DeserializeOwned>(self, refusals: &[&str]) -> Checked<Option<T>> {
        if self.reply.code().is_some_and(|code| refusals.contains(&code)) {
            return Ok(None);
        }
        self.read().map(Some)
    }

    pub(crate) fn status(&self) -> u16 {
        self.reply.status
    }

    pub(crate) fn describe(&self) -> String {
        let Self { request, reply, .. } = self;
        let code = reply.code().unwrap_or_default();
        let message: String = reply.message().chars().take(200).collect();
        format!("{request} answered {} {code} {message}", reply.status).trim_end().to_owned()
    }
}
