//! Committing many players at once.
//!
//! A ranked player changes a leaderboard's tally, so commits that ran side by side would keep losing
//! races for those. Players are therefore sorted into lanes by the shard that counts them. The lanes
//! run side by side and share no item, and each commits as many players at a time as fit.

use std::collections::{BTreeMap, BTreeSet};

use futures::{future::join_all, try_join};
use parlor_platform::{Code, Context, Result, store::Tx};

use super::{outcome::ImportOutcome, request::Record};
use crate::{
    access::{Act, Actor, Reason},
    leaderboard::shard_of,
    players::{self, Merged},
    wallet,
};

/// A transaction's hundred items, less the log's own and the few tallies that most ratings are in.
const ROOM: usize = 92;
/// The profile, directory entry, mark and log line, and the checks for a deletion and an identity.
const ITEMS_PER_PLAYER: usize = 7;
/// The account, the ledger line and its reference.
const ITEMS_PER_BALANCE: usize = 3;

/// A record or its outcome, after its place in the request.
type Numbered<T> = (usize, T);

pub(super) struct Importer<'a> {
    pub ctx: &'a Context,
    pub operator: &'a Actor,
    pub reason: Option<&'a Reason>,
}

impl Importer<'_> {
    /// The outcomes, in the order of `records`.
    pub(super) async fn import(&self, records: &[Record]) -> Result<Vec<ImportOutcome>> {
        let mut lanes: BTreeMap<u8, Vec<Numbered<&Record>>> = BTreeMap::new();
        for (nth, record) in records.iter().enumerate() {
            lanes.entry(shard_of(&record.player.uid)).or_default().push((nth, record));
        }
        // A lane that fails does not stop the others, so that a repeat has less left to do.
        let lanes: Vec<_> = lanes.values().map(|lane| self.import_lane(lane)).collect();
        let mut outcomes = BTreeMap::new();
        for lane in join_all(lanes).await {
            outcomes.extend(lane?);
        }
        Ok(outcomes.into_values().collect())
    }

    async fn import_lane(
        &self,
        lane: &[Numbered<&Record>],
    ) -> Result<Vec<Numbered<ImportOutcome>>> {
        let (places, records): (Vec<usize>, Vec<&Record>) = lane.iter().copied().unzip();
        let mut outcomes = Vec::new();
        let mut waiting = &records[..];
        while !waiting.is_empty() {
            let (group, rest) = waiting.split_at(how_many_fit(waiting));
            outcomes.extend(self.import_group(group).await?);
            waiting = rest;
        }
        Ok(places.into_iter().zip(outcomes).collect())
    }

    /// A refusal drops the whole commit, and then each record is tried alone.
    async fn import_group(&self, group: &[&Record]) -> Result<Vec<ImportOutcome>> {
        match self.commit(group).await {
            Err(error) if group.len() == 1 => return Ok(vec![ImportOutcome::refused(error)?]),
            Err(error) if error.code().http < 500 => {}
            outcomes => return outcomes,
        }
        let mut outcomes = Vec::new();
        for nth in 0..group.len() {
            match self.commit(&group[nth..=nth]).await {
                Ok(outcome) => outcomes.extend(outcome),
                Err(error) => outcomes.push(ImportOutcome::refused(error)?),
            }
        }
        Ok(outcomes)
    }

    async fn commit(&self, group: &[&Record]) -> Result<Vec<ImportOutcome>> {
        self.ctx.commit(async |tx| self.stage(&tx, group).await).await
    }

    async fn stage(&self, tx: &Tx, group: &[&Record]) -> Result<Vec<ImportOutcome>> {
        let incoming: Vec<_> = group.iter().map(|it| &it.player).collect();
        let funded = group.iter().filter(|it| it.balance_cents.is_some_and(|cents| cents > 0));
        let funded: Vec<_> = funded.map(|it| &it.player.uid).collect();
        try_join!(players::load_together(tx, &incoming), wallet::load_together(tx, &funded))?;

        let mut outcomes = Vec::new();
        let mut acts = Vec::new();
        for Record { player, balance_cents } in group {
            let uid = &player.uid;
            if players::has_deleted_account(tx, uid).await? {
                outcomes.push(ImportOutcome::skipped("The player has deleted their account."));
                continue;
            }
            let Merged { is_changed, is_suspended, kept } = players::merge(tx, player).await?;
            let mut posted = 0;
            if let Some(cents) = *balance_cents {
                let before = players::swap_balance(tx, uid, cents).await?;
                posted = wallet::import_balance(tx, uid, cents, before).await?;
            }
            let is_changed = is_changed || posted != 0;
            if is_changed {
                let mut act = Act::on_player("player.import", uid).because(self.reason);
                if let Some(is_suspended) = is_suspended {
                    act = act.with("suspended", is_suspended);
                }
                acts.push(if posted == 0 { act } else { act.with("amountCents", posted) });
            }
            let lifted = (is_suspended == Some(false)).then_some("Their ban has been lifted.");
            outcomes.push(ImportOutcome::done(is_changed, kept).with_message(lifted));
        }
        self.operator.log_together(tx, acts).await?;
        // Players who have played here also have listings and adjustments to bring along.
        if tx.is_too_large() {
            return Err(Code::TOO_LARGE.because("The record changes too much for one transaction."));
        }
        Ok(outcomes)
    }
}

/// How many of the first `records` one transaction holds, if they are new players. At least one.
/// A player's second record waits for the next, so that each has its line in the log.
fn how_many_fit(records: &[&Record]) -> usize {
    let mut items = 0;
    let mut uids = BTreeSet::new();
    let fitting = records.iter().take_while(|Record { player, balance_cents }| {
        let documents = player.documents.len();
        items += ITEMS_PER_PLAYER + documents + usize::from(documents > 0);
        items += balance_cents.map_or(0, |_| ITEMS_PER_BALANCE);
        items <= ROOM && uids.insert(&player.uid)
    });
    fitting.count().max(1)
}
