use anyhow::{Result, ensure};
use reqwest::{RequestBuilder, header::HeaderMap};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// What the API answered.
#[derive(Clone, Debug)]
pub struct Reply {
    /// The HTTP status, or 0 if no answer came.
    pub status: u16,
    pub headers: HeaderMap,
    /// The body. One that is not JSON is a string.
    pub body: Value,
    path: String,
}

impl Reply {
    pub(super) async fn to(request: RequestBuilder) -> Self {
        let answer = async {
            let response = request.send().await?;
            let status = response.status().as_u16();
            let headers = response.headers().clone();
            let path = response.url().path().to_owned();
            let bytes = response.bytes().await?;
            let body = serde_json::from_slice(&bytes)
                .unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
            anyhow::Ok(Self { status, headers, body, path })
        };
        let no_answer = |error| Self {
            status: 0,
            headers: HeaderMap::new(),
            body: format!("{error:#}").into(),
            path: String::new(),
        };
        answer.await.unwrap_or_else(no_answer)
    }

    /// Whether the request may or may not have taken effect. Most are then safe to send again, and
    /// docs/api.md lists those that are not.
    pub fn is_retryable(&self) -> bool {
        matches!(self.status, 0 | 502..=504)
    }

    /// The error's code, from either envelope.
    pub fn code(&self) -> Option<&str> {
        self.body["error"].as_str().or(self.body["error"]["details"]["code"].as_str())
    }

    /// The error's message, from either envelope.
    pub fn message(&self) -> &str {
        self.body["message"]
            .as_str()
            .or(self.body["error"]["message"].as_str())
            .or(self.body.as_str())
            .unwrap_or_default()
    }

    /// The body of a success, out of its envelope if a callable sent it.
    pub fn result(mut self) -> Result<Value> {
        ensure!(self.status != 0, "there was no answer: {}", self.message());
        ensure!(
            self.status == 200,
            "{} answered {} {}: {}",
            self.path,
            self.status,
            self.code().unwrap_or_default(),
            self.message()
        );
        let is_callable = self
            .body
            .as_object()
            .is_some_and(|body| body.len() == 1 && body.contains_key("result"));
        Ok(if is_callable && !self.path.contains("/api/") {
            self.body["result"].take()
        } else {
            self.body
        })
    }

    /// Like [`Reply::result`], as a `T`.
    pub fn read<T: DeserializeOwned>(self) -> Result<T> {
        Ok(serde_json::from_value(self.result()?)?)
    }

    /// Like [`Reply::result`], for a test that expects success.
    #[track_caller]
    pub fn ok(self) -> Value {
        match self.result() {
            Ok(value) => value,
            Err(error) => panic!("{error}"),
        }
    }

    /// For a test that expects this refusal. Returns its message.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> String {
        assert_eq!(
            (self.status, self.code()),
            (status, Some(code)),
            "{} answered {}",
            self.path,
            self.body
        );
        self.message().to_owned()
    }
}
