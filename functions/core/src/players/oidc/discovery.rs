//! Fetching an issuer's keys.

use std::{net::IpAddr, time::Duration};

use jsonwebtoken::{
    Algorithm, DecodingKey,
    jwk::{AlgorithmParameters, EllipticCurve, Jwk, PublicKeyUse},
};
use parlor_platform::{Context, Error, Result};
use reqwest::{StatusCode, Url};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use crate::download;

const TIME_PER_FETCH: Duration = Duration::from_secs(2);
const LARGEST_DOCUMENT: usize = 256 * 1024;

/// A key, and the one algorithm that it may be used with.
#[derive(Clone)]
pub(super) struct VerifyingKey {
    pub id: Option<String>,
    pub algorithm: Algorithm,
    pub decoding: DecodingKey,
}

#[derive(Deserialize)]
struct Configuration {
    jwks_uri: String,
}

#[derive(Deserialize)]
struct KeySet {
    /// Read one by one, so that a key of an unknown kind spoils no other.
    keys: Vec<Value>,
}

/// The signing keys of the issuer at `url`. Every failure is `UNAVAILABLE`.
pub(super) async fn fetch_keys(ctx: &Context, url: &str) -> Result<Vec<VerifyingKey>> {
    let configuration = format!("{url}/.well-known/openid-configuration");
    let address = match fetch::<Configuration>(ctx, &configuration).await? {
        Some(configuration) => configuration.jwks_uri,
        // A Supabase project may publish its keys and no configuration.
        None => format!("{url}/.well-known/jwks.json"),
    };
    let set = fetch::<KeySet>(ctx, &address).await?;
    let set = set.ok_or_else(|| Error::unavailable(format!("{address:?} was not found")))?;
    Ok(set.keys.into_iter().filter_map(signing_key).collect())
}

fn signing_key(jwk: Value) -> Option<VerifyingKey> {
    let jwk: Jwk = serde_json::from_value(jwk).ok()?;
    let algorithm = match &jwk.algorithm {
        AlgorithmParameters::RSA(_) => Algorithm::RS256,
        AlgorithmParameters::EllipticCurve(key) if key.curve == EllipticCurve::P256 => {
            Algorithm::ES256
        }
        _ => return None,
    };
    let decoding = DecodingKey::from_jwk(&jwk).ok()?;
    let is_for_this = jwk.common.key_algorithm.is_none_or(|stated| stated == algorithm.into())
        && jwk.common.public_key_use.is_none_or(|usage| usage == PublicKeyUse::Signature);
    is_for_this.then_some(VerifyingKey { id: jwk.common.key_id, algorithm, decoding })
}

/// The JSON document at `address`, or `None` if the host says that there is none.
async fn fetch<T: DeserializeOwned>(ctx: &Context, address: &str) -> Result<Option<T>> {
    let failed = |cause: String| Error::unavailable(format!("fetching {address:?}: {cause}"));
    let broken = |error: Error| failed(error.to_string());
    let url = secure_url(address).ok_or_else(|| failed("it is not https".to_owned()))?;
    let response = ctx
        .http()?
        .get(url)
        .timeout(TIME_PER_FETCH)
        .send()
        .await
        .map_err(download::failure)
        .map_err(broken)?;
    if secure_url(response.url().as_str()).is_none() {
        return Err(failed("it redirects away from https".to_owned()));
    }
    if response.status() == StatusCode::NOT_FOUND {
        return Ok(None);
    }
    let body = download::body(response, LARGEST_DOCUMENT).await.map_err(broken)?;
    serde_json::from_slice(&body).map(Some).map_err(|error| failed(error.to_string()))
}

/// The address, if keys can be fetched from it unaltered: over TLS, or from this machine.
pub(super) fn secure_url(text: &str) -> Option<Url> {
    let url = Url::parse(text).ok()?;
    let host = url.host_str()?.trim_matches(['[', ']']);
    let is_local = host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
    (url.scheme() == "https" || (url.scheme() == "http" && is_local)).then_some(url)
}
