use std::{
    any::{Any, TypeId},
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use aws_sdk_dynamodb::config::{
    BehaviorVersion, Credentials, Region, SharedCredentialsProvider, StalledStreamProtectionConfig,
};
use aws_smithy_async::{rt::sleep::TokioSleep, time::SystemTimeSource};
use aws_smithy_runtime_api::client::http::HttpClient;
use aws_smithy_types::{retry::RetryConfig, timeout::TimeoutConfig};
use aws_types::{SdkConfig, sdk_config::Builder};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::time::Instant;

use crate::{Clock, Error, Result, Time};

/// All that a function takes from outside itself. A binary builds it from its process, and the
/// local host from the template.
pub struct Environment {
    /// How to reach AWS.
    pub aws: SdkConfig,
    /// The function's variables, as the template declares them.
    pub settings: HashMap<String, String>,
    /// The time.
    pub clock: Arc<dyn Clock>,
    /// The root of all randomness.
    pub rng: StdRng,
    /// Whether to print embedded metrics.
    pub metrics: bool,
}

/// One invocation's way to the world. Cheap to clone, and an extractor in HTTP handlers.
#[derive(Clone)]
pub struct Context {
    pub(crate) shared: Arc<Shared>,
    deadline: Instant,
    request: Arc<Request>,
}

/// What is known of the HTTP request that is being served, if there is one.
#[derive(Default)]
pub(crate) struct Request {
    pub(crate) origin: String,
    pub(crate) socket_id: Option<String>,
    pub(crate) source_address: Option<IpAddr>,
}

pub(crate) struct Shared {
    pub(crate) aws: SdkConfig,
    pub(crate) metrics: bool,
    settings: HashMap<String, String>,
    clock: Arc<dyn Clock>,
    rng: Mutex<StdRng>,
    cache: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl Context {
    /// A context with no time left. [`Context::with_timeout`] gives each invocation its own.
    pub fn new(environment: Environment) -> Self {
        let Environment { aws, settings, clock, rng, metrics } = environment;
        let shared =
            Shared { aws, metrics, settings, clock, rng: Mutex::new(rng), cache: Mutex::default() };
        Self { shared: Arc::new(shared), deadline: Instant::now(), request: Arc::default() }
    }

    /// This context, for work that must be over within `time`.
    pub fn with_timeout(&self, time: Duration) -> Self {
        Self { deadline: Instant::now() + time, ..self.clone() }
    }

    pub(crate) fn serving(self, request: Request) -> Self {
        Self { request: Arc::new(request), ..self }
    }

    /// How long until the invocation is cut off.
    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// Game time. Inside a commit, use [`Tx::now`](crate::store::Tx::now).
    pub fn now(&self) -> Time {
        self.shared.clock.now()
    }

    /// The time that tokens and caches expire by.
    pub fn wall_time(&self) -> Time {
        self.shared.clock.wall()
    }

    /// A cryptographically strong generator of the caller's own.
    pub fn rng(&self) -> StdRng {
        StdRng::from_rng(&mut *self.shared.rng.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// A fresh id: 20 letters and digits, which is 119 bits.
    pub fn new_id(&self) -> String {
        self.rng().sample_iter(rand::distr::Alphanumeric).take(20).map(char::from).collect()
    }

    /// A variable of this function, unless it is absent or empty.
    pub fn setting(&self, name: &str) -> Option<&str> {
        self.shared.settings.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    /// The entries of a variable that separates them by commas.
    pub fn listed_setting(&self, name: &str) -> Vec<String> {
        let entries = self.setting(name).unwrap_or_default().split(',').map(str::trim);
        entries.filter(|entry| !entry.is_empty()).map(str::to_owned).collect()
    }

    pub(crate) fn has_tables(&self) -> bool {
        self.shared.settings.keys().any(|name| name.ends_with("_TABLE"))
    }

    /// A variable that the template must give this function.
    pub fn required_setting(&self, name: &str) -> Result<&str> {
        self.setting(name)
            .ok_or_else(|| Error::internal(format!("this function has no {name} setting")))
    }

    /// The scheme and host at which the current HTTP request arrived. Empty outside one.
    pub fn origin(&self) -> &str {
        &self.request.origin
    }

    /// The socket that the request's `X-Socket-Id` header names. It needs no push, since its
    /// client gets the answer.
    pub fn calling_socket(&self) -> Option<&str> {
        self.request.socket_id.as_deref()
    }

    /// The address that the current HTTP request came from, as the gateway or the stack's own
    /// CloudFront saw it. The caller cannot change it with a header.
    pub fn source_address(&self) -> Option<IpAddr> {
        self.request.source_address
    }

    /// Where players reach Parlor, without a final slash: the `PUBLIC_URL` setting, or else the origin.
    pub fn public_url(&self) -> &str {
        self.setting("PUBLIC_URL").unwrap_or(self.origin()).trim_end_matches('/')
    }

    /// The one `T` of this function instance, made on first use and kept between invocations.
    /// Clients and caches live here, so that a cold start pays only for those that it needs.
    pub fn cached<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let cache = || self.shared.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let found = cache().get(&TypeId::of::<T>()).cloned();
        if let Some(value) = found.and_then(|value| value.downcast().ok()) {
            return value;
        }
        let value = Arc::new(make());
        cache().insert(TypeId::of::<T>(), value.clone());
        value
    }

    /// A client for hosts outside AWS. Give each request a timeout.
    pub fn http(&self) -> Result<reqwest::Client> {
        let client = self.cached(|| http_client().build().map_err(|error| error.to_string()));
        (*client).clone().map_err(Error::internal)
    }
}

/// An HTTP client builder on the TLS stack that the AWS clients use.
pub fn http_client() -> reqwest::ClientBuilder {
    // Fails only when a provider is installed already.
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but is small and needs only a C compiler"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder().user_agent(concat!("parlor/", env!("CARGO_PKG_VERSION")))
}

/// SDK settings that suit a function with seconds to live, where the defaults would wait minutes.
pub fn sdk_config(
    region: &str,
    credentials: Credentials,
    http: impl HttpClient + 'static,
) -> Builder {
    let retries = RetryConfig::standard()
        .with_max_attempts(4)
        .with_initial_backoff(Duration::from_millis(20));
    let timeouts = TimeoutConfig::builder()
        .connect_timeout(Duration::from_secs(2))
        .operation_attempt_timeout(Duration::from_secs(4));
    SdkConfig::builder()
        .behavior_version(BehaviorVersion::latest())
        .region(Region::new(region.to_owned()))
        .credentials_provider(SharedCredentialsProvider::new(credentials))
        .http_client(http)
        .sleep_impl(TokioSleep::new())
        .time_source(SystemTimeSource::new())
        .stalled_stream_protection(StalledStreamProtectionConfig::disabled())
        .retry_config(retries)
        .timeout_config(timeouts.build())
}
