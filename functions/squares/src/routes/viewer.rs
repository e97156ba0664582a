use axum::{extract::FromRequestParts, http::request::Parts};
use parlor_core::{
    access::may,
    players::{Allowed, Caller, ExistingCaller},
};
use parlor_platform::{Code, Error, Result};

/// Anyone who may look at games and boards: a player, or with `None`, an operator.
pub(super) struct Viewer(pub Option<Caller>);

impl<S: Sync> FromRequestParts<S> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        match ExistingCaller::from_request_parts(parts, state).await {
            Err(error) if error.code() == Code::PERMISSION_DENIED => {
                Allowed::<may::Read>::from_request_parts(parts, state).await.map(|_| Self(None))
            }
            caller => caller.map(|ExistingCaller(caller)| Self(Some(caller))),
        }
    }
}
