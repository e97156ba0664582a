//! The two ways in: the SDK's connector in this process, and a port for other processes.

use std::{fmt, sync::Arc};

use aws_smithy_runtime_api::client::{
    http::{
        HttpConnector, HttpConnectorFuture, SharedHttpClient, SharedHttpConnector, http_client_fn,
    },
    orchestrator::{HttpRequest, HttpResponse},
    result::ConnectorError,
};
use aws_smithy_types::body::SdkBody;
use axum::{
    Router,
    body::{Body, Bytes},
    extract::DefaultBodyLimit,
    http::{HeaderMap, Method, Uri},
};

use super::caller::{Caller, Role};
use crate::services::Services;

const TARGET: &str = "x-amz-target";
const LARGEST_CALL: usize = 16 << 20;

/// Answers the SDK's requests without a network.
pub(crate) fn http_client(services: &Arc<Services>, role: Option<Role>) -> SharedHttpClient {
    let caller = Caller { services: services.clone(), role: role.map(Arc::new) };
    let connector = SharedHttpConnector::new(Connector(caller));
    http_client_fn(move |_, _| connector.clone())
}

struct Connector(Caller);

impl fmt::Debug for Connector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Connector")
    }
}

impl HttpConnector for Connector {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let aws = self.0.clone();
        HttpConnectorFuture::new(async move {
            let body = Bytes::copy_from_slice(request.body().bytes().unwrap_or_default());
            let target = request.headers().get(TARGET).unwrap_or_default();
            let reply = aws.call(request.method(), target, request.uri(), body).await;
            HttpResponse::try_from(reply.into_http().map(SdkBody::from))
                .map_err(|error| ConnectorError::other(error.into(), None))
        })
    }
}

/// Serves the same services over HTTP. It checks no signature, and hands out the secrets.
pub(crate) fn router(services: &Arc<Services>) -> Router {
    let aws = Caller { services: services.clone(), role: None };
    let serve = async move |method: Method, headers: HeaderMap, uri: Uri, body: Bytes| {
        let target =
            headers.get(TARGET).and_then(|target| target.to_str().ok()).unwrap_or_default();
        aws.call(method.as_str(), target, &uri.to_string(), body).await.into_http().map(Body::from)
    };
    Router::new().fallback(serve).layer(DefaultBodyLimit::max(LARGEST_CALL))
}
