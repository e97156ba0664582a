//! Every balance is the sum of its ledger.

use std::{collections::BTreeMap, num::Wrapping};

use parlor_platform::{Context, Result, store::Row};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::ledger::{Account, Cause, Line};
use crate::{
    area::{Check, Step, Sum, confirmed, gather},
    tables,
};

/// Wallets' items are small and cheap to check, so a step takes more of them.
pub(super) const CHECK: Check = Check {
    table: tables::WALLETS,
    items_per_unit: 5,
    counts: &["wallets", "lines"],
    run: |ctx, rows, step| Box::pin(check(ctx, rows, step)),
};

/// A wallet as it was read, and how much of its ledger has been added up. Lines that were posted
/// since are left out.
#[derive(Clone, Serialize, Deserialize)]
struct LedgerSum {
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

async fn check(ctx: &Context, rows: &[Row], step: &mut Step) -> Result<()> {
    let (accounts, lines) = (step.open::<Account>(rows), step.open::<Line>(rows));
    step.count("wallets", accounts.len());
    step.count("lines", lines.len());

    let mut newest = BTreeMap::new();
    for line in &lines {
        let number = newest.entry(&line.uid).or_insert(0);
        *number = line.number.max(*number);
    }
    let counted = newest.into_iter().map(|(uid, number)| {
        confirmed(format!("wallet {uid}"), move || check_counted(ctx, uid, number))
    });
    gather(counted.collect(), &mut step.findings).await?;

    let mut sums: Vec<LedgerSum> = step.take_left_over()?;
    sums.extend(accounts.into_iter().map(LedgerSum::of));
    add_up(ctx, &sums, step).await
}

async fn check_counted(ctx: &Context, uid: &PlayerId, number: u64) -> Result<((), Vec<String>)> {
    let account = ctx.get::<Account>(Account::key_of(uid)).await?;
    let counted = account.map_or(0, |account| account.wallet.lines);
    let problem = format!("It counts {counted} lines, but its ledger has a line {number}.");
    Ok(((), Vec::from_iter((number > counted).then_some(problem))))
}

/// Adds up the next lines of each ledger, and leaves over those that are longer.
async fn add_up(ctx: &Context, sums: &[LedgerSum], step: &mut Step) -> Result<()> {
    let (at_most, recent_from) = (step.size, step.recent_from);
    let checks = sums.iter().map(|sum| {
        confirmed(format!("wallet {}", sum.uid), move || {
            sum.clone().add_lines(ctx, at_most, recent_from)
        })
    });
    let sums = gather(checks.collect(), &mut step.findings).await?;
    let (unfinished, finished): (Vec<_>, Vec<_>) =
        sums.into_iter().partition(|sum| sum.added < sum.lines);
    for sum in finished {
        step.totals.balances_cents += sum.balance;
        step.totals.adjustments_cents += sum.adjustments;
        step.totals.moving_cents -= sum.recent;
    }
    step.leave(&unfinished);
    Ok(())
}

impl LedgerSum {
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
