//! Telling a failure that silences everybody from one phone's. Only the first may raise an alarm.
//!
//! FCM's answer cannot tell them apart, and neither can a count: anyone can make guests, and give
//! them tokens that fail. So this looks for two things that such tokens cannot bring about.

use std::time::Duration;

use chrono::TimeDelta;
use parlor_platform::{Context, Time};
use parlor_rules::PlayerId;
use tokio::{sync::Mutex, time::timeout};

use super::fcm::{self, Message};

/// How many players' working phones must fail.
const WITNESSES: usize = 3;
const WITNESS_COUNTS_FOR: TimeDelta = TimeDelta::hours(1);
/// How long one probe answers for every message.
const PROBE_STANDS: TimeDelta = TimeDelta::seconds(10);
const PROBE_TIMEOUT: Duration = Duration::from_secs(3);
/// What a probe leaves for saving the attempt.
const RESERVE: Duration = Duration::from_secs(1);

/// The players whose phones used to ring and have failed, each with the time.
#[derive(Default)]
struct Witnesses {
    /// Since this instance last got a message through.
    of_silence: Vec<(PlayerId, Time)>,
    /// Apple or a web push service has refused the project's key. Other phones then still ring.
    of_refused_key: Vec<(PlayerId, Time)>,
}

/// Whether FCM answered the last probe, and until when that stands.
#[derive(Default)]
struct Probed(Option<(bool, Time)>);

pub(super) async fn note_delivery(ctx: &Context) {
    ctx.cached(Mutex::<Witnesses>::default).lock().await.of_silence.clear();
}

/// Notes that a phone of `uid` which used to ring has failed, and says whether enough others have.
/// This finds what a probe misses, such as another project's key.
pub(super) async fn silences_working_phones(ctx: &Context, uid: &PlayerId) -> bool {
    let cache = ctx.cached(Mutex::<Witnesses>::default);
    add_witness(&mut cache.lock().await.of_silence, uid, ctx.now())
}

/// The same for a phone whose own service has refused the project's key.
pub(super) async fn key_fails_working_phones(ctx: &Context, uid: &PlayerId) -> bool {
    let cache = ctx.cached(Mutex::<Witnesses>::default);
    add_witness(&mut cache.lock().await.of_refused_key, uid, ctx.now())
}

/// Returns whether there are enough.
fn add_witness(witnesses: &mut Vec<(PlayerId, Time)>, uid: &PlayerId, now: Time) -> bool {
    witnesses.retain(|(other, at)| other != uid && now < *at + WITNESS_COUNTS_FOR);
    witnesses.insert(0, (uid.clone(), now));
    witnesses.truncate(WITNESSES);
    witnesses.len() == WITNESSES
}

/// Whether FCM fails `message` even when it is for no player's token. One failure may be chance.
pub(super) async fn fails_without_a_phone(ctx: &Context, message: &Message<'_>) -> bool {
    let cache = ctx.cached(Mutex::<Probed>::default);
    let Probed(last) = &mut *cache.lock().await;
    if let Some((is_up, _)) = last.filter(|&(_, until)| ctx.now() < until) {
        return !is_up;
    }
    let probe = async || {
        let patience = PROBE_TIMEOUT.min(ctx.time_left().saturating_sub(RESERVE));
        timeout(patience, fcm::probe(ctx, message)).await.unwrap_or(false)
    };
    let is_up = probe().await || probe().await;
    *last = Some((is_up, ctx.now() + PROBE_STANDS));
    !is_up
}
