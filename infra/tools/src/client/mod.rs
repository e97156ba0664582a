//! A client for the public API, shared by the commands, the tests and the benchmarks.

mod repeats;
mod reply;
mod socket;

use std::{net::IpAddr, sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
pub use repeats::is_safe_to_repeat;
pub use reply::Reply;
pub use reqwest::Method;
use reqwest::{RequestBuilder, Url};
use serde_json::{Value, json};
pub use socket::Socket;

const TIMEOUT: Duration = Duration::from_mins(5);
const RETRIES: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(100);

/// One caller of one Parlor. Clones share their connections.
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    url: Arc<str>,
    token: Option<Arc<str>>,
    retries: u32,
}

impl Client {
    /// A client without a token, which tries each request once.
    pub fn new(url: &str) -> Result<Self> {
        Self::build(url, None)
    }

    /// Like [`Client::new`], but its requests come from `address`, which must be one of this
    /// machine's. On Linux, every 127.x.y.z is.
    pub fn from_address(url: &str, address: impl Into<IpAddr>) -> Result<Self> {
        Self::build(url, Some(address.into()))
    }

    fn build(url: &str, source: Option<IpAddr>) -> Result<Self> {
        let parsed =
            Url::parse(url.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let parsed = parsed
            .with_context(|| format!("{url} is not an address such as http://127.0.0.1:8080"))?;
        let mut http = parlor_platform::http_client().timeout(TIMEOUT).local_address(source);
        if parsed.scheme() == "http" {
            // Loading the system's roots takes longer than a local request.
            http = http.no_proxy().tls_certs_only([]);
        }
        Ok(Self {
            http: http.build()?,
            url: url.trim().trim_end_matches('/').into(),
            token: None,
            retries: 0,
        })
    }

    /// The same client, as whoever holds `token`.
    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.trim().into()), ..self.clone() }
    }

    /// The same client, trying three more times with growing pauses after a 503 or a lost connection.
    /// The first try may have taken effect, so it does that only for requests that are safe to repeat.
    pub fn retrying(&self) -> Self {
        Self { retries: RETRIES, ..self.clone() }
    }

    /// The same client, at `localhost` if it was at 127.0.0.1. Passkeys need a name.
    pub fn by_name(&self) -> Self {
        Self { url: self.url.replacen("//127.0.0.1:", "//localhost:", 1).into(), ..self.clone() }
    }

    /// The address that it calls.
    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    /// Signs in as a new guest, and returns their uid and client. A retrying client starts afresh
    /// if the answer is lost, since nobody can ever use the guest that it may have made.
    pub async fn guest(&self, display_name: Option<&str>) -> Result<(String, Self)> {
        let request = self
            .request(Method::POST, "/api/auth/guest")
            .json(&json!({"displayName": display_name}));
        let session = send_with_retries(request, self.retries).await.result()?;
        let field = |name: &str| {
            session[name].as_str().with_context(|| format!("sign-in returned no {name}"))
        };
        Ok((field("uid")?.to_owned(), self.with_token(field("token")?)))
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send(self.request(Method::GET, path)).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        self.send(self.request(Method::DELETE, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.send(self.request(Method::POST, path).json(&body)).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        self.send(self.request(Method::PUT, path).json(&body)).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Reply {
        self.send(self.request(Method::PATCH, path).json(&body)).await
    }

    /// Calls a callable.
    pub async fn call(&self, name: &str, data: Value) -> Reply {
        self.post(&format!("/{name}"), json!({"data": data})).await
    }

    /// Every item of a list, following its cursor.
    pub async fn list(&self, path: &str) -> Result<Vec<Value>> {
        let first = format!("{path}{}limit=100", if path.contains('?') { '&' } else { '?' });
        let (mut items, mut next) = (Vec::new(), first.clone());
        loop {
            let mut page = self.get(&next).await.result()?;
            items.append(
                page.get_mut("items")
                    .and_then(Value::as_array_mut)
                    .context("a list has no items")?,
            );
            let Some(cursor) = page["cursor"].as_str() else {
                return Ok(items);
            };
            let after = format!(
                "{first}&cursor={}",
                percent_encoding::utf8_percent_encode(cursor, percent_encoding::NON_ALPHANUMERIC)
            );
            ensure!(after != next, "{path} keeps returning the same cursor");
            next = after;
        }
    }

    /// Takes a ticket and opens a socket with it.
    pub async fn open_socket(&self) -> Result<Socket> {
        let ticket = self.post("/api/realtime/ticket", json!({})).await.result()?;
        let mut socket =
            Socket::connect(ticket["url"].as_str().context("the ticket has no url")?).await?;
        socket.id = ticket["socketId"].as_str().unwrap_or_default().to_owned();
        Ok(socket)
    }

    /// A request with this client's token, for headers or a body of one's own.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.url));
        match &self.token {
            Some(token) => request.bearer_auth(token),
            None => request,
        }
    }

    /// Sends a request. One that gets no answer comes back as a reply with status 0.
    pub async fn send(&self, request: RequestBuilder) -> Reply {
        let may_retry = self.retries > 0 && is_safe_to_repeat(&request);
        send_with_retries(request, if may_retry { self.retries } else { 0 }).await
    }
}

async fn send_with_retries(request: RequestBuilder, retries: u32) -> Reply {
    for retry in 0..retries {
        let Some(attempt) = request.try_clone() else { break };
        let reply = Reply::to(attempt).await;
        if !reply.is_retryable() {
            return reply;
        }
        tokio::time::sleep(FIRST_PAUSE * 2_u32.pow(retry)).await;
    }
    Reply::to(request).await
}
