//! The issuers that the operator trusts, read from the settings.

use std::sync::Arc;

use jsonwebtoken::{Algorithm, Header};
use parlor_platform::{Code, Context, Error, Result};
use reqwest::Url;

use super::{
    discovery::{VerifyingKey, secure_url},
    keys::KeyCache,
    shared_secret::SharedSecret,
};

pub(super) struct Issuer {
    /// Without a final slash.
    pub url: String,
    pub audiences: Vec<String>,
    pub is_primary: bool,
    shared_secret: Option<SharedSecret>,
    published: KeyCache,
}

impl Issuer {
    /// Whether `iss` names this issuer. Google leaves the scheme out of some of its tokens.
    pub(super) fn is_called(&self, iss: &str) -> bool {
        let iss = iss.trim_end_matches('/');
        self.url == iss
            || other_address(&self.url).is_some_and(|other| other == iss)
            || self.url.split_once("://").is_some_and(|(_, rest)| rest == iss)
    }

    /// The key that may have signed a token with this header. A shared secret comes only from
    /// the operator, so nothing that an issuer publishes can ever be used as one.
    pub(super) async fn key_for(&self, ctx: &Context, header: &Header) -> Result<VerifyingKey> {
        match (header.alg, &self.shared_secret) {
            (Algorithm::HS256, Some(secret)) => secret.key(ctx).await,
            (Algorithm::RS256 | Algorithm::ES256, _) => {
                let key = self.published.find(ctx, &self.url, header.kid.as_deref()).await?;
                key.ok_or_else(|| refused("is signed with a key that its issuer does not publish"))
            }
            _ => Err(refused("is signed with an algorithm that its issuer may not use")),
        }
    }
}

pub(super) fn refused(reason: &str) -> Error {
    Code::UNAUTHENTICATED.because(format!("The token {reason}."))
}

/// A Cognito user pool has two addresses, and can be switched from one to the other.
pub(crate) fn other_address(url: &str) -> Option<String> {
    let (original, updated) = ("https://cognito-idp.", "https://issuer-cognito-idp.");
    let swap = |from, to| Some(format!("{to}{}", url.strip_prefix(from)?));
    let is_aws = Url::parse(url).ok()?.host_str()?.ends_with(".amazonaws.com");
    swap(original, updated).or_else(|| swap(updated, original)).filter(|_| is_aws)
}

/// The trusted issuers. A mistake in the settings fails outside tokens only, and is logged.
pub(super) fn configured(ctx: &Context) -> Result<Arc<[Issuer]>> {
    (*ctx.cached(|| read_settings(ctx))).clone()
}

/// The issuer whose subjects are uids, if there is one.
pub(crate) fn primary_issuer(ctx: &Context) -> Option<&str> {
    url_setting(ctx, "PRIMARY_ISSUER")
}

fn url_setting<'a>(ctx: &'a Context, name: &str) -> Option<&'a str> {
    ctx.setting(name).map(|url| url.trim_end_matches('/'))
}

fn read_settings(ctx: &Context) -> Result<Arc<[Issuer]>> {
    let mut issuers: Vec<Issuer> = Vec::new();
    for entry in ctx.setting("OIDC_ISSUERS").unwrap_or_default().split(',') {
        let mut words = entry.split_whitespace();
        let Some(url) = words.next().map(|url| url.trim_end_matches('/')) else { continue };
        let audiences: Vec<String> = words.map(str::to_owned).collect();
        if secure_url(url).is_none() || audiences.is_empty() {
            return Err(Error::internal(format!(
                "OidcIssuers has {entry:?}, but an entry is an https URL and its audiences"
            )));
        }
        match issuers.iter_mut().find(|issuer| issuer.is_called(url)) {
            Some(issuer) => issuer.audiences.extend(audiences),
            None => issuers.push(Issuer {
                url: url.to_owned(),
                audiences,
                is_primary: false,
                shared_secret: None,
                published: KeyCache::default(),
            }),
        }
    }
    // Carrying on past a misspelt primary issuer would give its players the wrong uids for good.
    if let Some(url) = primary_issuer(ctx) {
        listed(&mut issuers, url, "PrimaryIssuer")?.is_primary = true;
    }
    if let Some(arn) = ctx.setting("OIDC_SECRET_ARN") {
        let url = url_setting(ctx, "OIDC_SHARED_SECRET_ISSUER").unwrap_or_default();
        listed(&mut issuers, url, "OidcSharedSecretIssuer")?.shared_secret =
            Some(SharedSecret::new(arn));
    }
    Ok(issuers.into())
}

fn listed<'a>(issuers: &'a mut [Issuer], url: &str, parameter: &str) -> Result<&'a mut Issuer> {
    issuers.iter_mut().find(|issuer| issuer.is_called(url)).ok_or_else(|| {
        Error::internal(format!("{parameter} is {url:?}, which is not among OidcIssuers"))
    })
}
