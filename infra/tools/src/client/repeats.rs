//! Which requests may be sent again when their outcome is unknown. The OpenAPI document marks the
//! operations that may not with `x-idempotent`, and repeats.json is generated from those marks.

use std::{collections::BTreeMap, sync::LazyLock};

use reqwest::{Request, RequestBuilder};
use serde::Deserialize;
use serde_json::Value;

static DOCUMENT: LazyLock<Document> = LazyLock::new(|| {
    serde_json::from_str(include_str!("repeats.json")).expect("the OpenAPI document can be read")
});

#[derive(Deserialize)]
struct Document {
    /// By path, and then by method.
    paths: BTreeMap<String, BTreeMap<String, Operation>>,
}

#[derive(Deserialize)]
struct Operation {
    #[serde(rename = "x-idempotent")]
    idempotent: Option<Idempotent>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Idempotent {
    Never,
    WithField(String),
    WithoutHeaders(Vec<String>),
}

/// Whether a second arrival changes nothing more, and gets the first one's outcome.
pub fn is_safe_to_repeat(request: &RequestBuilder) -> bool {
    request.try_clone().and_then(|copy| copy.build().ok()).is_some_and(|it| is_safe(&it))
}

fn is_safe(request: &Request) -> bool {
    if request.method().is_safe() {
        return true;
    }
    // The local host's own routes are in no document.
    if has_path(request, "/_local/clock") {
        return field(request, "advanceSeconds").as_f64() == Some(0.0);
    }
    let method = request.method().as_str().to_lowercase();
    let paths = DOCUMENT.paths.iter().filter(|(path, _)| has_path(request, path));
    let mut rules = paths.filter_map(|(_, item)| item.get(&method)?.idempotent.as_ref());
    rules.all(|rule| match rule {
        Idempotent::Never => false,
        Idempotent::WithField(name) => !field(request, name).is_null(),
        Idempotent::WithoutHeaders(names) => {
            !names.iter().any(|name| request.headers().contains_key(name))
        }
    })
}

/// Compares from the end, since the address of a deployment may have a path of its own in front.
fn has_path(request: &Request, pattern: &str) -> bool {
    let mut segments = request.url().path().rsplit('/');
    pattern.trim_start_matches('/').rsplit('/').all(|expected| {
        segments.next().is_some_and(|segment| segment == expected || expected.starts_with('{'))
    })
}

fn field(request: &Request, name: &str) -> Value {
    let body = request.body().and_then(|body| body.as_bytes()).unwrap_or_default();
    parlor_platform::input::json(body).unwrap_or_default().get(name).cloned().unwrap_or_default()
}
