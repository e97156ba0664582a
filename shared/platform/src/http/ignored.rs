//! Tells an operator which fields of their request were not read. A misspelt field would otherwise
//! be lost behind a 200.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::{body::to_bytes, extract::Request, http::header, middleware::Next, response::Response};
use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::{Error, Result};

/// How the path of every operator's route begins.
pub const OPERATOR_ROUTES: &str = "/api/admin/";
const MOST_LISTED: usize = 100;
const LONGEST_NAME: usize = 100;

/// What the answer to an operator's write gains, if its body had fields that were not read.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct IgnoredFields {
    #[serde(flatten)]
    #[schema(ignore)]
    answer: Map<String, Value>,
    /// Up to 100 of them, such as `onlineStats.streak`.
    #[schema(required = false)]
    ignored_fields: Vec<String>,
}

/// The fields of one request's body that its route had no use for.
#[derive(Clone, Default)]
pub(super) struct Unread(Arc<Mutex<Vec<String>>>);

impl Unread {
    pub(super) fn add(&self, name: &str) {
        let mut names = self.names();
        if names.len() < MOST_LISTED {
            names.push(name.chars().take(LONGEST_NAME).collect());
        }
    }

    fn names(&self) -> MutexGuard<'_, Vec<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Adds `ignoredFields` to the answer of an operator's route, if there are any.
pub(super) async fn list_in_answer(mut request: Request, next: Next) -> Result<Response> {
    let ignored = Unread::default();
    if request.uri().path().starts_with(OPERATOR_ROUTES) {
        request.extensions_mut().insert(ignored.clone());
    }
    let response = next.run(request).await;
    let ignored_fields = std::mem::take(&mut *ignored.names());
    if ignored_fields.is_empty() || !response.status().is_success() {
        return Ok(response);
    }
    let (mut head, body) = response.into_parts();
    let body = to_bytes(body, usize::MAX).await.map_err(Error::internal)?;
    let Ok(answer) = serde_json::from_slice(&body) else {
        return Ok(Response::from_parts(head, body.into()));
    };
    let body =
        serde_json::to_vec(&IgnoredFields { answer, ignored_fields }).map_err(Error::internal)?;
    head.headers.remove(header::CONTENT_LENGTH);
    Ok(Response::from_parts(head, body.into()))
}
