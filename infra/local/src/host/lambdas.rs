//! The template's functions, each with the handler that its binary runs.

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::{Context as _, Result};
use aws_sdk_dynamodb::config::Credentials;
use aws_types::SdkConfig;
use axum::response::Response;
use parlor_platform::{Context, Environment, Instance, sdk_config};
use serde_json::Value;
use tracing::{Instrument, error_span};

use super::{Invocation, Services};
use crate::{
    aws::{Connector, Role},
    gateway::SOCKET_PATH,
    template::{FunctionSpec, Stack},
};

/// The connector answers in process, so this address is never dialled.
const ENDPOINT: &str = "http://127.0.0.1:1";

pub struct Lambdas {
    all: Vec<Arc<Lambda>>,
    unrestricted: Context,
}

pub struct Lambda {
    pub spec: FunctionSpec,
    instance: Instance,
    base: Context,
    services: Arc<Services>,
}

impl Lambdas {
    pub fn new(stack: &Stack, services: &Arc<Services>) -> Result<Self> {
        let functions = parlor_functions::all();
        let mut all = Vec::new();
        for spec in &stack.functions {
            let function = functions.iter().find(|function| function.name == spec.binary);
            let function = function
                .with_context(|| format!("the template's {} has no handler", spec.binary))?;
            let role = Role { function: spec.binary.clone(), grants: spec.grants.clone() };
            let base = context(services, Some(role), spec.settings.clone());
            all.push(Arc::new(Lambda {
                spec: spec.clone(),
                instance: function.start(),
                base,
                services: services.clone(),
            }));
        }
        let every_setting = stack.functions.iter().flat_map(|spec| spec.settings.clone()).collect();
        Ok(Self { all, unrestricted: context(services, None, every_setting) })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Lambda>> {
        self.all.iter()
    }

    pub fn get(&self, binary: &str) -> Result<&Arc<Lambda>> {
        self.iter()
            .find(|lambda| lambda.name() == binary)
            .with_context(|| format!("the template runs no function {binary}"))
    }

    pub fn unrestricted(&self) -> Context {
        self.unrestricted.lasting(Duration::from_mins(10))
    }
}

fn context(
    services: &Arc<Services>,
    role: Option<Role>,
    mut settings: HashMap<String, String>,
) -> Context {
    for (name, local) in [("SOCKET_URL", SOCKET_PATH), ("SOCKET_CALLBACK_URL", ENDPOINT)] {
        settings.entry(name.to_owned()).and_modify(|value| *value = local.to_owned());
    }
    let aws = local_config(services, role);
    Context::new(Environment {
        aws,
        settings,
        clock: services.clock.clone(),
        rng: services.rng(),
        metrics: false,
    })
}

/// How the SDK reaches the host's services from within this process.
pub fn local_config(services: &Arc<Services>, role: Option<Role>) -> SdkConfig {
    let credentials = Credentials::new("local", "local", None, None, "local host");
    sdk_config("us-east-1", credentials, Connector::new(services, role))
        .endpoint_url(ENDPOINT)
        .build()
}

impl Lambda {
    pub fn name(&self) -> &str {
        &self.spec.binary
    }

    /// Answers a request from the HTTP API. `None` means that the invocation died.
    pub async fn answer(&self, request: lambda_http::Request) -> Option<Response> {
        self.services.meter.count(|usage| usage.requests += 1);
        self.invoke(self.instance.answer(self.base.lasting(self.spec.timeout), request)).await
    }

    /// Handles any other event.
    pub async fn handle(&self, event: Value) -> Result<Value> {
        let outcome =
            self.invoke(self.instance.handle(self.base.lasting(self.spec.timeout), event)).await;
        Ok(outcome.with_context(|| format!("{} was cut off", self.name()))??)
    }

    async fn invoke<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.services.meter.count(|usage| usage.invocations += 1);
        let work = Invocation::run(
            self.name(),
            &self.services.faults,
            work.instrument(error_span!("", function = self.name())),
        );
        tokio::time::timeout(self.spec.timeout, work).await.ok().flatten()
    }
}
