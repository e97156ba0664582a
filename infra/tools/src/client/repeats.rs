//! Which requests may be sent again when their outcome is unknown. docs/api.md has the same list.

use reqwest::{Request, RequestBuilder, header};
use serde_json::Value;

/// Whether a second arrival changes nothing more, and gets the first one's outcome.
pub fn is_safe_to_repeat(request: &RequestBuilder) -> bool {
    request.try_clone().and_then(|copy| copy.build().ok()).is_some_and(|it| is_safe(&it))
}

fn is_safe(request: &Request) -> bool {
    let field = |name: &str| {
        let body = request.body().and_then(|body| body.as_bytes()).unwrap_or_default();
        parlor_platform::input::json(body)
            .unwrap_or_default()
            .get(name)
            .cloned()
            .unwrap_or(Value::Null)
    };
    // The address of a deployment may have a path of its own in front.
    let is =
        |method: &str, path| request.method() == method && request.url().path().ends_with(path);
    let segments: Vec<_> = request.url().path().rsplit('/').collect();
    let opens_a_match =
        request.method() == "POST" && matches!(segments[..], ["matches", _, "play", "api", ..]);
    let is_conditional = [header::IF_MATCH, header::IF_NONE_MATCH]
        .iter()
        .any(|it| request.headers().contains_key(it));
    !(is("POST", "/api/auth/guest")
        || is("DELETE", "/api/couples/me")
        || is("POST", "/api/admin/games") && field("gameId").is_null()
        || is("POST", "/api/admin/boards") && field("boardId").is_null()
        || is("POST", "/api/sync/memory-flip/move") && field("turnNumber").is_null()
        || (opens_a_match || is("POST", "/api/pools")) && field("requestId").is_null()
        || is("POST", "/_local/clock") && field("advanceSeconds").as_f64() != Some(0.0)
        || is_conditional && !request.method().is_safe())
}
