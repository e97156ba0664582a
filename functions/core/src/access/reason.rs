//! Why an operator did something.

use axum::extract::{FromRequest, FromRequestParts, Request};
use parlor_platform::{
    Error, Result,
    http::{Body, Params},
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

const LONGEST: usize = 500;

/// Why it is done, for the log: up to 500 characters. The player whom it concerns can read it.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(try_from = "String")]
pub struct Reason(String);

impl Reason {
    /// The text, unless it is blank, as a form's empty field is.
    pub fn text(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|text| !text.is_empty())
    }
}

impl TryFrom<String> for Reason {
    type Error = &'static str;

    fn try_from(typed: String) -> Result<Self, Self::Error> {
        let text = typed.trim().replace("\r\n", "\n");
        let is_control = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
        match text.chars().count() > LONGEST || text.chars().any(is_control) {
            true => Err("must be at most 500 characters, with no control characters"),
            false => Ok(Self(text)),
        }
    }
}

/// The `reason` of a request that has no other field: from its body, or else from its query.
#[derive(IntoParams)]
#[into_params(names("reason"), parameter_in = Query)]
pub struct Why(
    /// Why it is done, for the log. It may also be sent in a JSON body.
    #[param(value_type = Option<String>, max_length = 500)]
    pub Option<Reason>,
);

#[derive(Deserialize)]
struct Given {
    reason: Option<Reason>,
}

impl Why {
    /// The query's alone, and the request, whose body is about something else.
    pub async fn in_query(request: Request) -> Result<(Self, Request)> {
        let (mut parts, body) = request.into_parts();
        let Params(Given { reason }) = Params::from_request_parts(&mut parts, &()).await?;
        Ok((Self(reason), Request::from_parts(parts, body)))
    }
}

impl<S: Sync> FromRequest<S> for Why {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let (Self(in_query), request) = Self::in_query(request).await?;
        let Body(body) = Body::<Option<Given>>::from_request(request, state).await?;
        Ok(Self(body.and_then(|given| given.reason).or(in_query)))
    }
}
