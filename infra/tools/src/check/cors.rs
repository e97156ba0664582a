//! Whether a page on another origin could call the API, as a browser would find out.

use anyhow::{Result, ensure};
use parlor_host::template::Cors;
use reqwest::header::{self, HeaderName};

use crate::client::{Client, Method, Reply};

pub(super) const FIX: &str = "List each origin in CorsOrigins as a browser sends it, such as https://play.example.com, with no final slash. A proxy in front must pass on OPTIONS and Origin.";
const STRANGER: &str = "https://stranger.invalid";

pub(super) async fn try_it(client: &Client, cors: &Cors) -> Result<()> {
    if cors.allow_origins.iter().any(|origin| origin == "*") {
        return allows(client, cors, STRANGER).await;
    }
    for origin in &cors.allow_origins {
        let is_web = origin.starts_with("http:") || origin.starts_with("https:");
        let as_sent = reqwest::Url::parse(origin).map(|url| url.origin().ascii_serialization());
        ensure!(
            as_sent.is_ok_and(|sent| !is_web || sent == *origin),
            "no browser sends the origin {origin:?}"
        );
        allows(client, cors, &origin.replace('*', "any")).await?;
    }
    let reply = preflight(client, cors, STRANGER).await;
    ensure!(!admits(&reply, STRANGER), "{STRANGER} is allowed, and is not in CorsOrigins");
    Ok(())
}

async fn allows(client: &Client, cors: &Cors, origin: &str) -> Result<()> {
    let reply = preflight(client, cors, origin).await;
    ensure!((200..300).contains(&reply.status), "a preflight answered {}", reply.status);
    ensure!(admits(&reply, origin), "a preflight from {origin} was not allowed");
    lists(&reply, header::ACCESS_CONTROL_ALLOW_METHODS, &cors.allow_methods)?;
    lists(&reply, header::ACCESS_CONTROL_ALLOW_HEADERS, &cors.allow_headers)?;

    let read = client.request(Method::GET, "/health").header(header::ORIGIN, origin);
    let reply = client.send(read).await;
    ensure!(admits(&reply, origin), "an answer to {origin} lacks Access-Control-Allow-Origin");
    lists(&reply, header::ACCESS_CONTROL_EXPOSE_HEADERS, &cors.expose_headers)
}

async fn preflight(client: &Client, cors: &Cors, origin: &str) -> Reply {
    let request = (client.request(Method::OPTIONS, "/api/me").header(header::ORIGIN, origin))
        .header(header::ACCESS_CONTROL_REQUEST_METHOD, "PATCH")
        .header(header::ACCESS_CONTROL_REQUEST_HEADERS, cors.allow_headers.join(","));
    client.send(request).await
}

fn admits(reply: &Reply, origin: &str) -> bool {
    let allowed = reply.headers.get(header::ACCESS_CONTROL_ALLOW_ORIGIN);
    allowed.is_some_and(|allowed| allowed == "*" || allowed == origin)
}

fn lists(reply: &Reply, name: HeaderName, wanted: &[String]) -> Result<()> {
    let given = reply.headers.get(&name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    for word in wanted {
        let is_listed = given.split(',').any(|it| it.trim().eq_ignore_ascii_case(word));
        ensure!(is_listed, "{name} lacks {word}");
    }
    Ok(())
}
