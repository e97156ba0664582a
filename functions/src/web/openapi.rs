//! The OpenAPI document, gathered from the routers that the functions serve.

use axum::{http::header, response::IntoResponse};
use parlor_platform::{
    Handler,
    http::{CallableErrorBody, ErrorBody, is_callable},
};
use utoipa::{
    OpenApi,
    openapi::{
        self, ContentBuilder, Ref, RefOr, ResponseBuilder,
        path::Operation,
        security::{HttpAuthScheme, HttpBuilder, SecurityScheme},
    },
};

/// What [`document`] gives, saved, because calling it would link every handler into `web`.
/// A test keeps the two the same.
const SAVED: &str = include_str!("openapi.json");

/// The errors that any route can give. A route lists its own codes beside these.
const COMMON_ERRORS: [(&str, &str); 9] = [
    ("400", "`INVALID_ARGUMENT` or `FAILED_PRECONDITION`: the message names the cause"),
    ("401", "`UNAUTHENTICATED`: the token is missing, expired or not valid, or its player is gone"),
    ("403", "`PERMISSION_DENIED`: the token is of the wrong kind"),
    ("404", "`NOT_FOUND`: it does not exist, or is not the caller's"),
    ("409", "`ALREADY_EXISTS` or `ABORTED`"),
    ("413", "`INVALID_ARGUMENT`: the body is too large"),
    ("429", "`RESOURCE_EXHAUSTED`: safe to retry after `Retry-After`"),
    ("500", "`INTERNAL`"),
    ("503", "`UNAVAILABLE`: safe to retry after `Retry-After`"),
];

#[derive(OpenApi)]
#[openapi(
    info(title = "Parlor", description = "A server-authoritative backend for Sudoku Duo, Squares and Memory Flip."),
    components(schemas(ErrorBody, CallableErrorBody)),
    security(("bearer" = []))
)]
struct Base;

/// This document.
#[utoipa::path(get, path = "/openapi.json", tag = "Pages", security(()),
    responses((status = 200, description = "The OpenAPI document", body = Object)))]
pub async fn openapi() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], SAVED)
}

/// Describes every route and error of the HTTP API.
pub fn document() -> openapi::OpenApi {
    let mut document = Base::openapi();
    for function in crate::all() {
        if let Handler::Http(routes) = function.handler {
            document.merge(routes().into_openapi());
        }
    }
    let bearer = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).bearer_format("JWT").build();
    document
        .components
        .get_or_insert_default()
        .add_security_scheme("bearer", SecurityScheme::Http(bearer));
    for (path, item) in &mut document.paths.paths {
        let envelope = if is_callable(path) { "CallableErrorBody" } else { "ErrorBody" };
        for operation in
            [&mut item.get, &mut item.put, &mut item.post, &mut item.patch, &mut item.delete]
                .into_iter()
                .flatten()
        {
            describe_errors(operation, envelope);
        }
    }
    document
}

fn describe_errors(operation: &mut Operation, envelope: &str) {
    let responses = &mut operation.responses.responses;
    for (status, description) in COMMON_ERRORS {
        match responses.get_mut(status) {
            Some(RefOr::T(own)) => {
                own.description = format!("{}. Otherwise {description}", own.description)
            }
            _ => drop(responses.insert(
                status.to_owned(),
                ResponseBuilder::new().description(description).build().into(),
            )),
        }
    }
    for (status, response) in responses {
        if let (true, RefOr::T(response)) = (status.starts_with(['4', '5']), response) {
            let content =
                ContentBuilder::new().schema(Some(Ref::from_schema_name(envelope))).build();
            response.content.insert("application/json".to_owned(), content.into());
        }
    }
}
