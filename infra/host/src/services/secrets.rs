//! What Secrets Manager holds. Where AWS has the ARN of a secret from outside the stack, the host
//! has the path of a file.

use std::{collections::HashMap, fs};

use anyhow::{Context, Result, anyhow};
use parlor_core::check_service_account;
use parlor_platform::input;

use crate::template::Stack;

/// Reads the files that the stack's settings name, so that a wrong one stops the host at start.
pub(super) fn read_files(stack: &Stack) -> Result<HashMap<String, String>> {
    let paths = stack.functions.iter().filter_map(|it| it.settings.get("FCM_CREDENTIALS"));
    let paths = paths.map(|path| path.trim()).filter(|path| !path.is_empty());
    paths.map(|path| Ok((path.to_owned(), service_account(path)?))).collect()
}

fn service_account(path: &str) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read --fcm-credentials {path}"))?;
    let refusal = |why: &str| anyhow!("{path} is not a service account's key: {why}");
    let json = input::text(&bytes).map_err(|_| refusal("it is not text"))?;
    check_service_account(&json).map_err(|why| refusal(&why))?;
    Ok(json.into_owned())
}
