//! How many invocations the account may run at once. Lambda is asked, so that a quota that is
//! raised takes effect by itself. One signed `GET` is not worth linking Lambda's whole SDK.

use std::{
    convert::Infallible,
    sync::{Mutex, PoisonError},
    time::{Duration, SystemTime},
};

use aws_sdk_dynamodb::config::ProvideCredentials;
use aws_sigv4::{
    http_request::{SignableBody, SignableRequest, SigningSettings, sign},
    sign::v4::SigningParams,
};
use aws_smithy_runtime::client::orchestrator::operation::Operation;
use aws_smithy_runtime_api::{
    box_error::BoxError,
    client::orchestrator::{HttpRequest, HttpResponse, OrchestratorError},
};
use aws_types::SdkConfig;
use chrono::TimeDelta;
use serde_json::Value;

use crate::{Context, Error, Result, Time};

const PATH: &str = "/2016-08-19/account-settings";
/// The smallest quota that AWS is known to give.
const NEW_ACCOUNT: u32 = 10;
/// Lambda answers 15 such calls a second for the whole account.
const FRESH: TimeDelta = TimeDelta::minutes(5);
const TIMEOUT: Duration = Duration::from_secs(2);

/// The quota that this instance last learnt, and when.
#[derive(Default)]
struct Known(Mutex<Option<(u32, Time)>>);

impl Context {
    /// The concurrency that the account's functions share, or `None` if no limit is known. The
    /// function's role needs `lambda:GetAccountSettings`, and without it a new account is assumed.
    pub async fn concurrency_quota(&self) -> Option<u32> {
        let known = self.cached(Known::default);
        let known = || known.0.lock().unwrap_or_else(PoisonError::into_inner);
        let last = *known();
        if let Some((quota, _)) = last.filter(|&(_, at)| self.wall_time() - at < FRESH) {
            return Some(quota);
        }
        let answer = ask(&self.shared.aws).await;
        let answer = answer.inspect_err(|error| tracing::warn!(%error, "Lambda gave no quota"));
        let quota = match answer {
            Ok(quota) => quota?,
            // Ten instances cannot use up Lambda's calls, so a throttle is no sign of a small account.
            Err(error) if error.is_transient() => last?.0,
            Err(_) => NEW_ACCOUNT,
        };
        *known() = Some((quota, self.wall_time()));
        Some(quota)
    }
}

async fn ask(aws: &SdkConfig) -> Result<Option<u32>> {
    let sent = tokio::time::timeout(TIMEOUT, Box::pin(send(aws))).await;
    let (status, body) = sent.map_err(Error::transient)?.map_err(Error::transient)?;
    let failure = format!("{status} {body}");
    match status {
        200 => {
            let quota = body["AccountLimit"]["UnreservedConcurrentExecutions"].as_u64();
            Ok(quota.and_then(|quota| quota.try_into().ok()))
        }
        429 | 500.. => Err(Error::transient(failure)),
        _ if body["__type"] == "ThrottlingException" => Err(Error::transient(failure)),
        _ => Err(Error::internal(failure)),
    }
}

/// Goes through the SDK's connector, as every other call to AWS does.
async fn send(aws: &SdkConfig) -> Result<(u16, Value), BoxError> {
    let region = aws.region().ok_or("no region")?.as_ref();
    let suffix = if region.starts_with("cn-") { "amazonaws.com.cn" } else { "amazonaws.com" };
    let regional = format!("https://lambda.{region}.{suffix}");
    let endpoint = aws.endpoint_url().unwrap_or(&regional).trim_end_matches('/');
    let request = signed(aws, region, endpoint).await?;
    let operation = Operation::builder()
        .service_name("Lambda")
        .operation_name("GetAccountSettings")
        .http_client(aws.http_client().ok_or("no HTTP client")?)
        .endpoint_url(endpoint)
        .no_auth()
        .no_retry()
        .serializer(|request: HttpRequest| Ok(request))
        .deserializer(read)
        .build();
    Ok(operation.invoke(request).await?)
}

async fn signed(aws: &SdkConfig, region: &str, endpoint: &str) -> Result<HttpRequest, BoxError> {
    let provider = aws.credentials_provider().ok_or("no credentials")?;
    let identity = provider.provide_credentials().await?.into();
    let signer = SigningParams::builder()
        .identity(&identity)
        .region(region)
        .name("lambda")
        .time(SystemTime::now())
        .settings(SigningSettings::default())
        .build()?;
    let url = format!("{endpoint}{PATH}");
    let unsigned = SignableRequest::new("GET", url, std::iter::empty(), SignableBody::empty())?;
    let (signature, _) = sign(unsigned, &signer.into())?.into_parts();
    let mut request = HttpRequest::get(PATH)?;
    for (name, value) in signature.headers() {
        request.headers_mut().try_insert(name.to_owned(), value.to_owned())?;
    }
    Ok(request)
}

fn read(reply: &HttpResponse) -> Result<(u16, Value), OrchestratorError<Infallible>> {
    let body = serde_json::from_slice(reply.body().bytes().unwrap_or_default());
    Ok((reply.status().as_u16(), body.unwrap_or_default()))
}
