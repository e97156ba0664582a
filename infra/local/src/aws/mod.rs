//! The AWS services that the functions call, behind the real SDK's HTTP layer. This is the one
//! place where calls are authorised, metered and faulted.

mod bus;
mod connector;
mod dynamodb;
mod operation;
mod unkindness;

use std::sync::Arc;

use anyhow::Result;
use axum::{
    body::Bytes,
    http::{Response, StatusCode, header},
};
pub use connector::{Connector, router};
use serde_json::{Value, json};
pub use unkindness::Unkindness;

use crate::{
    host::{Fault, Invocation, Services},
    template::Grant,
};

/// A function's identity.
#[derive(Debug)]
pub struct Role {
    pub function: String,
    pub grants: Vec<Grant>,
}

/// The services as one caller meets them. Without a role, nothing is denied and nothing is faulted.
#[derive(Clone)]
struct Aws {
    services: Arc<Services>,
    role: Option<Arc<Role>>,
}

/// An answer in AWS's JSON protocols.
#[derive(Clone)]
struct Reply {
    status: u16,
    body: Value,
}

impl Reply {
    fn ok(body: Value) -> Self {
        Self { status: 200, body }
    }

    fn error(status: u16, code: &str, message: &str) -> Self {
        Self { status, body: json!({"__type": code, "message": message}) }
    }

    fn into_http(self) -> Response<Vec<u8>> {
        let mut response = Response::new(serde_json::to_vec(&self.body).unwrap_or_default());
        *response.status_mut() =
            StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        response.headers_mut().insert(
            header::CONTENT_TYPE,
            header::HeaderValue::from_static("application/x-amz-json-1.0"),
        );
        response
    }
}

impl Aws {
    /// `target` is the `X-Amz-Target` header.
    async fn call(&self, target: &str, path: &str, body: Bytes) -> Reply {
        let _call =
            Invocation::current().map(|invocation| invocation.begin_call(&self.services.meter));
        // Lets calls that were made together all start before any of them ends.
        tokio::task::yield_now().await;
        if self.strikes(Fault::Throttle) {
            return Reply::error(400, "ThrottlingException", "Rate exceeded");
        }
        if self.strikes(Fault::ServerError) {
            return server_error("an injected fault");
        }
        self.dispatch(target, path, body).await.unwrap_or_else(|error| {
            match error.downcast::<Denied>() {
                Ok(denied) => Reply::error(400, "AccessDeniedException", &denied.to_string()),
                Err(error) if error.is::<serde_json::Error>() => {
                    Reply::error(400, "SerializationException", &error.to_string())
                }
                Err(error) => server_error(&format!("{error:#}")),
            }
        })
    }

    async fn dispatch(&self, target: &str, path: &str, body: Bytes) -> Result<Reply> {
        match target.split_once('.') {
            Some(("DynamoDB_20120810", operation)) => {
                self.dynamodb(operation, serde_json::from_slice(&body)?).await
            }
            Some(("AWSEvents", "PutEvents")) => {
                self.put_events(serde_json::from_slice(&body)?).await
            }
            Some(("secretsmanager", "GetSecretValue")) => {
                self.get_secret(&serde_json::from_slice(&body)?)
            }
            _ => match path.split_once("/@connections/") {
                Some((_, socket_id)) => self.post_to_connection(socket_id, &body).await,
                None => Ok(Reply::error(
                    400,
                    "UnknownOperationException",
                    &format!("The local host does not serve {target} {path}"),
                )),
            },
        }
    }

    fn get_secret(&self, request: &Value) -> Result<Reply> {
        self.require("secretsmanager:GetSecretValue", |_| true)?;
        Ok(match request["VersionStage"].as_str() {
            None | Some("AWSCURRENT") => {
                Reply::ok(json!({"SecretString": self.services.signing_secret}))
            }
            Some(_) => {
                Reply::error(400, "ResourceNotFoundException", "The secret has no such version")
            }
        })
    }

    async fn post_to_connection(&self, socket_id: &str, message: &[u8]) -> Result<Reply> {
        self.require("execute-api:ManageConnections", |_| true)?;
        if self.strikes(Fault::HungPush) {
            std::future::pending::<()>().await;
        }
        if self.strikes(Fault::GonePush) {
            self.services.sockets.lose(socket_id);
        }
        if !self.services.sockets.post(socket_id, &String::from_utf8_lossy(message)) {
            return Ok(Reply::error(410, "GoneException", "The connection is gone"));
        }
        self.services.meter.count(|usage| usage.pushes += 1);
        Ok(Reply::ok(json!({})))
    }

    /// Holds a function to its role in the template, so that a missing permission fails here first.
    fn require(&self, action: &str, covers: impl Fn(&str) -> bool) -> Result<(), Denied> {
        match &self.role {
            Some(role)
                if !role
                    .grants
                    .iter()
                    .any(|grant| grant.action == action && covers(&grant.resource)) =>
            {
                Err(Denied(format!("template.yaml does not allow {} to {action}", role.function)))
            }
            _ => Ok(()),
        }
    }

    fn strikes(&self, fault: Fault) -> bool {
        self.role.as_ref().is_some_and(|role| self.services.faults.strikes(fault, &role.function))
    }

    /// The reply to a write that took effect, if it gets one.
    async fn after_write(&self, reply: Reply) -> Reply {
        self.services.database.written.send_replace(());
        if let (Some(role), Some(invocation)) = (&self.role, Invocation::current()) {
            invocation.wrote(&role.function, &self.services.faults).await;
        }
        if self.strikes(Fault::LostReply) { server_error("an injected fault") } else { reply }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Denied(String);

fn server_error(message: &str) -> Reply {
    Reply::error(500, "InternalServerError", message)
}
