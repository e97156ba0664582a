//! The socket, and through it the bus, a stream, a schedule and the functions that no route reaches.

use std::{collections::BTreeSet, time::Duration};

use anyhow::{Context, Result};
use parlor_host::template::{FunctionSpec, Stack, Trigger};
use parlor_platform::probe::{Answer, Carrier, Probe};
use serde_json::json;
use tokio::time::timeout;

use super::report::Report;
use crate::client::{Client, Socket};

const PING: &str = r#"{"action":"ping"}"#;
const LONGEST_STEP: Duration = Duration::from_secs(15);
const THE_REST: &str = "the bus, a stream, a schedule and the functions that they start";

const OPENING_FIX: &str = "Read the realtime function's log. If it has none, the WebSocket API is not deployed, or may not invoke it.";
const PUSH_FIX: &str = "Look for \"a push failed\" in the log. SOCKET_CALLBACK_URL must be the WebSocket stage's https address, and the role needs execute-api:ManageConnections.";
const BUS_FIX: &str = "The operator function needs events:PutEvents, and EVENT_BUS must name the stack's bus: events for one that does not exist vanish silently.";
const START_FIX: &str = "Read its log. With nothing there, its rule on the bus is off or may not invoke it, or the account is throttled.";
const STREAM_FIX: &str = "A new event source mapping can take minutes to start, so try again. Then read the relay's log, and its mappings' LastProcessingResult.";
const SCHEDULE_FIX: &str =
    "Enable the play-sweep function's rule on the default bus, and read that function's log.";

pub(super) async fn send(
    operator: &Client,
    socket_url: &str,
    route: &str,
    stack: &Stack,
    patience: impl Future<Output = ()>,
    report: &mut Report,
) {
    let opened = in_time(Socket::connect(socket_url)).await;
    let Some(mut socket) = report.note("a socket opens", opened, OPENING_FIX) else {
        return report.skip(&format!("a socket's push, {THE_REST}"));
    };
    let mut listener = Listener { socket: &mut socket, heard: BTreeSet::new() };
    if report.note("a socket's push", listener.catch_up().await, PUSH_FIX).is_none() {
        report.skip(THE_REST);
    } else if let Err(error) = operator.post(route, json!({})).await.result() {
        report.note::<()>("the bus", Err(error), BUS_FIX);
        report.skip("a stream, a schedule and the functions that they start");
    } else {
        let functions = stack.functions.iter().filter(|it| takes_probes(it));
        let functions: Vec<_> = functions.map(|it| it.binary.as_str()).collect();
        tokio::select! {
            _ = listener.hear_all(&functions) => {}
            () = patience => drop(listener.catch_up().await),
        }
        listener.judge(&functions, report);
    }
    drop(timeout(LONGEST_STEP, socket.close()).await);
}

async fn in_time<T>(step: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(LONGEST_STEP, step).await.ok().context("nothing came")?
}

fn takes_probes(function: &FunctionSpec) -> bool {
    let detail = Probe { socket: String::new(), via: Carrier::Bus };
    let event = json!({"source": "parlor", "detail-type": Probe::DETAIL_TYPE, "detail": detail});
    function.triggers.iter().any(|it| matches!(it, Trigger::Bus(rule) if rule.matches(&event)))
}

struct Listener<'a> {
    socket: &'a mut Socket,
    heard: BTreeSet<Answer>,
}

impl Listener<'_> {
    /// Takes one message, and says whether it was a pong.
    async fn hear(&mut self) -> Result<bool> {
        let message = self.socket.receive().await?;
        let is_pong = message["type"] == "pong";
        self.heard.extend(serde_json::from_value::<Answer>(message));
        Ok(is_pong)
    }

    /// Takes all that was sent before now.
    async fn catch_up(&mut self) -> Result<()> {
        in_time(async {
            self.socket.send(PING).await?;
            while !self.hear().await? {}
            Ok(())
        })
        .await
    }

    async fn hear_all(&mut self, functions: &[&str]) -> Result<()> {
        while !(functions.iter().all(|function| self.has_heard_from(function))
            && [Carrier::Stream, Carrier::Schedule].into_iter().all(|via| self.has_heard_by(via)))
        {
            self.hear().await?;
        }
        Ok(())
    }

    fn has_heard_from(&self, function: &str) -> bool {
        self.heard.iter().any(|answer| answer.function == function && answer.via == Carrier::Bus)
    }

    fn has_heard_by(&self, via: Carrier) -> bool {
        self.heard.iter().any(|answer| answer.via == via)
    }

    fn judge(&self, functions: &[&str], report: &mut Report) {
        let heard = |is_heard: bool, silence: &'static str| is_heard.then_some(()).context(silence);
        let by_bus = heard(self.has_heard_by(Carrier::Bus), "an event reached no function");
        if report.note("the bus", by_bus, BUS_FIX).is_some() {
            for function in functions {
                let answered = heard(self.has_heard_from(function), "it did not answer an event");
                report.note(&format!("{function} starts"), answered, START_FIX);
            }
            let relayed = heard(self.has_heard_by(Carrier::Stream), "a write did not reach notify");
            report.note("a stream, and relay starts", relayed, STREAM_FIX);
        } else {
            report.skip("a stream, and the functions that the bus starts");
        }
        let swept = heard(self.has_heard_by(Carrier::Schedule), "a due item was not swept");
        report.note("a schedule", swept, SCHEDULE_FIX);
    }
}
