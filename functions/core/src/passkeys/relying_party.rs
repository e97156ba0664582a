//! The domain that passkeys belong to, and the origins that may use them.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use parlor_platform::{Code, Context, Error, Result};
use webauthn_rs::prelude::{Url, Webauthn, WebauthnBuilder};

/// `CorsOrigins` has no say here, since it allows every site unless it is set.
pub(super) fn relying_party(ctx: &Context) -> Result<Webauthn> {
    let own = Url::parse(ctx.public_url()).map_err(Error::internal)?;
    let domain = own.domain().ok_or_else(|| {
        Code::FAILED_PRECONDITION.because(
            "Passkeys need a domain name, and Parlor was reached at an IP address. \
             On your own machine, use localhost.",
        )
    })?;
    let mut party = WebauthnBuilder::new(domain, &own).map_err(Error::internal)?;
    let fingerprints = ctx.listed_setting("ANDROID_CERT_FINGERPRINTS");
    let android_apps = fingerprints.iter().filter_map(|it| android_origin(it));
    for origin in ctx.listed_setting("PASSKEY_ORIGINS").into_iter().chain(android_apps) {
        let not_an_origin = |_| Error::internal(format!("PasskeyOrigins: {origin} is no origin"));
        party = party.append_allowed_origin(&Url::parse(&origin).map_err(not_an_origin)?);
    }
    party.build().map_err(Error::internal)
}

/// An Android app answers under the hash of its certificate. An iOS app uses the domain's own origin.
fn android_origin(fingerprint: &str) -> Option<String> {
    let hash = hex::decode(fingerprint.replace(':', "")).ok()?;
    Some(format!("android:apk-key-hash:{}", BASE64_URL_SAFE_NO_PAD.encode(hash)))
}
