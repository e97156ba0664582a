//! Who hears what is published to an SNS topic.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Context, Error, Result, aws_call::Service};

/// How many subscriptions a topic has, whether the stack made them or someone did by hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Subscribers {
    /// Those that get its messages.
    pub confirmed: u32,
    /// Those that get nothing until they confirm.
    pub pending: u32,
}

impl Context {
    /// Asks SNS about the topic with this ARN. The function's role needs `sns:GetTopicAttributes`.
    pub async fn subscribers(&self, topic: &str) -> Result<Subscribers> {
        let topic = topic.replace(':', "%3A");
        let path = format!("/?Action=GetTopicAttributes&TopicArn={topic}&Version=2010-03-31");
        let xml = Service("sns").get(&self.shared.aws, &path).await?;
        let count = |name| {
            attribute(&xml, name).ok_or_else(|| Error::internal(format!("SNS gave no {name}")))
        };
        Ok(Subscribers {
            confirmed: count("SubscriptionsConfirmed")?,
            pending: count("SubscriptionsPending")?,
        })
    }
}

/// Reads `<entry><key>NAME</key><value>1</value></entry>`. A `<` within any text is escaped.
fn attribute(xml: &str, name: &str) -> Option<u32> {
    let key = format!("<key>{name}</key>");
    let entry = xml.split("<entry>").find(|entry| entry.contains(&key))?;
    let (_, value) = entry.split_once("<value>")?;
    value.split_once("</value>")?.0.trim().parse().ok()
}
