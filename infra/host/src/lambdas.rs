//! The template's functions, each with the handler that its binary runs.

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::{Context as _, Result};
use aws_sdk_dynamodb::config::Credentials;
use aws_types::SdkConfig;
use parlor_core::App;
use parlor_platform::{Context, Environment, Instance, sdk_config, store::Kind};
use serde_json::Value;
use tracing::{Instrument, error_span};

use crate::{
    aws::{Role, http_client},
    services::{Invocation, SOCKET_PATH, Services},
    template::{FunctionSpec, Stack},
};

/// The connector answers in process, so this address is never dialled.
const ENDPOINT: &str = "http://127.0.0.1:1";
/// Lambda's first pause before it tries a throttled event again. Its later ones are longer.
const PAUSE_AFTER_THROTTLE: Duration = Duration::from_secs(1);

pub(crate) struct Lambdas {
    all: Vec<Arc<Lambda>>,
    unrestricted: Context,
}

pub(crate) struct Lambda {
    pub spec: FunctionSpec,
    instance: Instance,
    base: Context,
    services: Arc<Services>,
}

impl Lambdas {
    pub(crate) fn new(app: &App, stack: &Stack, services: &Arc<Services>) -> Result<Self> {
        let every_setting: HashMap<_, _> =
            stack.functions.iter().flat_map(|spec| spec.settings.clone()).collect();
        let in_its_table =
            |kind: &Kind| Some((every_setting.get(kind.table.0)?.clone(), kind.name));
        let kinds: Arc<[_]> = app.kinds().filter_map(in_its_table).collect();
        let mut all = Vec::new();
        for spec in stack.functions.clone() {
            let function = (app.functions().find(|function| function.name == spec.binary))
                .with_context(|| format!("the template's {} has no handler", spec.binary))?;
            let grants = spec.grants.clone();
            let role = Role { function: spec.binary.clone(), grants, kinds: kinds.clone() };
            let base = context(services, Some(role), spec.settings.clone());
            all.push(Arc::new(Lambda {
                spec,
                instance: function.start(),
                base,
                services: services.clone(),
            }));
        }
        Ok(Self { all, unrestricted: context(services, None, every_setting) })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<Lambda>> {
        self.all.iter()
    }

    pub(crate) fn get(&self, binary: &str) -> Result<&Arc<Lambda>> {
        self.iter()
            .find(|lambda| lambda.name() == binary)
            .with_context(|| format!("the template runs no function {binary}"))
    }

    pub(crate) fn unrestricted(&self) -> Context {
        self.unrestricted.with_timeout(Duration::from_mins(10))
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
    let context = Context::new(Environment {
        aws,
        settings,
        clock: services.clock.clone(),
        rng: services.rng(),
        metrics: false,
    });
    let metrics = services.metrics.clone();
    context.observe_metrics(move |name, value| metrics.record(name, value));
    context
}

/// How the SDK reaches the host's services from within this process.
pub(crate) fn local_config(services: &Arc<Services>, role: Option<Role>) -> SdkConfig {
    let credentials = Credentials::new("local", "local", None, None, "local host");
    sdk_config("us-east-1", credentials, http_client(services, role)).endpoint_url(ENDPOINT).build()
}

impl Lambda {
    pub(crate) fn name(&self) -> &str {
        &self.spec.binary
    }

    /// Invokes the function for a gateway, which gets `None` at once if it is throttled.
    pub(crate) async fn handle_now(&self, event: Value) -> Option<Result<Value>> {
        let _slot = self.services.concurrency.take()?;
        Some(self.run(event).await)
    }

    /// Invokes the function for a stream, the bus or a schedule. A throttle delays those, and does
    /// not count as one of their tries.
    pub(crate) async fn handle(&self, event: Value) -> Result<Value> {
        loop {
            if let Some(_slot) = self.services.concurrency.take() {
                return Box::pin(self.run(event)).await;
            }
            tokio::time::sleep(PAUSE_AFTER_THROTTLE).await;
        }
    }

    /// An error means that the function failed, timed out or was cut off.
    async fn run(&self, event: Value) -> Result<Value> {
        self.services.meter.count(|usage| usage.invocations += 1);
        let work = self.instance.handle(self.base.with_timeout(self.spec.timeout), event);
        let work = work.instrument(error_span!("", function = self.name()));
        let work = Invocation::run(self.name(), &self.services.faults, work);
        let outcome = tokio::time::timeout(self.spec.timeout, work).await.ok().flatten();
        Ok(outcome.with_context(|| format!("{} was cut off", self.name()))??)
    }
}
