//! The cookie that gives a browser its session back after its storage has been wiped.
//!
//! It is read and set only for pages of the API's own origin, whatever CORS allows. No route takes
//! it in place of a token.

use axum::{
    Json,
    extract::FromRequestParts,
    http::{HeaderMap, HeaderName, header, request::Parts},
    response::AppendHeaders,
};
use headers::HeaderMapExt;
use parlor_platform::{Code, Context, Error, Result};
use serde::Serialize;
use utoipa::ToSchema;

use super::credentials::Secret;

/// The longest that browsers allow. Every refresh begins it again.
const LIFE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub(super) type SetCookie = AppendHeaders<Option<(HeaderName, String)>>;

/// The cookie of the browser that is asking.
pub(super) struct Cookie {
    name: String,
    attributes: &'static str,
    is_usable: bool,
    value: Option<Secret>,
}

impl<S: Sync> FromRequestParts<S> for Cookie {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let ctx = Context::from_request_parts(parts, state).await?;
        let (name, attributes) = match parts.uri.scheme_str() {
            // The local host. Browsers share cookies between ports.
            Some("http") => {
                (format!("parlor-{}", parts.uri.port_u16().unwrap_or(80)), "Path=/api/auth")
            }
            // The prefix keeps a sibling domain from planting one, and demands these attributes.
            _ => ("__Host-parlor".to_owned(), "Path=/; Secure"),
        };
        let sent = parts.headers.typed_get::<headers::Cookie>();
        let value = sent.and_then(|sent| sent.get(&name).map(Secret::given));
        Ok(Self { name, attributes, is_usable: is_own_page(&ctx, &parts.headers), value })
    }
}

/// A page can set neither header. Browsers send the first only to a secure address.
fn is_own_page(ctx: &Context, headers: &HeaderMap) -> bool {
    match (headers.get("sec-fetch-site"), headers.get(header::ORIGIN)) {
        (Some(site), _) => site == "same-origin",
        (None, Some(origin)) => origin == ctx.origin() || origin == ctx.public_url(),
        (None, None) => false,
    }
}

impl Cookie {
    /// It is left alone unless the request has asked for it.
    pub(super) fn if_wanted(self, is_wanted: Option<bool>) -> Self {
        Self { is_usable: self.is_usable && is_wanted == Some(true), ..self }
    }

    pub(super) fn refresh_token(&self) -> Option<Secret> {
        self.value.clone().filter(|_| self.is_usable)
    }

    pub(super) fn set(&self, refresh_token: &str) -> SetCookie {
        self.header(refresh_token, LIFE_SECONDS)
    }

    fn header(&self, value: &str, seconds: u32) -> SetCookie {
        let Self { name, attributes, .. } = self;
        let cookie =
            format!("{name}={value}; Max-Age={seconds}; {attributes}; HttpOnly; SameSite=Strict");
        AppendHeaders(self.is_usable.then_some((header::SET_COOKIE, cookie)))
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct CookieCleared {
    /// Always true.
    success: bool,
}

/// Has the browser forget its cookie. The session stays open.
#[utoipa::path(delete, path = "/api/auth/cookie", tag = "Players", security(()),
    responses((status = 200, description = "It is gone", body = CookieCleared),
        (status = 403, description = "The request is not from a page of the API's own origin")))]
pub(super) async fn clear_cookie(cookie: Cookie) -> Result<(SetCookie, Json<CookieCleared>)> {
    if !cookie.is_usable {
        return Err(
            Code::PERMISSION_DENIED.because("Only a page of the API's own origin has the cookie.")
        );
    }
    Ok((cookie.header("", 0), Json(CookieCleared { success: true })))
}
