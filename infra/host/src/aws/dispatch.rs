//! Hands a call to its service, and serves those that are too small for a file: secrets, the quota,
//! a topic's subscribers and sockets.

use anyhow::Result;
use axum::body::Bytes;
use serde_json::{Value, json};

use super::{
    caller::{Caller, Denied},
    reply::Reply,
};
use crate::services::{Fault, Invocation};

const MANAGE_CONNECTIONS: &str = "execute-api:ManageConnections";

impl Caller {
    /// `target` is the `X-Amz-Target` header, and `path` includes the query.
    pub(super) async fn call(&self, method: &str, target: &str, path: &str, body: Bytes) -> Reply {
        let _call =
            Invocation::current().map(|invocation| invocation.begin_call(&self.services.meter));
        // Lets calls that were made together all start before any of them ends.
        tokio::task::yield_now().await;
        if self.injects(Fault::Throttle) {
            return Reply::error(400, "ThrottlingException", "Rate exceeded");
        }
        if self.injects(Fault::ServerError) {
            return Reply::server_error("an injected fault");
        }
        self.dispatch(method, target, path, body).await.unwrap_or_else(|error| {
            match error.downcast::<Denied>() {
                Ok(denied) => Reply::error(400, "AccessDeniedException", &denied.to_string()),
                Err(error) if error.is::<serde_json::Error>() => {
                    Reply::error(400, "SerializationException", &error.to_string())
                }
                Err(error) => Reply::server_error(&format!("{error:#}")),
            }
        })
    }

    async fn dispatch(&self, method: &str, target: &str, path: &str, body: Bytes) -> Result<Reply> {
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
            _ if path.ends_with("/account-settings") => self.get_account_settings(),
            _ if path.contains("Action=GetTopicAttributes") => self.get_topic_attributes(path),
            _ => match path.split_once("/@connections/") {
                Some((_, socket_id)) if method == "DELETE" => self.delete_connection(socket_id),
                Some((_, socket_id)) => self.post_to_connection(socket_id, &body).await,
                None => Ok(Reply::not_served(&format!("{target} {path}"))),
            },
        }
    }

    fn get_secret(&self, request: &Value) -> Result<Reply> {
        let id = request["SecretId"].as_str().unwrap_or_default();
        let covers = |granted: &str| granted == "*" || granted.trim().trim_end_matches(".Id") == id;
        self.require("secretsmanager:GetSecretValue", covers)?;
        let is_current = request["VersionStage"].as_str().is_none_or(|it| it == "AWSCURRENT");
        Ok(match self.services.secrets.lock().get(id).filter(|_| is_current) {
            Some(secret) => Reply::ok(json!({"SecretString": secret})),
            None => {
                Reply::error(400, "ResourceNotFoundException", "There is no such secret or version")
            }
        })
    }

    fn get_topic_attributes(&self, path: &str) -> Result<Reply> {
        let topic = path.split(['?', '&']).find_map(|field| field.strip_prefix("TopicArn="));
        let topic = topic.unwrap_or_default();
        self.require("sns:GetTopicAttributes", |granted| granted == topic)?;
        let subscribers = self.services.subscribers.get(topic).copied().unwrap_or_default();
        let entries = [("Confirmed", subscribers.confirmed), ("Pending", subscribers.pending)]
            .map(|(state, count)| {
                format!("<entry><key>Subscriptions{state}</key><value>{count}</value></entry>")
            })
            .concat();
        Ok(Reply::xml(format!(
            "<GetTopicAttributesResponse><GetTopicAttributesResult><Attributes>{entries}\
             </Attributes></GetTopicAttributesResult></GetTopicAttributesResponse>"
        )))
    }

    fn get_account_settings(&self) -> Result<Reply> {
        self.require("lambda:GetAccountSettings", |_| true)?;
        let limit = self.services.concurrency.limit();
        Ok(Reply::ok(json!({"AccountLimit": {"UnreservedConcurrentExecutions": limit}})))
    }

    fn delete_connection(&self, socket_id: &str) -> Result<Reply> {
        self.require(MANAGE_CONNECTIONS, |granted| allows_method(granted, "DELETE"))?;
        Ok(if self.services.sockets.lose(socket_id) { Reply::ok(json!({})) } else { gone() })
    }

    async fn post_to_connection(&self, socket_id: &str, message: &[u8]) -> Result<Reply> {
        self.require(MANAGE_CONNECTIONS, |granted| allows_method(granted, "POST"))?;
        if self.injects(Fault::HungPush) {
            std::future::pending::<()>().await;
        }
        if self.injects(Fault::GonePush) {
            self.services.sockets.lose(socket_id);
        }
        if !self.services.sockets.post(socket_id, &String::from_utf8_lossy(message)) {
            return Ok(gone());
        }
        self.services.meter.count(|usage| usage.pushes += 1);
        Ok(Reply::ok(json!({})))
    }
}

/// A socket API's resource is `API/STAGE/METHOD/@connections/ID`. One that stops short ends in a wildcard.
fn allows_method(resource: &str, method: &str) -> bool {
    resource.split('/').nth(2).is_none_or(|granted| granted == method || granted == "*")
}

fn gone() -> Reply {
    Reply::error(410, "GoneException", "The connection is gone")
}
