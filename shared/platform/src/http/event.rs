//! The HTTP API's event and response, in payload format 2.0.
//!
//! `lambda_http` can read the event too, but it parses the decoded path as a URL, and panics on a
//! host, query or body that it cannot use.

use aws_lambda_events::apigw::{
    ApiGatewayV2httpRequest, ApiGatewayV2httpRequestContext, ApiGatewayV2httpResponse,
};
use axum::{
    http::{Uri, header},
    response::Response,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use lambda_http::{Body, IntoResponse, Request, RequestExt};
use percent_encoding::utf8_percent_encode;
use serde_json::Value;

use super::path::{NOT_IN_A_URI, single_slash};
use crate::{Error, Result};

/// The request that an event stands for, and what the gateway says of it. Its path is left to
/// [`super::path::restore`].
pub(super) fn request(event: Value) -> Result<(Request, ApiGatewayV2httpRequestContext)> {
    let unreadable = |part: &str| Error::invalid(format!("The request's {part} cannot be read."));
    // The parser's own words would quote the header at fault, which may be a token.
    let event: ApiGatewayV2httpRequest =
        serde_json::from_value(event).map_err(|_| unreadable("method, headers or form"))?;
    let mut context = event.request_context;
    context.route_key = event.route_key.or(context.route_key);

    let query = event.raw_query_string.unwrap_or_default();
    let mut uri = Uri::builder().path_and_query(match query.as_str() {
        "" => "/".to_owned(),
        query => format!("/?{}", utf8_percent_encode(query, NOT_IN_A_URI)),
    });
    let text = |name| event.headers.get(name).and_then(|value| value.to_str().ok());
    if let Some(host) = text("host").or(context.domain_name.as_deref()) {
        let is_plain = text("x-forwarded-proto") == Some("http");
        uri = uri.scheme(if is_plain { "http" } else { "https" }).authority(host);
    }

    let mut request = Request::new(match event.body {
        None => Body::Empty,
        Some(body) if event.is_base64_encoded => {
            BASE64_STANDARD.decode(body).map_err(|_| unreadable("body"))?.into()
        }
        Some(body) => body.into(),
    });
    *request.uri_mut() = uri.build().map_err(|_| unreadable("host or query"))?;
    *request.method_mut() = context.http.method.clone();
    *request.headers_mut() = event.headers;
    if let Some(cookies) = event.cookies {
        let cookies = cookies.join("; ").try_into().map_err(|_| unreadable("cookies"))?;
        request.headers_mut().insert(header::COOKIE, cookies);
    }
    let request = request
        .with_raw_http_path(single_slash(&event.raw_path.unwrap_or_default()))
        .with_path_parameters(event.path_parameters);
    Ok((request, context))
}

pub(super) async fn response(response: Response) -> Result<Value> {
    let (mut head, body) = IntoResponse::into_response(response).await.into_parts();
    let mut response = ApiGatewayV2httpResponse::default();
    response.status_code = head.status.as_u16().into();
    let cookies = head.headers.get_all(header::SET_COOKIE).iter();
    response.cookies = cookies.filter_map(|it| it.to_str().ok()).map(str::to_owned).collect();
    head.headers.remove(header::SET_COOKIE);
    response.headers = head.headers;
    response.is_base64_encoded = matches!(body, Body::Binary(_));
    response.body = Some(body);
    serde_json::to_value(response).map_err(Error::internal)
}
