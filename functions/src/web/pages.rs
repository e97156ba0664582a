//! The browser app's files.

use axum::{
    Json,
    http::{HeaderMap, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use parlor_platform::{Context, Error, Result};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::realtime::socket_url;

const PAGE: &str = "app/index.html";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AppConfig {
    deep_link_scheme: String,
}

/// The browser app.
#[utoipa::path(get, path = "/", tag = "Pages", security(()),
    responses((status = 200, description = "The app", content_type = "text/html", body = String)))]
pub async fn app(ctx: Context, headers: HeaderMap) -> Result<Response> {
    serve(&ctx, &headers, PAGE)
}

/// An invite: offers the native app, and plays in the browser.
#[utoipa::path(get, path = "/join/{code}", tag = "Pages", security(()), params(("code" = String, Path)),
    responses((status = 200, description = "The app, which reads the code from its address", content_type = "text/html", body = String)))]
pub async fn invite_page(ctx: Context, headers: HeaderMap) -> Result<Response> {
    serve(&ctx, &headers, PAGE)
}

pub async fn file(ctx: Context, headers: HeaderMap, uri: Uri) -> Result<Response> {
    serve(&ctx, &headers, uri.path().trim_start_matches('/'))
}

pub async fn config(ctx: Context) -> Result<Json<AppConfig>> {
    Ok(Json(AppConfig { deep_link_scheme: ctx.required_setting("DEEP_LINK_SCHEME")?.to_owned() }))
}

fn serve(ctx: &Context, request: &HeaderMap, path: &str) -> Result<Response> {
    let asset =
        parlor_web::asset(path).ok_or_else(|| Error::not_found("There is no such file."))?;
    let etag = format!("\"{}\"", hex::encode(&Sha256::digest(asset.bytes)[..12]));
    let is_cached = request.get(header::IF_NONE_MATCH).is_some_and(|known| known == etag.as_str());
    let headers = [
        (header::CONTENT_TYPE, asset.content_type.to_owned()),
        (header::CONTENT_SECURITY_POLICY, security_policy(&socket_url(ctx)?)),
        (header::REFERRER_POLICY, "no-referrer".to_owned()),
        // File names carry no hash, so a browser keeps each file and asks whether it has changed.
        (header::CACHE_CONTROL, "no-cache".to_owned()),
        (header::ETAG, etag),
    ];
    Ok(if is_cached {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, asset.bytes).into_response()
    })
}

fn security_policy(socket_url: &str) -> String {
    let socket_origin = socket_url.splitn(4, '/').take(3).collect::<Vec<_>>().join("/");
    format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
         connect-src 'self' {socket_origin}; manifest-src 'self'; base-uri 'none'; form-action 'self'; \
         frame-ancestors 'none'; require-trusted-types-for 'script'"
    )
}
