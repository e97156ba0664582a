//! The files that let a native app open invite links and use passkeys, and another site use passkeys.
//! Each lists nobody until its settings are given.

use axum::Json;
use parlor_platform::Context;
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub(super) struct AppleAssociation {
    #[schema(inline)]
    applinks: AppleLinks,
    #[schema(inline)]
    webcredentials: AppleCredentials,
}

#[derive(Serialize, ToSchema)]
struct AppleCredentials {
    apps: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct AppleLinks {
    apps: Vec<String>,
    #[schema(inline)]
    details: Vec<AppleApp>,
}

#[derive(Serialize, ToSchema)]
struct AppleApp {
    #[serde(rename = "appID")]
    app_id: String,
    paths: Vec<&'static str>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct AndroidStatement {
    relation: Vec<&'static str>,
    #[schema(inline)]
    target: AndroidApp,
}

#[derive(Serialize, ToSchema)]
struct AndroidApp {
    namespace: &'static str,
    package_name: String,
    sha256_cert_fingerprints: Vec<String>,
}

/// Universal links and passkeys for iOS.
#[utoipa::path(get, path = "/.well-known/apple-app-site-association", tag = "Pages", security(()),
    responses((status = 200, description = "The apps that may open invites", body = AppleAssociation)))]
pub(super) async fn apple_app_site_association(ctx: Context) -> Json<AppleAssociation> {
    let apps = ctx.listed_setting("APPLE_APP_IDS");
    let details = apps.iter().map(|id| AppleApp { app_id: id.clone(), paths: vec!["/join/*"] });
    Json(AppleAssociation {
        applinks: AppleLinks { apps: Vec::new(), details: details.collect() },
        webcredentials: AppleCredentials { apps },
    })
}

/// App links and passkeys for Android.
#[utoipa::path(get, path = "/.well-known/assetlinks.json", tag = "Pages", security(()),
    responses((status = 200, description = "The app that may open invites", body = Vec<AndroidStatement>)))]
pub(super) async fn android_asset_links(ctx: Context) -> Json<Vec<AndroidStatement>> {
    let statement = ctx.setting("ANDROID_PACKAGE").map(|package| AndroidStatement {
        relation: vec![
            "delegate_permission/common.handle_all_urls",
            "delegate_permission/common.get_login_creds",
        ],
        target: AndroidApp {
            namespace: "android_app",
            package_name: package.to_owned(),
            sha256_cert_fingerprints: ctx.listed_setting("ANDROID_CERT_FINGERPRINTS"),
        },
    });
    Json(statement.into_iter().collect())
}

#[derive(Serialize, ToSchema)]
pub(super) struct RelatedOrigins {
    origins: Vec<String>,
}

/// The other sites whose pages may use this domain's passkeys.
#[utoipa::path(get, path = "/.well-known/webauthn", tag = "Pages", security(()),
    responses((status = 200, description = "The parameter `PasskeyOrigins`", body = RelatedOrigins)))]
pub(super) async fn related_origins(ctx: Context) -> Json<RelatedOrigins> {
    Json(RelatedOrigins { origins: ctx.listed_setting("PASSKEY_ORIGINS") })
}
