//! Serving the OpenAPI document.

use axum::{http::header, response::IntoResponse};

/// What [`document`](crate::openapi::document) gives, saved, because calling it would link every handler into `web`.
/// A test keeps the two the same.
const SAVED: &str = include_str!("openapi.json");

/// This document.
#[utoipa::path(get, path = "/openapi.json", tag = "Pages", security(()),
    responses((status = 200, description = "The OpenAPI document", body = Object)))]
pub async fn openapi() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], SAVED)
}
