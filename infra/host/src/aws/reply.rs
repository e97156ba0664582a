use axum::http::{Response, StatusCode, header};
use serde_json::{Value, json};

/// An answer in AWS's JSON protocols, or in XML if its body is a string.
pub(super) struct Reply {
    pub status: u16,
    pub body: Value,
}

impl Reply {
    pub(super) fn ok(body: Value) -> Self {
        Self { status: 200, body }
    }

    pub(super) fn xml(document: String) -> Self {
        Self::ok(document.into())
    }

    pub(super) fn error(status: u16, code: &str, message: &str) -> Self {
        Self { status, body: json!({"__type": code, "message": message}) }
    }

    pub(super) fn not_served(what: &str) -> Self {
        let message = format!("The local host does not serve {what}");
        Self::error(400, "UnknownOperationException", &message)
    }

    pub(super) fn server_error(message: &str) -> Self {
        Self::error(500, "InternalServerError", message)
    }

    pub(super) fn into_http(self) -> Response<Vec<u8>> {
        let (content_type, body) = match self.body {
            Value::String(document) => ("text/xml", document.into_bytes()),
            body => ("application/x-amz-json-1.0", serde_json::to_vec(&body).unwrap_or_default()),
        };
        let mut response = Response::new(body);
        *response.status_mut() =
            StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        response
            .headers_mut()
            .insert(header::CONTENT_TYPE, header::HeaderValue::from_static(content_type));
        response
    }
}
