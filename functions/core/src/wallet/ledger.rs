//! The stored wallet and its lines.

use parlor_platform::{
    Code, Error, Result, Status,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{
    PlayerId, Time,
    money::{Cents, MovementKind, Wallet, WalletError},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{area::Refusal, tables};

/// A debit is more than the balance.
pub(super) const INSUFFICIENT_BALANCE: Code =
    Code::new("INSUFFICIENT_BALANCE", Status::FailedPrecondition);

pub(super) const ERRORS: &[Refusal] = &[
    Refusal::with::<Shortfall>(INSUFFICIENT_BALANCE),
    Refusal::with::<NotEmpty>(Code::FAILED_PRECONDITION),
];

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Shortfall {
    /// The whole debit.
    #[schema(value_type = i64)]
    needed_cents: Cents,
    #[schema(value_type = i64)]
    balance_cents: Cents,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NotEmpty {
    /// The balance that stands in the way of deleting the player.
    #[schema(value_type = i64)]
    balance_cents: Cents,
}

/// A player's money. It outlives the player, as the ledger does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub uid: PlayerId,
    pub wallet: Wallet,
    /// How many entries the player has made. Free ones count too, so that every entry writes this
    /// item, and a commit that loads it cannot miss one.
    pub entries: u64,
}

/// One change of a balance. It is never altered or removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    pub uid: PlayerId,
    /// Its place in the player's ledger, from 1.
    pub number: u64,
    /// Signed.
    pub amount_cents: i64,
    /// The balance that it left.
    pub balance_cents: i64,
    pub at: Time,
    pub cause: Cause,
}

/// Why a balance changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Cause {
    /// The operator put money in or took it out.
    Adjustment { reference: String },
    /// It is number `movement`, from 0, of a board's movements.
    Board { board_id: String, movement: usize, kind: MovementKind },
}

impl Account {
    /// The partition that holds all of a player's money records.
    pub(crate) fn partition(uid: &PlayerId) -> String {
        format!("wallet#{uid}")
    }

    /// Where a player's account is stored.
    pub fn key_of(uid: &PlayerId) -> Key {
        Key::new(Self::partition(uid), "balance")
    }

    /// A player's account, which is empty until something is posted to it.
    pub async fn load(tx: &Tx, uid: &PlayerId) -> Result<Self> {
        let empty = || Self { uid: uid.clone(), wallet: Wallet::default(), entries: 0 };
        Ok(tx.load(Self::key_of(uid)).await?.unwrap_or_else(empty))
    }
}

impl Record for Account {
    const TABLE: Table = tables::WALLETS;
    const KIND: &'static str = "wallet";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }
}

impl Line {
    pub(super) const PREFIX: &str = "line#";

    /// Where line `number` of a player's ledger is stored.
    pub fn key_of(uid: &PlayerId, number: u64) -> Key {
        Key::new(Account::partition(uid), format!("{}{number:012}", Self::PREFIX))
    }
}

impl Record for Line {
    const TABLE: Table = tables::WALLETS;
    const KIND: &'static str = "line";

    fn key(&self) -> Key {
        Self::key_of(&self.uid, self.number)
    }
}

/// Changes a balance and adds the line that says so. The caller's commit must hold the mark that
/// keeps this from being done twice.
pub async fn post(tx: &Tx, uid: &PlayerId, change: i64, cause: Cause, at: Time) -> Result<Line> {
    let mut account = Account::load(tx, uid).await?;
    account.wallet.post(change).map_err(refusal)?;
    let line = Line {
        uid: uid.clone(),
        number: account.wallet.lines,
        amount_cents: change,
        balance_cents: account.wallet.balance.signed(),
        at,
        cause,
    };
    tx.put(&account)?;
    tx.put(&line)?;
    Ok(line)
}

/// What the caller is told when a wallet refuses a change.
pub fn refusal(error: WalletError) -> Error {
    match error {
        WalletError::Insufficient { needed, balance } => INSUFFICIENT_BALANCE
            .because(format!("The balance is too low: {error}."))
            .with_details(Shortfall { needed_cents: needed, balance_cents: balance }),
        WalletError::Overflow => Error::invalid(format!("`amountCents` is too large: {error}.")),
    }
}

/// Refuses while the player has a balance. Every entry and credit writes the account that this loads,
/// so the commit cannot race one.
pub async fn require_empty(tx: &Tx, uid: &PlayerId) -> Result<()> {
    let balance = Account::load(tx, uid).await?.wallet.balance;
    if balance.is_zero() {
        return Ok(());
    }
    let message = format!("The wallet still has a balance of {balance}. It must be 0 first.");
    Err(Code::FAILED_PRECONDITION
        .because(message)
        .with_details(NotEmpty { balance_cents: balance }))
}
