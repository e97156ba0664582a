//! `If-Match` and `If-None-Match` on a write. The `headers` crate would refuse tags that the API accepts.

use axum::http::{HeaderMap, HeaderName, header};
use parlor_platform::{Code, Result};

const PRECONDITION_FAILED: Code = Code::FAILED_PRECONDITION.with_http(412);

/// What a request expects to find.
pub struct Precondition {
    if_match: Option<Tags>,
    if_none_match: Option<Tags>,
}

struct Tags(Vec<String>);

impl Tags {
    /// Forgives missing quotes, and the `W/` that a compressing proxy adds.
    fn read(headers: &HeaderMap, name: HeaderName) -> Option<Self> {
        let lists = headers.get_all(&name).iter().map(|value| value.to_str().unwrap_or_default());
        let tags = lists.flat_map(|list| list.split(','));
        let tags = tags.map(|tag| tag.trim().trim_start_matches("W/").trim_matches('"').to_owned());
        headers.contains_key(&name).then(|| Self(tags.collect()))
    }

    fn include(&self, current: Option<&str>) -> bool {
        current.is_some_and(|current| self.0.iter().any(|tag| tag == "*" || tag == current))
    }
}

impl Precondition {
    pub fn of(headers: &HeaderMap) -> Self {
        Self {
            if_match: Tags::read(headers, header::IF_MATCH),
            if_none_match: Tags::read(headers, header::IF_NONE_MATCH),
        }
    }

    /// Refuses unless the request allows for a `thing` with this tag, or for none.
    pub fn check(&self, thing: &str, current: Option<&str>) -> Result<()> {
        if self.if_match.as_ref().is_some_and(|tags| !tags.include(current)) {
            Err(PRECONDITION_FAILED
                .because(format!("`If-Match` is not the {thing}'s current ETag. Read it again.")))
        } else if self.if_none_match.as_ref().is_some_and(|tags| tags.include(current)) {
            Err(PRECONDITION_FAILED
                .because(format!("`If-None-Match` matches: the {thing} exists.")))
        } else {
            Ok(())
        }
    }
}

/// A tag as the `ETag` header carries it.
pub fn quoted(tag: &str) -> String {
    format!("\"{tag}\"")
}
