//! The HTTP API: finds the template's route, and invokes its function with a gateway event.

use std::{collections::HashMap, net::SocketAddr, sync::Arc};

use anyhow::Context;
use axum::{
    extract::Request,
    http::{HeaderValue, Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use parlor_platform::{Code, Error, Result, http::read_body};
use serde_json::json;

use crate::{
    host::{Lambda, Lambdas, Services},
    template::{Cors, Trigger},
};

/// Lambda's limit on an event.
const LARGEST_BODY: usize = 6 << 20;
/// API Gateway's limit on the request line.
const LONGEST_TARGET: usize = 10_240;

pub(super) struct HttpApi {
    services: Arc<Services>,
    routes: HashMap<Method, matchit::Router<Arc<Lambda>>>,
    cors: Cors,
    address: SocketAddr,
}

impl HttpApi {
    pub fn new(
        services: &Arc<Services>,
        lambdas: &Lambdas,
        cors: Cors,
        address: SocketAddr,
    ) -> anyhow::Result<Self> {
        let mut routes: HashMap<Method, matchit::Router<_>> = HashMap::new();
        for lambda in lambdas.iter() {
            for trigger in &lambda.spec.triggers {
                if let Trigger::Http { method, path } = trigger {
                    let pattern =
                        match path.strip_suffix("+}").and_then(|path| path.rsplit_once('{')) {
                            Some((start, name)) => format!("{start}{{*{name}}}"),
                            None => path.clone(),
                        };
                    let added =
                        routes.entry(method.parse()?).or_default().insert(pattern, lambda.clone());
                    added.with_context(|| format!("cannot route {method} {path}"))?;
                }
            }
        }
        Ok(Self { services: services.clone(), routes, cors, address })
    }

    pub async fn serve(&self, request: Request) -> Response {
        let origin = request.headers().get(header::ORIGIN).cloned();
        let is_preflight = request.method() == Method::OPTIONS;
        let path = request.uri().path().to_owned();
        let is_visit = request.method() == Method::GET && path == "/api/me";
        let mut response = match is_preflight {
            true => StatusCode::NO_CONTENT.into_response(),
            false => self.invoke(request).await.unwrap_or_else(|error| error.response_at(&path)),
        };
        if is_visit && self.services.visitors.receiver_count() > 0 {
            response = self.announce_visitor(response).await;
        }
        self.cors.apply(origin.as_ref(), is_preflight, response.headers_mut());
        response
    }

    async fn announce_visitor(&self, profile: Response) -> Response {
        let (head, body) = profile.into_parts();
        let body = axum::body::to_bytes(body, LARGEST_BODY).await.unwrap_or_default();
        let profile: serde_json::Value = serde_json::from_slice(&body).unwrap_or_default();
        if let Some(uid) = profile["uid"].as_str() {
            drop(self.services.visitors.send(uid.to_owned()));
        }
        Response::from_parts(head, body.into())
    }

    async fn invoke(&self, request: Request) -> Result<Response> {
        let (parts, body) = request.into_parts();
        let body = read_body(Request::new(body), LARGEST_BODY).await?;
        if parts.uri.path_and_query().is_some_and(|target| target.as_str().len() > LONGEST_TARGET) {
            return Err(Code::INVALID_ARGUMENT.with_http(414).because("The URL is too long."));
        }
        let route =
            self.routes.get(&parts.method).and_then(|routes| routes.at(parts.uri.path()).ok());
        let lambda = route
            .ok_or_else(|| {
                Error::not_found(format!("There is no such route for {}.", parts.method))
            })?
            .value
            .clone();
        let event =
            lambda_http::request::from_str(&self.event(&parts, &body)).map_err(Error::invalid)?;
        // A task of its own, because a Lambda goes on when its caller hangs up.
        let answer = self.services.spawn(async move { lambda.answer(event).await }).await;
        answer
            .ok()
            .flatten()
            .flatten()
            .ok_or_else(|| Error::unavailable("the invocation was cut off"))
    }

    /// The request in API Gateway's payload format 2.0.
    fn event(&self, request: &Parts, body: &[u8]) -> String {
        let text = |value: &HeaderValue| value.to_str().ok().map(str::to_owned);
        let mut headers: HashMap<&str, String> = request
            .headers
            .iter()
            .filter_map(|(name, value)| Some((name.as_str(), text(value)?)))
            .collect();
        // `lambda_http` builds a URL from these two, and trusts the gateway to have checked them.
        let host = headers
            .remove("host")
            .filter(|host| is_host(host))
            .unwrap_or_else(|| self.address.to_string());
        let is_secure = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        headers.insert("x-forwarded-proto", if is_secure { "https" } else { "http" }.to_owned());
        headers.insert("host", host.clone());
        let event = json!({
            "version": "2.0",
            "rawPath": request.uri.path(),
            "rawQueryString": request.uri.query().unwrap_or_default(),
            "headers": headers,
            "requestContext": {
                "stage": "$default",
                "domainName": host,
                "timeEpoch": 0,
                "http": {"method": request.method.as_str(), "path": request.uri.path()},
            },
            "body": BASE64_STANDARD.encode(body),
            "isBase64Encoded": true,
        });
        event.to_string()
    }
}

fn is_host(text: &str) -> bool {
    let is_plain = text.len() < 260
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte));
    is_plain && reqwest::Url::parse(&format!("http://{text}")).is_ok()
}
