//! ID tokens of outside OpenID issuers.
//!
//! A token only chooses among the issuers that the operator has named. Its `jku`, `x5u` and `jwk`
//! headers are never looked at, and the key decides the algorithm.

mod claims;
mod discovery;
mod issuer;
mod keys;
mod shared_secret;

use jsonwebtoken::{Validation, dangerous::insecure_decode};
use parlor_platform::{Context, Result, tokens};

use self::{
    claims::{Claims, Envelope},
    issuer::refused,
};

pub(super) use claims::Person;
pub(super) use issuer::{other_address, primary_issuer};

/// Checks a token of an outside issuer. `None` means that it claims no issuer but Parlor itself.
pub(super) async fn verify(ctx: &Context, token: &str) -> Result<Option<Person>> {
    let unchecked = insecure_decode::<Envelope>(token).ok();
    let Some(unchecked) = unchecked.filter(|token| token.claims.iss != tokens::ISSUER) else {
        return Ok(None);
    };
    let issuers = issuer::configured(ctx)?;
    let issuer = issuers.iter().find(|issuer| issuer.is_called(&unchecked.claims.iss));
    let issuer =
        issuer.ok_or_else(|| refused("is from an issuer that this server does not trust"))?;
    let key = issuer.key_for(ctx, &unchecked.header).await?;

    // Only the signature is left to the library, which would read the system clock for the rest.
    let mut validation = Validation::new(key.algorithm);
    validation.validate_exp = false;
    validation.validate_aud = false;
    let claims = jsonwebtoken::decode::<Claims>(token, &key.decoding, &validation);
    claims.map_err(|_| refused("is not valid"))?.claims.accept(issuer, ctx.wall_time()).map(Some)
}
