//! The template's routes, and what the HTTP API makes of a path on its way to a function.

use std::{collections::HashMap, sync::Arc};

use anyhow::Context;
use axum::http::Method;
use parlor_platform::{Error, Result, http::single_slash};
use percent_encoding::percent_decode_str;

use crate::{
    lambdas::{Lambda, Lambdas},
    template::Trigger,
};

pub(super) struct Routes(HashMap<Method, matchit::Router<Route>>);

pub(super) struct Route {
    /// Such as `GET /api/games/{id}`.
    pub key: String,
    pub lambda: Arc<Lambda>,
}

pub(super) struct Matched<'a> {
    pub route: &'a Route,
    pub parameters: HashMap<String, String>,
    /// The event's `rawPath`, which in spite of its name is decoded.
    pub path: String,
}

impl Routes {
    pub(super) fn new(lambdas: &Lambdas) -> anyhow::Result<Self> {
        let mut routes: HashMap<Method, matchit::Router<_>> = HashMap::new();
        for lambda in lambdas.iter() {
            for trigger in &lambda.spec.triggers {
                let Trigger::Http { method, path } = trigger else { continue };
                let pattern = match path.strip_suffix("+}").and_then(|path| path.rsplit_once('{')) {
                    Some((start, name)) => format!("{start}{{*{name}}}"),
                    None => path.clone(),
                };
                let route = Route { key: format!("{method} {path}"), lambda: lambda.clone() };
                let added = routes.entry(method.parse()?).or_default().insert(pattern, route);
                added.with_context(|| format!("cannot route {method} {path}"))?;
            }
        }
        Ok(Self(routes))
    }

    /// Captures from AWS show the path decoded, cut at a `?` and decoded again. They do not show
    /// how it is matched, so this takes the case that asks most of a function: an escaped `/` or
    /// `?` stays within its parameter, and the event's path and route then disagree. Doubled
    /// slashes at the start are passed over in matching, and stay in the event.
    pub(super) fn find(&self, method: &Method, sent: &str) -> Result<Matched<'_>> {
        let path = decode(decode(sent)?.split('?').next().unwrap_or_default())?;
        let segment = |sent| Ok(decode(sent)?.replace('%', "%25").replace('/', "%2F"));
        let segments =
            single_slash(sent).split('/').map(segment).collect::<Result<Vec<_>>>()?.join("/");
        let found = (self.0.get(method).and_then(|routes| routes.at(&segments).ok()))
            .ok_or_else(|| Error::not_found(format!("There is no such route for {method}.")))?;
        let parameters = found.params.iter().map(|(name, it)| Ok((name.to_owned(), decode(it)?)));
        Ok(Matched { route: found.value, parameters: parameters.collect::<Result<_>>()?, path })
    }
}

fn decode(text: &str) -> Result<String> {
    let is_escape = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    match percent_decode_str(text).decode_utf8() {
        Ok(decoded) if text.split('%').skip(1).all(is_escape) => Ok(decoded.into_owned()),
        _ => Err(Error::invalid("The path must be escaped UTF-8, and no id in it may hold `%`.")),
    }
}
