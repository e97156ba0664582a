//! Mismatches, and making sure of them.

use std::{fmt::Display, time::Duration};

use futures::{StreamExt, TryStreamExt, stream};
use parlor_platform::{Code, Result};
use serde::Serialize;
use utoipa::ToSchema;

const CHECKS_AT_ONCE: usize = 16;
/// Far longer than the moment in which a read can see some of a transaction's writes and not others.
const SECOND_LOOK_AFTER: Duration = Duration::from_millis(250);

/// Something that does not add up.
#[derive(Debug, Serialize, ToSchema)]
pub struct Finding {
    /// `wallet UID`, `board ID`, `rating UID`, `rating UID in GAME`, `item KEY` or `total`.
    subject: String,
    problem: String,
}

impl Finding {
    /// A `problem`, in a sentence, with `subject`.
    pub fn new(subject: impl Display, problem: impl Display) -> Self {
        Self { subject: subject.to_string(), problem: problem.to_string() }
    }
}

/// Runs a check, and believes what it finds only from a second run.
pub async fn confirmed<T, F>(
    subject: impl Display,
    check: impl Fn() -> F,
) -> Result<(Option<T>, Vec<Finding>)>
where
    F: Future<Output = Result<(T, Vec<String>)>>,
{
    let mut outcome = check().await;
    if outcome.as_ref().is_ok_and(|(_, problems)| !problems.is_empty()) {
        tokio::time::sleep(SECOND_LOOK_AFTER).await;
        outcome = check().await;
    }
    let (value, problems) = match outcome {
        Ok((value, problems)) => (Some(value), problems),
        // One damaged item must not end the audit of all the others.
        Err(error) if error.code() == Code::INTERNAL => {
            (None, vec![format!("It cannot be checked. {error}")])
        }
        Err(error) => return Err(error),
    };
    Ok((value, problems.iter().map(|problem| Finding::new(&subject, problem)).collect()))
}

/// Runs checks a few at once, and moves what they find to `findings`.
pub async fn gather<T>(
    checks: Vec<impl Future<Output = Result<(Option<T>, Vec<Finding>)>>>,
    findings: &mut Vec<Finding>,
) -> Result<Vec<T>> {
    let outcomes: Vec<_> = stream::iter(checks).buffered(CHECKS_AT_ONCE).try_collect().await?;
    let (values, found): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
    findings.extend(found.into_iter().flatten());
    Ok(values.into_iter().flatten().collect())
}
