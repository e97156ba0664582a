use aws_lambda_events::{
    apigw::ApiGatewayWebsocketProxyRequest,
    dynamodb::Event,
    eventbridge::EventBridgeEvent,
    streams::{DynamoDbBatchItemFailure, DynamoDbEventResponse},
};
use axum::Router;
use futures::future::BoxFuture;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{
    Context, Error, Result,
    http::{self, Routes},
    probe::Probe,
    store::{Change, unless_filling},
};

type Work = BoxFuture<'static, Result<()>>;

/// A Lambda function: the name of its binary, and what it does.
#[derive(Clone, Copy)]
pub struct Function {
    /// The binary's name, by which the template refers to it.
    pub name: &'static str,
    /// The code.
    pub handler: Handler,
}

/// A handler, by the kind of event that it takes.
#[derive(Clone, Copy)]
pub enum Handler {
    /// Routes behind the HTTP API.
    Http(fn() -> Routes),
    /// Called for each record of a table's stream, in order, and again after a failure.
    Stream(fn(Context, Change) -> Work),
    /// Called for an event from the bus or a schedule.
    Event(fn(Context, EventBridgeEvent) -> Work),
    /// Called when a WebSocket opens, sends or closes. An error refuses an opening one.
    Socket(fn(Context, ApiGatewayWebsocketProxyRequest) -> Work),
}

/// A function that is ready to be invoked.
pub struct Instance {
    function: Function,
    router: Router,
}

impl Function {
    /// Does what a cold start does.
    pub fn start(&self) -> Instance {
        let router = match self.handler {
            Handler::Http(routes) => http::router(routes()),
            _ => Router::new(),
        };
        Instance { function: *self, router }
    }
}

impl Instance {
    /// Handles an event, and returns what Lambda expects back for its kind.
    pub async fn handle(&self, ctx: Context, event: Value) -> Result<Value> {
        if let Some(probe) = Probe::in_event(&event) {
            probe.answer(&ctx, self.function.name).await;
            return Ok(Value::Null);
        }
        match self.function.handler {
            Handler::Http(_) => http::answer(self.router.clone(), ctx, event).await,
            // The next tick does the same work. An event has no next, so its failure must stand.
            Handler::Event(handler) if event["detail-type"] == "Scheduled Event" => {
                unless_filling(handler(ctx, parse(event)?).await).map(|_| Value::Null)
            }
            Handler::Event(handler) => handler(ctx, parse(event)?).await.map(|()| Value::Null),
            Handler::Stream(handler) => {
                let response = each_record(handler, ctx, parse(event)?).await;
                serde_json::to_value(response).map_err(Error::internal)
            }
            Handler::Socket(handler) => {
                let outcome = handler(ctx, parse(event)?).await.inspect_err(http::log_failure);
                Ok(json!({"statusCode": outcome.map_or_else(|error| error.code().http, |()| 200)}))
            }
        }
    }
}

fn parse<T: DeserializeOwned>(event: Value) -> Result<T> {
    serde_json::from_value(event)
        .map_err(|error| Error::internal(format!("not this function's kind of event: {error}")))
}

/// Stops at the first failure, since Lambda replays everything from the record that is reported.
async fn each_record(
    handler: fn(Context, Change) -> Work,
    ctx: Context,
    event: Event,
) -> DynamoDbEventResponse {
    let mut response = DynamoDbEventResponse::default();
    for record in event.records {
        let sequence_number = record.change.sequence_number.clone().unwrap_or_default();
        if let Err(error) = handler(ctx.clone(), Change::from(record.change)).await {
            tracing::error!(%error, sequence_number, "a stream record failed");
            let mut failure = DynamoDbBatchItemFailure::default();
            failure.item_identifier = Some(sequence_number);
            response.batch_item_failures.push(failure);
            break;
        }
    }
    response
}
