//! `parlor audit`.

use std::{collections::BTreeMap, process::ExitCode};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde::Deserialize;

use crate::client::Client;

const LARGEST_PAGE: u32 = 100;

#[derive(Deserialize)]
struct Page {
    items: Vec<Finding>,
    cursor: Option<String>,
    /// What is counted depends on the app's areas.
    checked: BTreeMap<String, u64>,
    totals: Option<Totals>,
}

#[derive(Deserialize)]
struct Finding {
    subject: String,
    problem: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Totals {
    adjustments_cents: i64,
    sponsored_cents: i64,
    balances_cents: i64,
    held_cents: i64,
    rake_cents: i64,
    moving_cents: i64,
}

/// Exits with 1 if anything is wrong, and prints each mismatch as it is found.
pub async fn run(operator: &Client) -> Result<ExitCode> {
    let client = operator.retrying();
    let progress = ProgressBar::new_spinner();
    let (mut cursor, mut limit, mut mismatches) = (String::new(), LARGEST_PAGE, 0);
    let last = loop {
        let reply = client.get(&format!("/api/admin/audit?limit={limit}&cursor={cursor}")).await;
        // A page of unusually long histories may not fit a function's time.
        if reply.status == 503 && limit > 1 {
            limit = limit.div_ceil(10);
            continue;
        }
        let page = reply.result().with_context(|| format!("cannot audit {}", client.url()))?;
        let mut page: Page = serde_json::from_value(page).context("that is not an audit's page")?;
        for Finding { subject, problem } in &page.items {
            progress.suspend(|| println!("MISMATCH {}: {problem}", subject.escape_debug()));
        }
        mismatches += page.items.len();
        progress.set_message(page.summary());
        match page.cursor.take() {
            Some(next) => (cursor, limit) = (next, (limit * 2).min(LARGEST_PAGE)),
            None => break page,
        }
    };
    progress.finish_and_clear();

    println!("{}", last.summary());
    last.totals.iter().for_each(Totals::print);
    match mismatches {
        0 => println!("The books are in order."),
        1 => println!("Found 1 mismatch."),
        _ => println!("Found {mismatches} mismatches."),
    }
    Ok(if mismatches == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Page {
    fn summary(&self) -> String {
        let counts = self.checked.iter().map(|(name, count)| format!("{name}: {count}"));
        format!("Checked {}", Vec::from_iter(counts).join(", "))
    }
}

impl Totals {
    fn print(&self) {
        let rows = [
            ("came in as adjustments", self.adjustments_cents),
            ("came in as free boards' prizes", self.sponsored_cents),
            ("are in wallets", self.balances_cents),
            ("are held by boards", self.held_cents),
            ("were taken as rake", self.rake_cents),
            ("were moving during the audit", self.moving_cents),
        ];
        for (words, cents) in rows {
            println!("{cents:>16} cents {words}");
        }
    }
}
