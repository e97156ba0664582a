//! What HTTP handlers are made of: extractors, the two envelopes, and the wrapper around a router.

mod envelope;
mod extract;

use std::{panic::AssertUnwindSafe, time::Duration};

use axum::{
    Router,
    body::to_bytes,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
pub use envelope::{Callable, CallableErrorBody, ErrorBody, is_callable};
pub use extract::{BODY_LIMIT, Body, Data, Params, bearer_token, read_body};
use futures::FutureExt;
use tower::ServiceExt;

use crate::{Code, Context, Error, context::Request};

/// Routes together with their OpenAPI description, so that the two cannot drift apart.
pub type Routes = utoipa_axum::router::OpenApiRouter;

/// Kept back so that a handler that runs out of time answers 503 before Lambda cuts it off.
const TIME_TO_ANSWER: Duration = Duration::from_millis(300);

pub(crate) async fn answer(
    router: Router,
    ctx: Context,
    mut request: lambda_http::Request,
) -> Response {
    let path = request.uri().path().to_owned();
    let origin = match (request.uri().scheme_str(), request.uri().authority()) {
        (Some(scheme), Some(authority)) => format!("{scheme}://{authority}"),
        _ => String::new(),
    };
    let socket_id =
        request.headers().get("x-socket-id").and_then(|id| id.to_str().ok()).map(str::to_owned);
    let time = ctx.time_left().saturating_sub(TIME_TO_ANSWER);
    request.extensions_mut().insert(ctx.serving(Request { origin, socket_id }));
    let response =
        match tokio::time::timeout(time, AssertUnwindSafe(router.oneshot(request)).catch_unwind())
            .await
        {
            Ok(Ok(Ok(response))) => response,
            Ok(Err(_)) => Error::internal("the handler panicked").into_response(),
            Err(_) => Error::unavailable("the handler ran out of time").into_response(),
        };
    let mut response = match failure(response).await {
        Ok(response) => response,
        Err(error) => {
            log_failure(&error);
            error.response_at(&path)
        }
    };
    let headers = response.headers_mut();
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// Recovers the error behind a response, also when axum refused the request in words of its own.
async fn failure(mut response: Response) -> Result<Response, Error> {
    if let Some(error) = response.extensions_mut().remove::<Error>() {
        return Err(error);
    }
    match response.status() {
        StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED => {
            Err(Error::not_found("There is no such route."))
        }
        status if status.is_client_error() || status.is_server_error() => {
            let words = to_bytes(response.into_body(), BODY_LIMIT).await.unwrap_or_default();
            let words = String::from_utf8_lossy(&words);
            Err(if status.is_client_error() {
                Error::invalid(words)
            } else {
                Error::internal(words)
            })
        }
        _ => Ok(response),
    }
}

/// Refusals are the caller's business, and are not logged.
pub(crate) fn log_failure(error: &Error) {
    if error.code() == Code::INTERNAL {
        tracing::error!(%error, "a request failed");
    } else if error.code() == Code::UNAVAILABLE {
        tracing::warn!(%error, "a request could not finish");
    }
}
