//! A DynamoDB that gives scripted answers, and keeps what it was sent.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::Duration,
};

use aws_sdk_dynamodb::config::Credentials;
use aws_smithy_runtime_api::client::{
    http::{HttpConnector, HttpConnectorFuture, SharedHttpConnector, http_client_fn},
    orchestrator::{HttpRequest, HttpResponse},
};

use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use crate::{
    Clock, Context, Environment, Time, sdk_config,
    store::{Record, Table, encode},
};

pub(super) const TABLE: Table = Table("TABLE");
pub(super) const NOW: Time = Time::from_timestamp_millis(1_000_000).unwrap();

/// The operation that is expected, and the status and body that it gets.
pub(super) type Answer = (&'static str, u16, Value);

pub(super) fn found(record: &impl Record) -> Answer {
    found_at(record, NOW)
}

pub(super) fn found_at(record: &impl Record, saved_at: Time) -> Answer {
    ("GetItem", 200, json!({"Item": serde_dynamo::Item::from(encode(record, saved_at).unwrap())}))
}

pub(super) fn absent() -> Answer {
    ("GetItem", 200, json!({}))
}

pub(super) fn saved() -> Answer {
    ("PutItem", 200, json!({}))
}

pub(super) fn lost_race() -> Answer {
    ("PutItem", 400, json!({"__type": "ConditionalCheckFailedException"}))
}

pub(super) fn no_clear_answer() -> Answer {
    ("PutItem", 500, json!({"__type": "InternalServerError"}))
}

/// The SDK sends a call four times before it gives up.
pub(super) fn never_a_clear_answer() -> Vec<Answer> {
    vec![no_clear_answer(); 4]
}

#[derive(Clone, Debug)]
pub(super) struct Script {
    answers: Arc<Mutex<VecDeque<Answer>>>,
    requests: Arc<Mutex<Vec<Value>>>,
}

impl Script {
    pub(super) fn start(answers: impl IntoIterator<Item = Answer>) -> (Self, Context) {
        let answers = Arc::new(Mutex::new(answers.into_iter().collect()));
        let script = Self { answers, requests: Arc::default() };
        let connector = SharedHttpConnector::new(script.clone());
        let credentials = Credentials::new("test", "test", None, None, "test");
        let aws =
            sdk_config("us-east-1", credentials, http_client_fn(move |_, _| connector.clone()))
                .endpoint_url("http://127.0.0.1:1");
        let ctx = Context::new(Environment {
            aws: aws.build(),
            settings: [(TABLE.0.to_owned(), "table".to_owned())].into(),
            clock: Arc::new(Stopped),
            rng: StdRng::seed_from_u64(1),
            metrics: false,
        });
        (script, ctx.with_timeout(Duration::from_mins(1)))
    }

    /// The last request. Every answer must have been asked for.
    #[track_caller]
    pub(super) fn end(self) -> Value {
        assert_eq!(*self.answers.lock().unwrap(), []);
        self.requests.lock().unwrap().pop().unwrap()
    }
}

impl HttpConnector for Script {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let target = request.headers().get("x-amz-target").unwrap();
        let (operation, status, body) = self.answers.lock().unwrap().pop_front().expect(target);
        assert_eq!(target, format!("DynamoDB_20120810.{operation}"));
        let sent = serde_json::from_slice(request.body().bytes().unwrap()).unwrap();
        self.requests.lock().unwrap().push(sent);
        HttpConnectorFuture::ready(Ok(HttpResponse::new(
            status.try_into().unwrap(),
            body.to_string().into(),
        )))
    }
}

struct Stopped;

impl Clock for Stopped {
    fn now(&self) -> Time {
        NOW
    }

    fn wall(&self) -> Time {
        NOW
    }
}
