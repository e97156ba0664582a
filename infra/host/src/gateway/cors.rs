//! CORS, which on AWS is the gateway's job and not the functions'.

use axum::http::{HeaderMap, HeaderValue, header};

use crate::template::Cors;

impl Cors {
    pub(super) fn apply(
        &self,
        origin: Option<&HeaderValue>,
        is_preflight: bool,
        response: &mut HeaderMap,
    ) {
        let mut set = |name, value: &str| {
            drop(HeaderValue::from_str(value).map(|value| response.insert(name, value)))
        };
        set(header::VARY, "origin");
        let Some(origin) = origin else {
            return;
        };
        let mut allowed = self.allow_origins.iter().map(|allowed| allowed.trim());
        let Some(allowed) = allowed.find(|&allowed| allowed == "*" || origin == allowed) else {
            return;
        };
        set(header::ACCESS_CONTROL_ALLOW_ORIGIN, allowed);
        if is_preflight {
            set(header::ACCESS_CONTROL_ALLOW_METHODS, &self.allow_methods.join(","));
            set(header::ACCESS_CONTROL_ALLOW_HEADERS, &self.allow_headers.join(","));
            set(header::ACCESS_CONTROL_MAX_AGE, &self.max_age.to_string());
        } else {
            set(header::ACCESS_CONTROL_EXPOSE_HEADERS, &self.expose_headers.join(","));
        }
    }
}
