//! What an attempt's outcomes mean for the push, for its devices and for the alarm.

use chrono::TimeDelta;
use futures::future::join_all;
use parlor_platform::{Context, Result, Unit, store::Tx};
use parlor_rules::PlayerId;

use super::{
    fcm::{self, Message},
    outage,
    outcome::{Failure, Outcome},
    push::PhonePush,
};
use crate::notify::devices::{self, Device, Standing};

/// What an attempt leaves to do.
#[derive(Default)]
pub(super) struct Report {
    /// The ids of the devices to try again.
    pub waiting: Vec<String>,
    /// How long FCM has asked to be left alone.
    pub wait: TimeDelta,
    /// Tokens, each with its new standing.
    standings: Vec<(String, Standing)>,
    /// Tokens to forget, each with the reason.
    dropped: Vec<(String, &'static str)>,
}

impl Report {
    /// Sends `message` to each of `devices`.
    pub(super) async fn of_sending(
        ctx: &Context,
        push: &PhonePush,
        message: &Message<'_>,
        devices: &[&Device],
    ) -> Self {
        let sends: Vec<_> = devices.iter().map(|it| fcm::send(ctx, &it.token, message)).collect();
        let mut report = Self::default();
        let mut failures = Vec::new();
        let mut has_rung = false;
        for (&device, outcome) in devices.iter().zip(join_all(sends).await) {
            match outcome {
                Outcome::Sent => {
                    has_rung = true;
                    ctx.metric("PhonePushes", 1.0, Unit::Count);
                    outage::note_delivery(ctx).await;
                    report.rate(device, device.standing.after_ringing(ctx.now()));
                }
                Outcome::DeadToken(reason) => report.dropped.push((device.token.clone(), reason)),
                Outcome::Failed(failure) => failures.push((device, failure)),
            }
        }
        let uid = &push.notification.uid;
        let is_key_refused = |(device, failure): &(&Device, Failure)| {
            failure.is_key_refused && device.standing.first_rung_at.is_some()
        };
        let is_key_out =
            failures.iter().any(is_key_refused) && outage::key_fails_working_phones(ctx, uid).await;
        let is_all_out = !has_rung && fails_everybody(ctx, uid, message, &failures).await;
        for failed in failures {
            // A phone that used to ring is not to blame for the project's key.
            let is_blameless = is_key_refused(&failed);
            let is_outage = is_all_out || is_key_out && is_blameless;
            let (device, Failure { cause, retry_after, .. }) = failed;
            if is_outage {
                tracing::warn!(cause, "phone push is failing for everybody");
                ctx.metric("PhonePushFailures", 1.0, Unit::Count);
            } else {
                tracing::warn!(%uid, cause, "a phone push failed for one device");
                ctx.metric("PhoneDeviceFailures", 1.0, Unit::Count);
                if !is_blameless && (retry_after.is_none() || push.has_just_failed_for_long()) {
                    report.rate(device, device.standing.after_a_miss(ctx.now()));
                }
            }
            // In an outage even a refusal is tried again, since the operator may mend its cause.
            if is_outage || retry_after.is_some() {
                report.waiting.push(device.id.clone());
                report.wait = report.wait.max(retry_after.unwrap_or_default());
            }
        }
        report
    }

    fn rate(&mut self, device: &Device, standing: Standing) {
        if standing.is_hopeless() {
            self.dropped.push((device.token.clone(), "failing for a week"));
        } else if standing != device.standing {
            self.standings.push((device.token.clone(), standing));
        }
    }

    /// Stages what was learnt of `uid`'s devices. Usually that is nothing, and none is loaded.
    pub(super) async fn save_devices(&self, tx: &Tx, uid: &PlayerId) -> Result<()> {
        for (token, standing) in &self.standings {
            devices::set_standing(tx, uid, token, standing).await?;
        }
        let mut reasons = Vec::new();
        for (token, reason) in &self.dropped {
            if devices::remove(tx, uid, |device| device.token == *token).await? {
                reasons.push(*reason);
            }
        }
        if !reasons.is_empty() {
            let ctx = tx.ctx().clone();
            let uid = uid.clone();
            tx.after_commit(async move {
                for reason in reasons {
                    tracing::warn!(%uid, reason, "a phone's token was dropped");
                    ctx.metric("PhoneTokensDropped", 1.0, Unit::Count);
                }
            });
        }
        Ok(())
    }
}

async fn fails_everybody(
    ctx: &Context,
    uid: &PlayerId,
    message: &Message<'_>,
    failures: &[(&Device, Failure)],
) -> bool {
    let is_witness = |(device, failure): &(&Device, Failure)| {
        device.standing.first_rung_at.is_some() && !failure.can_be_provoked
    };
    if failures.iter().any(is_witness) && outage::silences_working_phones(ctx, uid).await {
        return true;
    }
    !failures.is_empty() && outage::fails_without_a_phone(ctx, message).await
}
