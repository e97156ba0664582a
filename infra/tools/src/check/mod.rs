//! `parlor check`: tries on a deployed stack what no emulator can vouch for. It makes no player,
//! and all that it leaves is a line in the operators' log.

mod alarms;
mod cors;
mod probes;
mod report;
mod starts;

use anyhow::{Result, ensure};
use parlor_host::template::Stack;
use parlor_platform::Subscribers;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rand::distr::{Alphanumeric, SampleString};
use serde::Deserialize;

pub use self::report::{Finding, Report, Verdict, Warning};
use crate::client::Client;

/// Each of these means something else in a path that is decoded and then read as a URL.
const AWKWARD: &str = "#a b\\c+é";

/// What the stack says of itself.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Plan {
    id: String,
    socket_url: String,
    cors_origins: String,
    has_score_feed: bool,
    has_phone_push: bool,
    alarm_subscribers: Option<Subscribers>,
}

impl Plan {
    /// What `template` deploys under this stack's parameters.
    fn stack(&self, template: &str) -> Result<Stack> {
        let mut parameters = vec![("CorsOrigins".to_owned(), self.cors_origins.clone())];
        // An app without Squares has no feed, and no parameter for one.
        for (name, is_on) in
            [("ScoreFeedUrl", self.has_score_feed), ("FcmCredentialsArn", self.has_phone_push)]
        {
            parameters.extend(is_on.then(|| (name.to_owned(), "on".to_owned())));
        }
        Stack::parse(template, &parameters)
    }
}

/// Checks the stack that `operator` calls against `template`. It waits for the background functions
/// until `patience` is over, which is first polled when their probes have been sent.
pub async fn run(
    operator: &Client,
    template: &str,
    patience: impl Future<Output = ()>,
    report: &mut Report,
) -> Result<()> {
    let operator = &operator.retrying();
    starts::try_each(operator, &Stack::parse(template, &[])?, report).await?;

    let id = Alphanumeric.sample_string(&mut rand::rng(), 16);
    let plan = operator.get(&route(&id)).await.read::<Plan>();
    let fix = "Use an admin's token under this stack's key, and deploy the release that this command is from.";
    let Some(plan) = report.note("the operator's token", plan, fix) else {
        report
            .skip("the alarms, CORS, path decoding, the socket, the bus, a stream and a schedule");
        return Ok(());
    };
    alarms::judge(plan.alarm_subscribers, report);
    let stack = plan.stack(template)?;
    report.note("CORS", cors::try_it(operator, &stack.cors).await, cors::FIX);
    let fix = "Whatever stands in front of the API, such as CloudFront, must pass paths on as they were sent.";
    report.note("path decoding", path_decoding(operator, &id).await, fix);
    probes::send(operator, &plan.socket_url, &route(&id), &stack, patience, report).await;
    Ok(())
}

fn route(id: &str) -> String {
    format!("/api/admin/checks/{}", utf8_percent_encode(id, NON_ALPHANUMERIC))
}

async fn path_decoding(operator: &Client, id: &str) -> Result<()> {
    let sent = format!("{id}{AWKWARD}");
    let arrived = operator.get(&route(&sent)).await.read::<Plan>()?.id;
    ensure!(arrived == sent, "{sent:?} arrived as {arrived:?}");
    Ok(())
}
