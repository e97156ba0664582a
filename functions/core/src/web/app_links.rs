//! The two files that let an invite link open a native app. Each lists no app until its settings are given.

use axum::Json;
use parlor_platform::Context;
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub(super) struct AppleAssociation {
    #[schema(inline)]
    applinks: AppleLinks,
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

/// Universal links for iOS.
#[utoipa::path(get, path = "/.well-known/apple-app-site-association", tag = "Pages", security(()),
    responses((status = 200, description = "The apps that may open invites", body = AppleAssociation)))]
pub(super) async fn apple_app_site_association(ctx: Context) -> Json<AppleAssociation> {
    let apps = list(&ctx, "APPLE_APP_IDS")
        .into_iter()
        .map(|app_id| AppleApp { app_id, paths: vec!["/join/*"] });
    Json(AppleAssociation { applinks: AppleLinks { apps: Vec::new(), details: apps.collect() } })
}

/// App links for Android.
#[utoipa::path(get, path = "/.well-known/assetlinks.json", tag = "Pages", security(()),
    responses((status = 200, description = "The app that may open invites", body = Vec<AndroidStatement>)))]
pub(super) async fn android_asset_links(ctx: Context) -> Json<Vec<AndroidStatement>> {
    let statement = ctx.setting("ANDROID_PACKAGE").map(|package| AndroidStatement {
        relation: vec!["delegate_permission/common.handle_all_urls"],
        target: AndroidApp {
            namespace: "android_app",
            package_name: package.to_owned(),
            sha256_cert_fingerprints: list(&ctx, "ANDROID_CERT_FINGERPRINTS"),
        },
    });
    Json(statement.into_iter().collect())
}

fn list(ctx: &Context, setting: &str) -> Vec<String> {
    let entries = ctx.setting(setting).unwrap_or_default().split(',').map(str::trim);
    entries.filter(|entry| !entry.is_empty()).map(str::to_owned).collect()
}
