//! Runs a [`Function`] as a Lambda process. This is the only code that reads the environment.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, SystemTime},
};

use aws_sdk_dynamodb::config::Credentials;
use aws_smithy_http_client::tls::{Provider, rustls_provider::CryptoMode};
use lambda_runtime::{LambdaEvent, service_fn};
use serde_json::value::RawValue;
use tracing::{Instrument, Level, info_span};
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

use crate::{Context, Environment, Function, Handler, SystemClock, sdk_config, tokens::keyring};

/// Lambda starts a process afresh if it has not asked for an event within ten seconds.
const LONGEST_PREPARATION: Duration = Duration::from_secs(3);

/// Why a function's process stopped.
pub type Failure = lambda_runtime::Error;

/// Serves invocations until Lambda ends the process.
pub fn run(function: Function) -> Result<(), Failure> {
    log_as_json();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let base = Context::new(environment()?);
    let instance = function.start();
    runtime.block_on(prepare(&base, &function));
    let (base, instance) = (&base, &instance);
    runtime.block_on(lambda_runtime::run(service_fn(async |event: LambdaEvent<Box<RawValue>>| {
        let (ctx, span) = begin(base, &event.context);
        // Some JSON fits no `Value`, such as half a surrogate pair. The handler refuses the null.
        let payload = serde_json::from_str(event.payload.get()).unwrap_or_default();
        drop(event);
        instance.handle(ctx, payload).instrument(span).await.map_err(|error| error.to_string())
    })))
}

/// Does as [`run`], for a binary that several functions share: it serves the one that the
/// template's `Handler` names.
pub fn run_by_handler(functions: &[Function]) -> Result<(), Failure> {
    let handler = std::env::var("_HANDLER").map_err(|_| "_HANDLER is not set")?;
    let function = functions.iter().find(|function| function.name == handler);
    run(*function.ok_or_else(|| format!("the Handler {handler} names no function of this app"))?)
}

/// Loads the root certificates, makes the client and fetches the signing key while Lambda is still
/// initialising, so that none of it counts against the first request's time or its push's.
async fn prepare(ctx: &Context, function: &Function) {
    // Of the functions that a player waits on, only the one that serves files has no table.
    if matches!(function.handler, Handler::Http(_) | Handler::Socket(_)) && ctx.has_tables() {
        ctx.dynamodb();
        // After a failure the first request fetches the key again, and reports what went wrong.
        let _ = tokio::time::timeout(LONGEST_PREPARATION, keyring::current(ctx)).await;
    }
}

fn begin(base: &Context, invocation: &lambda_runtime::Context) -> (Context, tracing::Span) {
    let time_left =
        invocation.deadline().duration_since(SystemTime::now()).unwrap_or(Duration::ZERO);
    (base.with_timeout(time_left), info_span!("invocation", requestId = invocation.request_id))
}

/// Libraries log at `warn` only: below that, the SDK and the runtime print requests, tokens included.
fn log_as_json() {
    let format = tracing_subscriber::fmt::layer().json().flatten_event(true).with_span_list(false);
    let levels = Targets::new().with_default(Level::WARN).with_target("parlor", Level::INFO);
    tracing_subscriber::registry().with(format).with(levels).init();
}

/// Lambda always passes credentials in variables, so there is no provider chain to load, and
/// nothing that could go looking for a profile or for instance metadata.
fn environment() -> Result<Environment, Failure> {
    let settings: HashMap<String, String> = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .collect();
    let optional = |name: &str| settings.get(name).filter(|value| !value.is_empty());
    let required = |name: &str| optional(name).ok_or_else(|| format!("{name} is not set"));
    let credentials = Credentials::new(
        required("AWS_ACCESS_KEY_ID")?,
        required("AWS_SECRET_ACCESS_KEY")?,
        optional("AWS_SESSION_TOKEN").cloned(),
        None,
        "Lambda",
    );
    let http = aws_smithy_http_client::Builder::new()
        .tls_provider(Provider::Rustls(CryptoMode::Ring))
        .build_https();
    let mut aws = sdk_config(required("AWS_REGION")?, credentials, http);
    aws.set_endpoint_url(optional("PARLOR_AWS_ENDPOINT").or(optional("AWS_ENDPOINT_URL")).cloned());
    Ok(Environment {
        aws: aws.build(),
        settings,
        clock: Arc::new(SystemClock),
        rng: rand::make_rng(),
        metrics: true,
    })
}
