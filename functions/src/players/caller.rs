//! Who is asking.

use axum::{extract::FromRequestParts, http::request::Parts};
use parlor_platform::{Code, Context, Error, Result, http::bearer_token, tokens::Audience};
use parlor_rules::PlayerId;

use super::{identity, oidc};

/// A request with a player's token: Parlor's own, or an outside issuer's. The token alone does
/// not prove that the player still exists: starting a game and spending money also call
/// [`require`](super::require).
pub struct Caller {
    pub uid: PlayerId,
    /// When an outside token was made, in seconds by its issuer's clock.
    pub(super) issued_at: Option<i64>,
}

/// A request with an operator's token.
pub struct Operator;

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let ctx = Context::from_request_parts(parts, state).await?;
        let token = bearer_token(&parts.headers)?;
        if let Some(person) = oidc::verify(&ctx, token).await? {
            let uid = identity::player_for(&ctx, &person).await?;
            return Ok(Self { uid, issued_at: Some(person.issued_at) });
        }
        let claims = ctx.verify_token(token).await?;
        match claims.aud {
            Audience::Player => Ok(Self { uid: PlayerId::new(claims.sub), issued_at: None }),
            Audience::Operator => {
                Err(Code::PERMISSION_DENIED.because("This route needs a player's token."))
            }
            Audience::Socket => {
                Err(Code::UNAUTHENTICATED.because("A socket ticket opens no route."))
            }
        }
    }
}

impl<S: Sync> FromRequestParts<S> for Operator {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let ctx = Context::from_request_parts(parts, state).await?;
        let token = bearer_token(&parts.headers)?;
        let is_outside = oidc::verify(&ctx, token).await?.is_some();
        if is_outside || ctx.verify_token(token).await?.aud != Audience::Operator {
            return Err(Code::PERMISSION_DENIED.because("This route needs an operator's token."));
        }
        Ok(Self)
    }
}
