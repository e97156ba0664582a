//! Rotating the signing key, against a stand-in for Secrets Manager.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use aws_sdk_dynamodb::config::Credentials;
use aws_smithy_runtime_api::client::{
    http::{HttpConnector, HttpConnectorFuture, SharedHttpConnector, http_client_fn},
    orchestrator::{HttpRequest, HttpResponse},
};
use chrono::TimeDelta;
use parlor_platform::{Clock, Code, Context, Environment, Time, sdk_config, tokens::Audience};
use rand::SeedableRng;
use serde_json::{Value, json};

use crate::app::START;

/// A secret's versions, oldest first, and the time.
#[derive(Clone, Debug, Default)]
struct World {
    versions: Arc<Mutex<Vec<String>>>,
    seconds: Arc<AtomicI64>,
}

impl World {
    fn rotate(&self) {
        let mut versions = self.versions.lock().unwrap();
        let version = format!("{:064}", versions.len());
        versions.push(version);
    }

    fn wait(&self, seconds: i64) {
        self.seconds.fetch_add(seconds, Ordering::Relaxed);
    }

    /// A function instance that has just started.
    fn instance(&self) -> Context {
        self.instance_with(&[("SIGNING_SECRET", "the secret")])
    }

    fn instance_with(&self, settings: &[(&str, &str)]) -> Context {
        let connector = SharedHttpConnector::new(self.clone());
        let http = http_client_fn(move |_, _| connector.clone());
        let credentials = Credentials::new("test", "test", None, None, "test");
        let environment = Environment {
            aws: sdk_config("us-east-1", credentials, http)
                .endpoint_url("http://127.0.0.1:1")
                .build(),
            settings: settings
                .iter()
                .map(|&(name, value)| (name.into(), value.into()))
                .collect::<HashMap<_, _>>(),
            clock: Arc::new(self.clone()),
            rng: SeedableRng::seed_from_u64(1),
            metrics: false,
        };
        Context::new(environment).with_timeout(Duration::from_mins(1))
    }
}

impl HttpConnector for World {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let request: Value = serde_json::from_slice(request.body().bytes().unwrap()).unwrap();
        let age = ["AWSCURRENT", "AWSPREVIOUS"]
            .iter()
            .position(|stage| request["VersionStage"] == *stage);
        let (status, body) = match self.versions.lock().unwrap().iter().rev().nth(age.unwrap()) {
            Some(secret) => (200, json!({"SecretString": secret})),
            None => (400, json!({"__type": "ResourceNotFoundException"})),
        };
        HttpConnectorFuture::ready(Ok(HttpResponse::new(
            status.try_into().unwrap(),
            body.to_string().into(),
        )))
    }
}

impl Clock for World {
    fn now(&self) -> Time {
        self.wall()
    }

    fn wall(&self) -> Time {
        START.parse::<Time>().unwrap() + TimeDelta::seconds(self.seconds.load(Ordering::Relaxed))
    }
}

async fn sign(instance: &Context) -> String {
    instance.sign_token("ann", Audience::Player, TimeDelta::hours(1)).await.unwrap().0
}

async fn accepts(instance: &Context, token: &str) -> bool {
    match instance.verify_token(token).await {
        Ok(claims) => claims.sub == "ann",
        Err(error) if error.code() == Code::UNAUTHENTICATED => false,
        Err(error) => panic!("{error}"),
    }
}

#[tokio::test]
async fn a_token_outlives_one_rotation_and_not_two() {
    let world = World::default();
    world.rotate();
    let token = sign(&world.instance()).await;

    world.rotate();
    assert!(accepts(&world.instance(), &token).await);

    world.rotate();
    assert!(!accepts(&world.instance(), &token).await);
}

#[tokio::test]
async fn a_warm_instance_takes_the_new_key_at_once_and_drops_a_retired_one_in_five_minutes() {
    let world = World::default();
    world.rotate();
    let warm = world.instance();
    let first = sign(&warm).await;

    world.rotate();
    world.wait(1);
    assert!(accepts(&warm, &sign(&world.instance()).await).await);
    assert!(accepts(&warm, &first).await);

    world.rotate();
    world.wait(5 * 60);
    assert!(!accepts(&warm, &first).await);
}

#[tokio::test]
async fn without_its_secret_a_function_signs_nothing() {
    let world = World::default();
    let life = TimeDelta::hours(1);

    for instance in [world.instance(), world.instance_with(&[])] {
        let error = instance.sign_token("ann", Audience::Player, life).await.unwrap_err();
        assert_eq!(error.code(), Code::INTERNAL);
    }
}
