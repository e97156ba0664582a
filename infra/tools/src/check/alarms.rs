//! Whether anybody would hear an alarm.
//!
//! It is a warning and no failure: a stack with every default has no subscriber and serves its
//! players all the same, and a script that deploys cannot follow the link in an e-mail.

use parlor_platform::Subscribers;

use super::report::{Report, Warning};

pub(super) fn judge(subscribers: Option<Subscribers>, report: &mut Report) {
    let (problem, fix) = match subscribers {
        Some(Subscribers { confirmed: 1.., .. }) => {
            return report.pass("the alarms have a subscriber");
        }
        Some(Subscribers { pending: 1.., .. }) => (
            "nobody is subscribed to the alarms: a subscription still waits to be confirmed",
            "Follow the link in the e-mail from AWS Notifications. The SNS console can send it again.",
        ),
        Some(_) => (
            "nobody is subscribed to the alarms",
            "Deploy with AlarmEmail set and confirm the e-mail, or subscribe to the topic AlarmTopicArn.",
        ),
        None => (
            "the stack could not say whether anybody is subscribed to the alarms",
            "Read the operator function's log. Its role needs sns:GetTopicAttributes on that topic.",
        ),
    };
    report.warn(Warning { problem, fix });
}
