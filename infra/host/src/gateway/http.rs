//! The HTTP API: finds the template's route, and invokes its function with a gateway event.

use std::{collections::HashMap, net::SocketAddr, sync::Arc};

use axum::{
    Json,
    extract::{ConnectInfo, Request},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use lambda_http::{Body, aws_lambda_events::apigw::ApiGatewayV2httpResponse};
use parlor_platform::{
    Code, Error, Result,
    http::{is_callable, read_body, single_slash},
};
use serde_json::{Value, json};

use super::routes::{Matched, Routes};
use crate::{services::Services, template::Cors};

/// Lambda's limit on an event.
const LARGEST_BODY: usize = 6 << 20;
/// API Gateway's limit on the request line.
const LONGEST_TARGET: usize = 10_240;

pub(super) struct HttpApi {
    pub services: Arc<Services>,
    pub routes: Routes,
    pub cors: Cors,
    pub address: SocketAddr,
}

impl HttpApi {
    pub(super) async fn serve(&self, request: Request) -> Response {
        let origin = request.headers().get(header::ORIGIN).cloned();
        let is_preflight = request.method() == Method::OPTIONS;
        let path = single_slash(deployed_path(request.uri().path())).to_owned();
        if let Some(token) = bearer_token(request.headers()) {
            self.services.interceptor.show(request.method().as_str(), &path, token).await;
        }
        let mut response = match is_preflight {
            true => StatusCode::NO_CONTENT.into_response(),
            false => self.invoke(request).await.unwrap_or_else(|error| error.response_at(&path)),
        };
        self.cors.apply(origin.as_ref(), is_preflight, response.headers_mut());
        response
    }

    async fn invoke(&self, request: Request) -> Result<Response> {
        let (parts, body) = request.into_parts();
        let body = read_body(Request::new(body), LARGEST_BODY).await?;
        if parts.uri.path_and_query().is_some_and(|target| target.as_str().len() > LONGEST_TARGET) {
            return Err(Code::INVALID_ARGUMENT.with_http(414).because("The URL is too long."));
        }
        let matched = self.routes.find(&parts.method, deployed_path(parts.uri.path()))?;
        let (event, lambda) = (self.event(&parts, &matched, &body), matched.route.lambda.clone());
        self.services.meter.count(|usage| usage.requests += 1);
        // A task of its own, because a Lambda goes on when its caller hangs up.
        let answer = self.services.spawn(async move { lambda.handle_now(event).await }).await;
        let answer = match answer.ok().flatten() {
            Some(None) => return Ok(throttled()),
            answer => answer.flatten().and_then(Result::ok),
        };
        response(answer.ok_or_else(|| Error::unavailable("the invocation was cut off"))?)
            .map_err(|error| Error::internal(format!("the answer cannot be read: {error:#}")))
    }

    /// The request in API Gateway's payload format 2.0.
    fn event(&self, request: &Parts, matched: &Matched, body: &[u8]) -> Value {
        let text = |value: &HeaderValue| value.to_str().ok().map(str::to_owned);
        let mut headers: HashMap<&str, String> = request
            .headers
            .iter()
            .filter_map(|(name, value)| Some((name.as_str(), text(value)?)))
            .collect();
        // A function builds its own address from these two, and trusts the gateway to have checked them.
        let host = headers
            .remove("host")
            .filter(|host| is_host(host))
            .unwrap_or_else(|| self.address.to_string());
        let is_secure = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        headers.insert("x-forwarded-proto", if is_secure { "https" } else { "http" }.to_owned());
        headers.insert("host", host.clone());
        let peer = request.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
        json!({
            "version": "2.0",
            "routeKey": matched.route.key,
            "rawPath": matched.path,
            "pathParameters": matched.parameters,
            "rawQueryString": request.uri.query().unwrap_or_default(),
            "headers": headers,
            "requestContext": {
                "routeKey": matched.route.key,
                "stage": "$default",
                "domainName": host,
                "timeEpoch": 0,
                "http": {"method": request.method.as_str(), "path": matched.path, "sourceIp": peer},
            },
            "body": BASE64_STANDARD.encode(body),
            "isBase64Encoded": true,
        })
    }
}

/// API Gateway's own answer when Lambda has no room. It is in neither of Parlor's envelopes.
fn throttled() -> Response {
    let body = Json(json!({"message": "Service Unavailable"}));
    (StatusCode::SERVICE_UNAVAILABLE, body).into_response()
}

/// `/NAME` for `/PROJECT/REGION/NAME`, where Firebase's SDKs post after `connectFunctionsEmulator`.
fn deployed_path(path: &str) -> &str {
    let Some((start, name)) = path.rfind('/').map(|last| path.split_at(last)) else { return path };
    let is_region = |word: &str| word.contains('-') && word.ends_with(|c: char| c.is_ascii_digit());
    match start.split('/').collect::<Vec<_>>()[..] {
        ["", _project, region] if is_region(region) && is_callable(name) => name,
        _ => path,
    }
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")
}

/// What a function's answer in that format stands for.
fn response(answer: Value) -> anyhow::Result<Response> {
    let answer: ApiGatewayV2httpResponse = serde_json::from_value(answer)?;
    let mut response = Response::new(match answer.body {
        Some(Body::Text(text)) if answer.is_base64_encoded => BASE64_STANDARD.decode(text)?.into(),
        Some(Body::Text(text)) => text.into(),
        _ => ().into(),
    });
    *response.status_mut() = u16::try_from(answer.status_code)?.try_into()?;
    *response.headers_mut() = answer.headers;
    for cookie in answer.cookies {
        response.headers_mut().append(header::SET_COOKIE, cookie.try_into()?);
    }
    Ok(response)
}

fn is_host(text: &str) -> bool {
    let is_plain = text.len() < 260
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte));
    is_plain && reqwest::Url::parse(&format!("http://{text}")).is_ok()
}
