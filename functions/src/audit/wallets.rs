//! Every balance is the sum of its ledger.

use std::num::Wrapping;

use parlor_platform::{Context, Result, store::Row};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::{
    finding::{Finding, confirmed, gather, open},
    progress::{Progress, count},
    totals::Sum,
};
use crate::wallet::{Account, Cause, Line};

/// A wallet as it was read, and how much of its ledger has been added up. Lines that were posted
/// since are left out.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tally {
    uid: PlayerId,
    balance: i64,
    lines: u64,
    added: u64,
    sum: Sum,
    /// What the last line that was added says the balance was.
    stated: Sum,
    adjustments: Sum,
    /// The part of the sum that recently came from boards.
    recent: Sum,
}

pub(super) async fn check(
    ctx: &Context,
    rows: &[Row],
    progress: &mut Progress,
    lines_a_step: u16,
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    let accounts: Vec<Account> = open(rows, &mut findings);
    let lines: Vec<Line> = open(rows, &mut findings);
    count(&mut progress.checked.wallets, accounts.len());
    count(&mut progress.checked.lines, lines.len());

    findings.extend(super::lines::check(ctx, &lines).await?);
    progress.unfinished.extend(accounts.into_iter().map(Tally::of));
    findings.extend(go_on(ctx, progress, lines_a_step).await?);
    Ok(findings)
}

/// Adds up the next lines of every unfinished ledger.
pub(super) async fn go_on(
    ctx: &Context,
    progress: &mut Progress,
    lines_a_step: u16,
) -> Result<Vec<Finding>> {
    let (tallies, recent_from) = (std::mem::take(&mut progress.unfinished), progress.recent_from);
    let checks = tallies.iter().map(|tally| {
        let add = move || tally.clone().add_lines(ctx, lines_a_step, recent_from);
        confirmed(format!("wallet {}", tally.uid), add)
    });
    let mut findings = Vec::new();
    for tally in gather(checks.collect(), &mut findings).await? {
        if tally.added < tally.lines {
            progress.unfinished.push(tally);
        } else {
            progress.totals.balances_cents += tally.balance;
            progress.totals.adjustments_cents += tally.adjustments;
            progress.totals.moving_cents -= tally.recent;
        }
    }
    Ok(findings)
}

impl Tally {
    fn of(Account { uid, wallet, .. }: Account) -> Self {
        let (balance, lines, zero) = (wallet.balance.signed(), wallet.lines, Wrapping(0));
        Self {
            uid,
            balance,
            lines,
            added: 0,
            sum: zero,
            stated: zero,
            adjustments: zero,
            recent: zero,
        }
    }

    async fn add_lines(
        mut self,
        ctx: &Context,
        at_most: u16,
        recent_from: Time,
    ) -> Result<(Self, Vec<String>)> {
        let first = self.added.saturating_add(1);
        let last = self.lines.min(self.added.saturating_add(at_most.into()));
        let [from, to] = [first, last].map(|number| Line::key_of(&self.uid, number));
        let lines = ctx.query::<Line>(from.pk).between(from.sk, to.sk).all().await?;

        let mut problems = Vec::new();
        let missing = last.saturating_sub(self.added).saturating_sub(lines.len() as u64);
        if missing > 0 {
            problems.push(format!("Of its lines {first} to {last}, {missing} cannot be found."));
        }
        for line in &lines {
            let (number, amount) = (line.number, Wrapping(line.amount_cents));
            let (stated, follows) = (line.balance_cents, (self.stated + amount).0);
            if stated != follows {
                problems.push(format!(
                    "Line {number} leaves {stated} cents, and should leave {follows}."
                ));
            }
            self.stated = Wrapping(stated);
            self.sum += amount;
            match line.cause {
                Cause::Adjustment { .. } => self.adjustments += amount,
                Cause::Board { .. } if line.at >= recent_from => self.recent += amount,
                Cause::Board { .. } => {}
            }
        }
        // With no line at all here, the count itself is damaged, and could be followed for ever.
        self.added = if lines.is_empty() { self.lines } else { last };
        if self.added >= self.lines && self.sum.0 != self.balance {
            let (balance, sum) = (self.balance, self.sum);
            problems
                .push(format!("Its balance is {balance} cents, but its ledger adds up to {sum}."));
        }
        Ok((self, problems))
    }
}
