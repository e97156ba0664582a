//! Whether each function behind the HTTP API starts, and can read the signing key.

use anyhow::{Context, Result, anyhow, ensure};
use parlor_host::template::{FunctionSpec, Stack, Trigger};

use super::report::Report;
use crate::client::{Client, Reply};

/// One at a time, so that a new account is not throttled.
pub(super) async fn try_each(operator: &Client, stack: &Stack, report: &mut Report) -> Result<()> {
    // It names the real key, so a function must fetch that to refuse it, and it permits nothing.
    let (signed, _) = (operator.token().and_then(|token| token.rsplit_once('.')))
        .context("that is not a token from `parlor token --operator`")?;
    let stranger = operator.with_token(&format!("{signed}.{}", "A".repeat(43)));
    for function in &stack.functions {
        let Some((method, path)) = harmless_route(function) else { continue };
        let reply = stranger.send(stranger.request(method.parse()?, &path)).await;
        ensure!(reply.status != 0, "cannot reach {}: {}", operator.url(), reply.message());
        let fix = diagnose(&reply);
        let problem = || anyhow!("{method} {path} answered {}: {}", reply.status, reply.message());
        let outcome = fix.map_or(Ok(()), |_| Err(problem()));
        report.note(&format!("{} starts", function.binary), outcome, fix.unwrap_or_default());
    }
    Ok(())
}

/// A read if it has one, since a write might need no token.
fn harmless_route(function: &FunctionSpec) -> Option<(&str, String)> {
    let routes = function.triggers.iter().filter_map(|trigger| match trigger {
        Trigger::Http { method, path } => Some((method.as_str(), path)),
        _ => None,
    });
    let (method, path) =
        routes.min_by_key(|&(method, path)| (method != "GET", path.contains('{'), path.len()))?;
    Some((method, path.replace(['{', '}'], "")))
}

/// The likely fix, unless the function itself answered and was well. The gateway's answers have no code.
fn diagnose(reply: &Reply) -> Option<&'static str> {
    Some(match (reply.status, reply.code()) {
        (404, _) => {
            "The API lacks this route. Check --url, and deploy the release that this command is from."
        }
        (200, _) | (..500, Some(_)) => return None,
        (_, Some(_)) => {
            "It starts, and then fails. Its log says why: often a role that cannot read the signing secret."
        }
        (429 | 503, None) => {
            "It is throttled. Raise Lambda's quota of concurrent executions, or ApiRateLimit."
        }
        (500.., None) => {
            "It does not start. If none does, the binaries may be for another processor than the template's Architectures: run sam build, and deploy what it built."
        }
        (_, None) => "Something in front of the API answered in its place. Check --url.",
    })
}
