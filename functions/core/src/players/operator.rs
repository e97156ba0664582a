//! Which operator is asking, and whether they may.

use std::{marker::PhantomData, ops::Deref};

use axum::{extract::FromRequestParts, http::request::Parts};
use parlor_platform::{Code, Context, Error, Result, http::bearer_token};

use super::oidc;
use crate::access::{Actor, Need};

/// A request from an operator of any role.
pub(crate) struct AnyOperator(pub Actor);

/// A request from an operator whose role has a permission, such as `Allowed<may::Moderate>`.
pub struct Allowed<N>(Actor, PhantomData<fn() -> N>);

impl<N> Deref for Allowed<N> {
    type Target = Actor;

    fn deref(&self) -> &Actor {
        &self.0
    }
}

impl<S: Sync> FromRequestParts<S> for AnyOperator {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let ctx = Context::from_request_parts(parts, state).await?;
        let token = bearer_token(&parts.headers)?;
        let is_outside = oidc::verify(&ctx, token).await?.is_some();
        let actor = if is_outside { None } else { Actor::of(&ctx, token).await? };
        let refusal = || Code::PERMISSION_DENIED.because("This route needs an operator's token.");
        actor.map(Self).ok_or_else(refusal)
    }
}

impl<S: Sync, N: Need> FromRequestParts<S> for Allowed<N> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let AnyOperator(actor) = AnyOperator::from_request_parts(parts, state).await?;
        actor.require(N::PERMISSION)?;
        Ok(Self(actor, PhantomData))
    }
}
