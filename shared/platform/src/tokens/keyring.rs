//! The current and the previous version of the signing secret, cached.

use chrono::TimeDelta;
use tokio::sync::Mutex;

use super::SigningKey;
use crate::{Context, Error, Result, Time};

/// How long a retired key may still be used by a warm instance.
const FRESH: TimeDelta = TimeDelta::minutes(5);
/// An unknown key id may mean a rotation, but anyone can invent one, so it causes a fetch only this often.
const RECHECK: TimeDelta = TimeDelta::seconds(1);

#[derive(Clone, Copy)]
enum Stage {
    Current,
    Previous,
}

impl Stage {
    fn label(self) -> &'static str {
        match self {
            Self::Current => "AWSCURRENT",
            Self::Previous => "AWSPREVIOUS",
        }
    }
}

#[derive(Default)]
struct Keyring([Mutex<Option<Fetched>>; 2]);

struct Fetched {
    key: Option<SigningKey>,
    at: Time,
}

pub(crate) async fn current(ctx: &Context) -> Result<SigningKey> {
    cached(ctx, Stage::Current, FRESH)
        .await?
        .ok_or_else(|| Error::internal("the signing secret has no value"))
}

pub(super) async fn find(ctx: &Context, key_id: &str) -> Result<Option<SigningKey>> {
    for max_age in [FRESH, RECHECK] {
        for stage in [Stage::Current, Stage::Previous] {
            if let Some(key) = cached(ctx, stage, max_age).await?.filter(|key| key.id == key_id) {
                return Ok(Some(key));
            }
        }
    }
    Ok(None)
}

async fn cached(ctx: &Context, stage: Stage, max_age: TimeDelta) -> Result<Option<SigningKey>> {
    let keyring = ctx.cached(Keyring::default);
    let mut slot = keyring.0[stage as usize].lock().await;
    if let Some(fetched) = slot.as_ref().filter(|fetched| ctx.wall_time() - fetched.at < max_age) {
        return Ok(fetched.key.clone());
    }
    let secret = ctx.secret_version(ctx.required_setting("SIGNING_SECRET")?, stage.label()).await?;
    let key = secret.as_deref().map(SigningKey::new).transpose()?;
    *slot = Some(Fetched { key: key.clone(), at: ctx.wall_time() });
    Ok(key)
}
