//! What a new ledger line announces, and to whom.

use parlor_platform::{Context, Result, bus::Entry, store::Change};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{
    import,
    ledger::{Cause, Line},
};
use crate::{
    events::entry,
    realtime::{Push, push},
};

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub(super) enum WalletEvent {
    /// Any change of a balance. `version` is the line's number.
    #[serde(rename = "wallet.changed")]
    Changed { uid: PlayerId, balance_cents: i64, version: u64 },
    /// The operator put money in or took it out.
    #[serde(rename = "wallet.adjusted")]
    Adjusted { uid: PlayerId, amount_cents: i64, balance_cents: i64, reference: String },
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum WalletPush {
    /// The player's balance changed. These come in any order, and the highest `version` is the newest.
    #[serde(rename_all = "camelCase")]
    Wallet { balance_cents: i64, version: u64 },
}

pub(super) fn entries(change: &Change, time: Time) -> Result<Vec<Entry>> {
    let Some(Line { uid, number, amount_cents, balance_cents, cause, .. }) = change.after()? else {
        return Ok(Vec::new());
    };
    let changed = WalletEvent::Changed { uid: uid.clone(), balance_cents, version: number };
    let mut entries = vec![entry(format!("wallet.changed:{uid}:{number}"), time, changed)?];
    // A balance that a player brings along is no news to them, and "Money added" would mislead.
    if let Cause::Adjustment { reference } = cause
        && reference != import::FIRST
    {
        let id = format!("wallet.adjusted:{uid}:{number}");
        let adjusted = WalletEvent::Adjusted { uid, amount_cents, balance_cents, reference };
        entries.push(entry(id, time, adjusted)?);
    }
    Ok(entries)
}

pub(super) async fn push_balance(ctx: &Context, detail: &Value) -> Result<()> {
    if let Ok(WalletEvent::Changed { uid, balance_cents, version }) =
        WalletEvent::deserialize(detail)
    {
        push(ctx, vec![Push::new(&uid, WalletPush::Wallet { balance_cents, version })]).await;
    }
    Ok(())
}
