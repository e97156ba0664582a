//! The secrets and subscriptions that the host answers for in place of Secrets Manager and SNS.

use std::collections::HashMap;

use parlor_platform::Subscribers;
use serde_json::Value;

use super::intrinsics::Scope;

/// The protocols whose subscriber must confirm. The host sends nothing, so here nobody does.
const CONFIRMING: [&str; 4] = ["email", "email-json", "http", "https"];

/// Each is by the logical id of its secret or topic.
#[derive(Default)]
pub(crate) struct StandIns {
    /// `None` for one that AWS would generate.
    pub secrets: HashMap<String, Option<String>>,
    pub subscribers: HashMap<String, Subscribers>,
}

impl StandIns {
    /// A resource that the host cannot evaluate is left out, since perhaps no function reads it.
    pub(super) fn read(&mut self, kind: &str, name: &str, properties: &Value, scope: &Scope) {
        let text = |property: &str| scope.text(&properties[property]).ok();
        match kind {
            "AWS::SecretsManager::Secret" => {
                let secret = text("SecretString");
                if secret.is_some() || properties.get("GenerateSecretString").is_some() {
                    self.secrets.insert(name.to_owned(), secret);
                }
            }
            "AWS::SNS::Subscription" => {
                let Some((topic, protocol)) = text("TopicArn").zip(text("Protocol")) else {
                    return;
                };
                let subscribers = self.subscribers.entry(topic).or_default();
                match CONFIRMING.contains(&protocol.as_str()) {
                    true => subscribers.pending += 1,
                    false => subscribers.confirmed += 1,
                }
            }
            _ => {}
        }
    }
}
