//! Learning the account's concurrency, from a stand-in for Lambda.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use aws_sdk_dynamodb::config::Credentials;
use aws_smithy_runtime_api::client::{
    http::{HttpConnector, HttpConnectorFuture, SharedHttpConnector, http_client_fn},
    orchestrator::{HttpRequest, HttpResponse},
};
use chrono::TimeDelta;
use parlor_platform::{Clock, Context, Environment, Time, sdk_config};
use rand::SeedableRng;
use serde_json::json;

#[derive(Clone, Debug, Default)]
struct Lambda(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    status: u16,
    quota: u32,
    now: Time,
    asked: Vec<HttpRequest>,
}

impl Lambda {
    /// Five minutes on, it answers this.
    fn later(&self, status: u16, quota: u32) {
        let mut state = self.0.lock().unwrap();
        state.status = status;
        state.quota = quota;
        state.now += TimeDelta::minutes(5);
    }

    /// A function instance that has just started.
    fn instance(&self) -> Context {
        let connector = SharedHttpConnector::new(self.clone());
        let http = http_client_fn(move |_, _| connector.clone());
        let credentials = Credentials::new("key", "secret", Some("session".into()), None, "test");
        let environment = Environment {
            aws: sdk_config("eu-west-1", credentials, http)
                .endpoint_url("http://127.0.0.1:1")
                .build(),
            settings: HashMap::new(),
            clock: Arc::new(self.clone()),
            rng: SeedableRng::seed_from_u64(1),
            metrics: false,
        };
        Context::new(environment).with_timeout(Duration::from_mins(1))
    }
}

impl HttpConnector for Lambda {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let mut state = self.0.lock().unwrap();
        state.asked.push(request);
        let limit =
            json!({"ConcurrentExecutions": 5000, "UnreservedConcurrentExecutions": state.quota});
        let body = json!({"AccountLimit": limit}).to_string();
        HttpConnectorFuture::ready(Ok(HttpResponse::new(
            state.status.try_into().unwrap(),
            body.into(),
        )))
    }
}

impl Clock for Lambda {
    fn now(&self) -> Time {
        self.0.lock().unwrap().now
    }

    fn wall(&self) -> Time {
        self.now()
    }
}

#[tokio::test]
async fn an_instance_asks_once_in_five_minutes_and_so_learns_of_a_raised_quota() {
    let lambda = Lambda::default();
    let instance = lambda.instance();

    for quota in [10, 1000] {
        lambda.later(200, quota);
        assert_eq!(instance.concurrency_quota().await, Some(quota));
        assert_eq!(instance.concurrency_quota().await, Some(quota));
    }

    let asked = &lambda.0.lock().unwrap().asked;
    let [request, _] = &asked[..] else { panic!("asked {} times", asked.len()) };
    let header = |name| request.headers().get(name).unwrap();
    assert_eq!(request.uri(), "http://127.0.0.1:1/2016-08-19/account-settings");
    assert!(header("authorization").contains("/eu-west-1/lambda/aws4_request"));
    assert_eq!(header("x-amz-security-token"), "session");
}

#[tokio::test]
async fn a_throttle_keeps_the_last_quota_and_a_refusal_means_a_new_account() {
    let lambda = Lambda::default();
    let warm = lambda.instance();
    lambda.later(200, 1000);
    warm.concurrency_quota().await;

    lambda.later(429, 0);
    assert_eq!(warm.concurrency_quota().await, Some(1000));
    assert_eq!(lambda.instance().concurrency_quota().await, None);

    lambda.later(403, 0);
    assert_eq!(warm.concurrency_quota().await, Some(10));
}
