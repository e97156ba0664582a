//! Sending checked records, through throttling and outages.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use reqwest::header::{CONTENT_TYPE, RETRY_AFTER};
use serde::Deserialize;

use super::{
    batches::{Batches, Entry},
    fault::printable,
};
use crate::client::{Client, Method, Reply};

/// With the pauses below, a request is given up after three to six minutes.
const TRIES: u32 = 20;
/// An address that has never answered is more likely wrong than busy.
const TRIES_FOR_A_FIRST_ANSWER: u32 = 4;
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
const LONGEST_RETRY_AFTER: Duration = Duration::from_mins(5);

/// One request at a time is enough: the server works on a batch's records side by side, and two
/// batches would only race for the leaderboards' tallies.
pub struct Upload {
    client: Client,
    progress: ProgressBar,
    has_had_answer: bool,
}

#[derive(Deserialize)]
struct Results {
    results: Vec<Outcome>,
}

#[derive(Clone, Default, Deserialize)]
struct Outcome {
    status: Status,
    kept: Vec<String>,
    message: Option<String>,
}

/// In rising order of what an operator must be told.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    #[default]
    Unchanged,
    Imported,
    Skipped,
    Refused,
}

impl Upload {
    pub fn new(client: Client, progress: ProgressBar) -> Self {
        Self { client, progress, has_had_answer: false }
    }

    /// Sends the `Players` or the `Couples`, says what became of them, and counts the refusals.
    pub async fn send(&mut self, list: &str, Batches(batches): Batches) -> Result<usize> {
        let (mut counts, mut so_far) = ([0; 4], Outcome::default());
        for batch in &batches {
            let outcomes = self.send_batch(&list.to_lowercase(), batch).await;
            let stop = format!("stopped at line {}, and it is safe to run again", batch[0].line);
            for (entry, outcome) in batch.iter().zip(outcomes.context(stop)?) {
                so_far.kept.extend(outcome.kept);
                if outcome.status > so_far.status {
                    (so_far.status, so_far.message) = (outcome.status, outcome.message);
                }
                if entry.is_last {
                    counts[so_far.status as usize] += 1;
                    self.tell(entry, std::mem::take(&mut so_far));
                    self.progress.inc(1);
                }
            }
        }
        let [same, imported, skipped, refused] = counts;
        let taken = format!("{imported} imported, {same} up to date");
        let tally = format!("{list}: {taken}, {skipped} skipped, {refused} refused.");
        if !batches.is_empty() {
            self.progress.suspend(|| println!("{tally}"));
        }
        Ok(refused)
    }

    async fn send_batch(&mut self, list: &str, batch: &[Entry]) -> Result<Vec<Outcome>> {
        let records: Vec<_> = batch.iter().map(|entry| entry.json.as_str()).collect();
        let path = format!("/api/admin/import/{list}");
        let body = format!("{{\"{list}\":[{}]}}", records.join(","));
        let mut tries = 0;
        let reply = loop {
            let request = self.client.request(Method::POST, &path).body(body.clone());
            let reply = self.client.send(request.header(CONTENT_TYPE, "application/json")).await;
            self.has_had_answer |= reply.status != 0;
            tries += 1;
            let most = if self.has_had_answer { TRIES } else { TRIES_FOR_A_FIRST_ANSWER };
            // API Gateway answers 500 for some failures of Lambda that pass.
            if tries == most || !(reply.is_retryable() || matches!(reply.status, 429 | 500)) {
                break reply;
            }
            self.progress.set_message(match reply.status {
                0 => "no answer, trying again".to_owned(),
                status => format!("{status}, trying again"),
            });
            tokio::time::sleep(pause(&reply, tries)).await;
        };
        self.progress.set_message("");
        let url = self.client.url();
        if (list, reply.status) == ("couples", 404) {
            let message = Some(format!("Couples need Memory Flip, which {url} does not have."));
            let refusal = Outcome { status: Status::Refused, kept: Vec::new(), message };
            return Ok(vec![refusal; batch.len()]);
        }
        let Results { results } =
            reply.read().with_context(|| format!("cannot import to {url}"))?;
        ensure!(results.len() == batch.len(), "the answer is not about the records that were sent");
        Ok(results)
    }

    fn tell(&self, Entry { line, id, .. }: &Entry, Outcome { status, kept, message }: Outcome) {
        let (message, kept) = (message.unwrap_or_default(), kept.join("`, `"));
        let news = match status {
            Status::Refused => format!("was refused. {message}"),
            Status::Skipped => format!("was skipped. {message}"),
            _ if !kept.is_empty() => format!("keeps what was changed here: `{kept}`. {message}"),
            _ if !message.is_empty() => format!("was imported. {message}"),
            _ => return,
        };
        let line = printable(&format!("line {line}: {id} {news}"));
        self.progress.suspend(|| println!("{}", line.trim_end()));
    }
}

/// Doubles with each try, with jitter, and is at least what the server asks for.
fn pause(reply: &Reply, tries: u32) -> Duration {
    let asked = reply.headers.get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
    let own = FIRST_PAUSE.saturating_mul(1 << (tries - 1)).min(LONGEST_PAUSE);
    let asked = Duration::from_secs(asked.unwrap_or(0)).min(LONGEST_RETRY_AFTER);
    own.mul_f64(rand::random_range(0.5..1.0)).max(asked)
}
