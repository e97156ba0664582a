//! Calls to the services of which Parlor uses one operation, and whose SDKs are slow to compile.
//! They go through the SDK's own runtime, so they are signed, retried and sent as DynamoDB's are.

use std::time::Duration;

use aws_runtime::{
    auth::{SigV4OperationSigningConfig, sigv4},
    recursion_detection::RecursionDetectionInterceptor,
    retries::classifiers::AwsErrorCodeClassifier,
};
use aws_smithy_runtime::client::{
    identity::IdentityCache,
    orchestrator::operation::Operation,
    retries::classifiers::{HttpStatusCodeClassifier, TransientErrorClassifier},
};
use aws_smithy_runtime_api::client::{
    auth::{AuthSchemeOptionResolverParams, static_resolver::StaticAuthSchemeOptionResolver},
    orchestrator::{HttpRequest, HttpResponse, OrchestratorError},
    result::{ConnectorError, SdkError},
    runtime_components::RuntimeComponentsBuilder,
    runtime_plugin::StaticRuntimePlugin,
    stalled_stream_protection::StalledStreamProtectionConfig,
};
use aws_smithy_types::{
    body::SdkBody, config_bag::Layer, error::ErrorMetadata, retry::RetryConfig,
};
use aws_types::{SdkConfig, SigningName};
use axum::http::{Request, header, request::Builder};
use serde_json::Value;

use crate::{Error, Result};

const GET_TIMEOUT: Duration = Duration::from_secs(2);

/// The domain of each partition that is not under amazonaws.com, by how its regions' names begin.
const DOMAINS: [(&str, &str); 6] = [
    ("cn-", "amazonaws.com.cn"),
    ("eusc-", "amazonaws.eu"),
    ("eu-isoe-", "cloud.adc-e.uk"),
    ("us-iso-", "c2s.ic.gov"),
    ("us-isob-", "sc2s.sgov.gov"),
    ("us-isof-", "csp.hci.ic.gov"),
];

type Failure = SdkError<ErrorMetadata, HttpResponse>;

/// A service, as its host and its signatures name it.
#[derive(Clone, Copy)]
pub(crate) struct Service(pub &'static str);

impl Service {
    /// The body of the answer. It tries once. `path` includes the query.
    pub(crate) async fn get(self, aws: &SdkConfig, path: &str) -> Result<String> {
        let once = aws.to_builder().retry_config(RetryConfig::disabled()).build();
        let call = self.send(&once, Request::get(path), String::new());
        Ok(tokio::time::timeout(GET_TIMEOUT, call).await.map_err(Error::transient)??)
    }

    /// Calls the operation `target` in AWS's JSON protocol.
    pub(crate) async fn json(
        self,
        aws: &SdkConfig,
        target: &str,
        input: Value,
    ) -> Result<Value, Failure> {
        let head = Request::post("/")
            .header(header::CONTENT_TYPE, "application/x-amz-json-1.1")
            .header("x-amz-target", target);
        let output = self.send(aws, head, input.to_string()).await?;
        serde_json::from_str(&output)
            .map_err(|error| SdkError::dispatch_failure(ConnectorError::other(error.into(), None)))
    }

    /// The body of the answer, after as many attempts as `aws` allows.
    pub(crate) async fn send(
        self,
        aws: &SdkConfig,
        head: Builder,
        body: String,
    ) -> Result<String, Failure> {
        let request = head.body(SdkBody::from(body)).map_err(SdkError::construction_failure)?;
        let request = request.try_into().map_err(SdkError::construction_failure)?;
        let operation = self.operation(aws).ok_or_else(|| {
            SdkError::construction_failure("the settings for AWS are not those of `sdk_config`")
        })?;
        Box::pin(operation.invoke(request)).await
    }

    fn operation(self, aws: &SdkConfig) -> Option<Operation<HttpRequest, String, ErrorMetadata>> {
        let operation = Operation::builder()
            .service_name(self.0)
            .operation_name(self.0)
            .http_client(aws.http_client()?)
            .endpoint_url(&self.endpoint(aws)?)
            .runtime_plugin(self.signing(aws)?)
            .timeout_config(aws.timeout_config()?.clone())
            .stalled_stream_protection(StalledStreamProtectionConfig::disabled())
            .standard_retry(aws.retry_config()?)
            .retry_classifier(HttpStatusCodeClassifier::default())
            .retry_classifier(TransientErrorClassifier::<ErrorMetadata>::new())
            .retry_classifier(AwsErrorCodeClassifier::<ErrorMetadata>::new())
            .with_connection_poisoning()
            .interceptor(RecursionDetectionInterceptor::new())
            .serializer(|request: HttpRequest| Ok(request))
            .deserializer(read);
        Some(operation.build())
    }

    fn endpoint(self, aws: &SdkConfig) -> Option<String> {
        let region = aws.region()?.as_ref();
        let partition = DOMAINS.iter().find(|(prefix, _)| region.starts_with(prefix));
        let domain = partition.map_or("amazonaws.com", |(_, domain)| domain);
        let regional = format!("https://{}.{region}.{domain}", self.0);
        Some(aws.endpoint_url().map_or(regional, str::to_owned))
    }

    fn signing(self, aws: &SdkConfig) -> Option<StaticRuntimePlugin> {
        let mut config = Layer::new("signing");
        config.store_put(AuthSchemeOptionResolverParams::new(()));
        config.store_put(SigV4OperationSigningConfig {
            region: Some(aws.region()?.clone().into()),
            name: Some(SigningName::from_static(self.0)),
            ..Default::default()
        });
        let schemes = StaticAuthSchemeOptionResolver::new(vec![sigv4::SCHEME_ID]);
        let components = RuntimeComponentsBuilder::new("signing")
            .with_auth_scheme(sigv4::SigV4AuthScheme::new())
            .with_auth_scheme_option_resolver(Some(schemes))
            .with_identity_resolver(sigv4::SCHEME_ID, aws.credentials_provider()?)
            .with_identity_cache(Some(IdentityCache::no_cache()));
        Some(
            StaticRuntimePlugin::new()
                .with_config(config.freeze())
                .with_runtime_components(components),
        )
    }
}

fn read(reply: &HttpResponse) -> Result<String, OrchestratorError<ErrorMetadata>> {
    let body = String::from_utf8_lossy(reply.body().bytes().unwrap_or_default());
    if reply.status().is_success() {
        return Ok(body.into_owned());
    }
    let fields: Value = serde_json::from_str(&body).unwrap_or_default();
    // Lambda says it by the status, and SNS in XML.
    let is_throttle = reply.status().as_u16() == 429 || body.contains("<Code>Throttl");
    let name = if is_throttle {
        Some("ThrottlingException")
    } else {
        reply.headers().get("x-amzn-errortype").or(fields["__type"].as_str())
    };
    // In full, a name is `namespace#Code:address`.
    let code = name.and_then(|name| name.split(':').next()?.rsplit('#').next());
    let mut error = ErrorMetadata::builder().message(format!("{} {body}", reply.status()));
    if let Some(code) = code {
        error = error.code(code);
    }
    Err(OrchestratorError::operation(error.build()))
}
