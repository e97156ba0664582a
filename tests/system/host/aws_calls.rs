//! What is sent to the services that Parlor calls without their SDKs, and how their answers are read.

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
use parlor_platform::{
    Code, Context, Environment, SystemClock, bus::Entry, push::Delivery, sdk_config,
};
use rand::SeedableRng;
use serde_json::{Value, json};

/// Gives its answers in order, and keeps what it was sent. Nothing reaches a network.
#[derive(Clone, Debug)]
struct Aws {
    answers: Arc<Mutex<VecDeque<(u16, Value)>>>,
    sent: Arc<Mutex<Vec<HttpRequest>>>,
}

impl Aws {
    fn answering<const N: usize>(answers: [(u16, Value); N]) -> Self {
        Self { answers: Arc::new(Mutex::new(answers.into())), sent: Arc::default() }
    }

    fn function(&self) -> Context {
        self.function_in("eu-west-1", Some("http://127.0.0.1:1"))
    }

    fn function_in(&self, region: &str, endpoint: Option<&str>) -> Context {
        let connector = SharedHttpConnector::new(self.clone());
        let http = http_client_fn(move |_, _| connector.clone());
        let credentials = Credentials::new("key", "secret", Some("session".into()), None, "test");
        let mut aws = sdk_config(region, credentials, http);
        aws.set_endpoint_url(endpoint.map(str::to_owned));
        let settings = [("EVENT_BUS", "bus"), ("SOCKET_CALLBACK_URL", "http://127.0.0.1:2/live")];
        let environment = Environment {
            aws: aws.build(),
            settings: settings.map(|(name, value)| (name.into(), value.into())).into(),
            clock: Arc::new(SystemClock),
            rng: SeedableRng::seed_from_u64(1),
            metrics: false,
        };
        Context::new(environment).with_timeout(Duration::from_mins(1))
    }

    fn sent<const N: usize>(&self) -> [HttpRequest; N] {
        std::mem::take(&mut *self.sent.lock().unwrap()).try_into().unwrap()
    }
}

impl HttpConnector for Aws {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        self.sent.lock().unwrap().push(request);
        let (status, body) = self.answers.lock().unwrap().pop_front().unwrap();
        let reply = HttpResponse::new(status.try_into().unwrap(), body.to_string().into());
        HttpConnectorFuture::ready(Ok(reply))
    }
}

fn header<'a>(request: &'a HttpRequest, name: &str) -> &'a str {
    request.headers().get(name).unwrap()
}

fn body(request: &HttpRequest) -> Value {
    serde_json::from_slice(request.body().bytes().unwrap()).unwrap()
}

fn secret() -> (u16, Value) {
    (200, json!({"SecretString": "text"}))
}

#[tokio::test]
async fn a_secret_is_asked_for_again_after_a_throttle_and_a_server_error() {
    let throttle = json!({"__type": "com.amazon.coral.availability#ThrottlingException"});
    let aws = Aws::answering([(400, throttle), (503, json!({})), secret()]);

    assert_eq!(aws.function().secret("id").await.unwrap(), "text");

    let [_, _, request] = aws.sent();
    assert_eq!((request.method(), request.uri()), ("POST", "http://127.0.0.1:1/"));
    assert_eq!(header(&request, "x-amz-target"), "secretsmanager.GetSecretValue");
    assert_eq!(header(&request, "content-type"), "application/x-amz-json-1.1");
    assert_eq!(header(&request, "x-amz-security-token"), "session");
    assert!(header(&request, "authorization").contains("/eu-west-1/secretsmanager/aws4_request"));
    assert_eq!(body(&request), json!({"SecretId": "id", "VersionStage": "AWSCURRENT"}));
}

#[tokio::test]
async fn an_outage_is_tried_four_times_and_a_refusal_once() {
    let failing = Aws::answering([500; 4].map(|status| (status, json!({}))));
    let refusing = Aws::answering([(400, json!({"__type": "AccessDeniedException"}))]);

    assert_eq!(failing.function().secret("id").await.unwrap_err().code(), Code::UNAVAILABLE);
    assert_eq!(refusing.function().secret("id").await.unwrap_err().code(), Code::INTERNAL);

    failing.sent::<4>();
    refusing.sent::<1>();
}

#[tokio::test]
async fn each_partition_has_its_own_hosts() {
    for (region, domain) in [
        ("us-gov-west-1", "amazonaws.com"),
        ("cn-north-1", "amazonaws.com.cn"),
        ("eusc-de-east-1", "amazonaws.eu"),
        ("us-isob-east-1", "sc2s.sgov.gov"),
    ] {
        let aws = Aws::answering([secret()]);
        aws.function_in(region, None).secret("id").await.unwrap();

        let [request] = aws.sent();
        assert_eq!(request.uri(), format!("https://secretsmanager.{region}.{domain}/"));
    }
}

#[tokio::test]
async fn only_the_entry_that_the_bus_refused_is_sent_again() {
    let results = json!([{"EventId": "1"}, {"ErrorCode": "InternalFailure"}]);
    let aws = Aws::answering([
        (200, json!({"FailedEntryCount": 1, "Entries": results})),
        (200, json!({"FailedEntryCount": 0, "Entries": [{"EventId": "2"}]})),
    ]);
    let entry = |name: &str| Entry { detail_type: name.into(), detail: "{}".into() };

    aws.function().publish(vec![entry("first"), entry("second")]).await.unwrap();

    let [_, again] = aws.sent();
    let second =
        json!({"EventBusName": "bus", "Source": "parlor", "DetailType": "second", "Detail": "{}"});
    assert_eq!(body(&again), json!({"Entries": [second]}));
    assert_eq!(header(&again, "x-amz-target"), "AWSEvents.PutEvents");
    assert!(header(&again, "authorization").contains("/events/aws4_request"));
}

#[tokio::test]
async fn a_push_goes_once_to_the_stage_with_its_id_encoded() {
    for (status, delivery) in [(200, Delivery::Sent), (410, Delivery::Gone), (500, Delivery::Lost)]
    {
        let aws = Aws::answering([(status, json!({}))]);

        assert_eq!(aws.function().post_to_socket("L0/c+x=", "[1]").await, delivery);

        let [request] = aws.sent();
        assert_eq!(request.uri(), "http://127.0.0.1:2/live/@connections/L0%2Fc%2Bx%3D");
        assert!(header(&request, "authorization").contains("/execute-api/aws4_request"));
        assert_eq!(body(&request), json!([1]));
    }
}
