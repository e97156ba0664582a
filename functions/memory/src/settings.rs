//! What the template's parameters say of Memory Flip.

use chrono::TimeDelta;
use parlor_platform::{Context, Error, Result, input};
use serde::de::DeserializeOwned;

pub(crate) fn setting<T: DeserializeOwned>(ctx: &Context, name: &str) -> Result<Option<T>> {
    let value = ctx.setting(name).map(|text| input::read(&text.into())).transpose();
    value.map_err(|error| Error::internal(format!("the setting {name} is wrong: {error}")))
}

/// How soon flips come back, if the deployment has shortened the five hours.
pub(crate) fn recharge(ctx: &Context) -> Result<Option<TimeDelta>> {
    let seconds = setting::<u32>(ctx, "MEMORY_RECHARGE_SECONDS")?;
    Ok(seconds.map(|seconds| TimeDelta::seconds(seconds.into())))
}
