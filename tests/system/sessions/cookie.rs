//! The cookie that gives a browser its session back.

use parlor::client::{Method, Reply};
use serde_json::{Value, json};

use super::{Device, assert_refused};
use crate::app::TestApp;

const GUEST: &str = "/api/auth/guest";
const OWN_PAGE: (&str, &str) = ("sec-fetch-site", "same-origin");

async fn send(app: &TestApp, route: &str, headers: &[(&str, &str)], body: Value) -> Reply {
    let (method, path) = route.split_once(' ').unwrap_or(("POST", route));
    let client = app.anonymous();
    let request = client.request(Method::from_bytes(method.as_bytes()).unwrap(), path).json(&body);
    let request =
        headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
    client.send(request).await
}

fn set_cookie(reply: &Reply) -> Option<&str> {
    reply.headers.get("set-cookie").map(|value| value.to_str().unwrap())
}

/// A guest, and the cookie as their browser sends it.
async fn visitor(app: &TestApp) -> (Device, String) {
    let reply = send(app, GUEST, &[OWN_PAGE], json!({"cookie": true})).await;
    let cookie = set_cookie(&reply).unwrap().split(';').next().unwrap().to_owned();
    (Device::of(app, reply.ok()), cookie)
}

#[tokio::test]
async fn the_cookie_brings_its_session_back_until_that_is_signed_out() {
    let app = TestApp::start().await;
    let (ann, cookie) = visitor(&app).await;
    let sent = format!("theme=dark; {cookie}");
    let back = async |page| {
        send(&app, GUEST, &[page, ("cookie", &sent)], json!({"cookie": true})).await.ok()
    };

    for page in [OWN_PAGE, ("origin", app.host.url())] {
        assert_eq!(back(page).await["refreshToken"], ann.refresh_token);
    }
    let unasked = send(&app, GUEST, &[OWN_PAGE, ("cookie", &sent)], json!({})).await;
    assert_eq!(set_cookie(&unasked), None);
    assert_ne!(unasked.ok()["uid"], ann.uid);

    ann.sign_out(&ann).await.ok();
    assert_ne!(back(OWN_PAGE).await["uid"], ann.uid);
}

#[tokio::test]
async fn no_other_site_reads_sets_or_clears_it_though_cors_allows_that_site() {
    let app = TestApp::with(&[("CorsOrigins", "https://other.invalid,*")]).await;
    let (ann, cookie) = visitor(&app).await;
    let other = ("origin", "https://other.invalid");

    for page in [
        vec![],
        vec![other],
        vec![("origin", "null")],
        vec![other, ("sec-fetch-site", "cross-site")],
        vec![other, ("sec-fetch-site", "same-site")],
    ] {
        let headers = [&page[..], &[("cookie", &cookie)]].concat();
        let guest = send(&app, GUEST, &headers, json!({"cookie": true})).await;
        let refresh = json!({"refreshToken": ann.refresh_token, "cookie": true});
        let refreshed = send(&app, "/api/auth/refresh", &headers, refresh).await;
        let cleared = send(&app, "DELETE /api/auth/cookie", &headers, json!({})).await;

        assert_eq!([&guest, &refreshed, &cleared].map(set_cookie), [None; 3], "{page:?}");
        assert_ne!(guest.ok()["uid"], ann.uid, "{page:?}");
        cleared.refused(403, "PERMISSION_DENIED");
    }
}

#[tokio::test]
async fn it_stands_in_for_no_token() {
    let app = TestApp::start().await;
    let (_, cookie) = visitor(&app).await;
    let headers = [OWN_PAGE, ("cookie", &cookie)];

    for route in ["GET /api/me", "DELETE /api/me", "POST /api/auth/device-code"] {
        assert_refused(send(&app, route, &headers, json!({})).await);
    }
}

#[tokio::test]
async fn over_https_it_is_bound_to_its_host_and_hidden_from_scripts() {
    let app = TestApp::start().await;
    let ann = Device::guest(&app).await;
    let headers = [OWN_PAGE, ("x-forwarded-proto", "https")];

    let refresh = json!({"refreshToken": ann.refresh_token, "cookie": true});
    let set = send(&app, "/api/auth/refresh", &headers, refresh).await;
    let cleared = send(&app, "DELETE /api/auth/cookie", &headers, json!({})).await;

    let rest = "Path=/; Secure; HttpOnly; SameSite=Strict";
    let expected = format!("__Host-parlor={}; Max-Age=34560000; {rest}", ann.refresh_token);
    assert_eq!(set_cookie(&set), Some(expected.as_str()));
    assert_eq!(set_cookie(&cleared).unwrap(), format!("__Host-parlor=; Max-Age=0; {rest}"));
}
