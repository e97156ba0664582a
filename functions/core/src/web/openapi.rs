//! Serving the OpenAPI document.

use std::sync::{Arc, LazyLock};

use axum::{body::Bytes, extract::State, http::header, response::IntoResponse};

use crate::{area::Areas, openapi::document};

/// The document's JSON, made at the first request for it.
pub(super) type Served = Arc<LazyLock<Bytes>>;

/// The OpenAPI document of an app with the areas of `A`: the saved one, if the list has one.
pub(super) fn document_json<A: Areas>() -> Bytes {
    match A::OPENAPI {
        Some(saved) => saved.into(),
        None => document::<A>().to_pretty_json().expect("a document is JSON").into(),
    }
}

/// This document.
#[utoipa::path(get, path = "/openapi.json", tag = "Pages", security(()),
    responses((status = 200, description = "The OpenAPI document", body = Object)))]
pub(super) async fn openapi(State(json): State<Served>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], Bytes::clone(&json))
}
