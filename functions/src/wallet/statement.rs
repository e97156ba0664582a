//! Reading a balance and a ledger.

use axum::{Json, extract::Path};
use chrono::{DateTime, Utc};
use parlor_platform::{
    Context, Error, Result,
    http::Params,
    store::{Page, Paging, Query},
};
use parlor_rules::{PlayerId, squares::MovementKind};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Account, Cause, Line};
use crate::players::{Caller, Operator, Profile};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WalletView {
    balance_cents: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TransactionType {
    Adjustment,
    EntryFee,
    Winnings,
    Refund,
}

/// A ledger line.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TransactionView {
    /// Unique among this player's transactions.
    id: String,
    r#type: TransactionType,
    /// Negative when money left the wallet.
    amount_cents: i64,
    /// The balance that it left.
    balance_cents: i64,
    timestamp: DateTime<Utc>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<&'static str>,
    /// The operator's name for an adjustment.
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<String>,
}

impl From<Line> for TransactionView {
    fn from(line: Line) -> Self {
        use TransactionType as Type;
        let (r#type, board_id, period, reference) = match line.cause {
            Cause::Adjustment { reference } => (Type::Adjustment, None, None, Some(reference)),
            Cause::Board { board_id, kind, .. } => {
                let (r#type, period) = match kind {
                    MovementKind::EntryFee => (Type::EntryFee, None),
                    MovementKind::Winnings(period) => (Type::Winnings, Some(period.name())),
                    MovementKind::Refund => (Type::Refund, None),
                };
                (r#type, Some(board_id), period, None)
            }
        };
        Self {
            id: line.number.to_string(),
            r#type,
            amount_cents: line.amount_cents,
            balance_cents: line.balance_cents,
            timestamp: line.at,
            board_id,
            period,
            reference,
        }
    }
}

/// A player's balance and whole ledger.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WalletExport {
    balance_cents: i64,
    transactions: Vec<TransactionView>,
}

/// A player's balance in cents.
pub async fn balance(ctx: &Context, uid: &PlayerId) -> Result<i64> {
    let account = ctx.get::<Account>(Account::key_of(uid)).await?;
    Ok(account.map_or(0, |account| account.wallet.balance.signed()))
}

/// All that the wallet holds about a player.
pub async fn export(ctx: &Context, uid: &PlayerId) -> Result<WalletExport> {
    let lines = newest_first(ctx, uid).all().await?;
    Ok(WalletExport {
        balance_cents: lines.first().map_or(0, |line| line.balance_cents),
        transactions: lines.into_iter().map(TransactionView::from).collect(),
    })
}

fn newest_first<'a>(ctx: &'a Context, uid: &PlayerId) -> Query<'a, Line> {
    ctx.query(Account::partition(uid)).prefix(Line::PREFIX).reversed()
}

/// The caller's balance.
#[utoipa::path(get, path = "/api/me/wallet", tag = "Squares",
    responses((status = 200, description = "The balance", body = WalletView)))]
pub async fn get_wallet(ctx: Context, caller: Caller) -> Result<Json<WalletView>> {
    Ok(Json(WalletView { balance_cents: balance(&ctx, &caller.uid).await? }))
}

/// The caller's ledger, newest first.
#[utoipa::path(get, path = "/api/me/transactions", tag = "Squares", params(Paging),
    responses((status = 200, description = "A page of the ledger", body = Page<TransactionView>)))]
pub async fn list_my_transactions(
    ctx: Context,
    caller: Caller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<TransactionView>>> {
    Ok(Json(newest_first(&ctx, &caller.uid).page(&paging).await?.map(TransactionView::from)))
}

/// A player's ledger, newest first. It stays after the player is deleted.
#[utoipa::path(get, path = "/api/admin/users/{uid}/transactions", tag = "Operator",
    params(("uid" = String, Path), Paging),
    responses((status = 200, description = "A page of the ledger", body = Page<TransactionView>)))]
pub async fn list_user_transactions(
    ctx: Context,
    _: Operator,
    Path(uid): Path<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<TransactionView>>> {
    let uid = PlayerId::new(uid);
    let page = newest_first(&ctx, &uid).page(&paging).await?;
    let has_no_ledger = page.items.is_empty() && paging.cursor.is_none();
    if has_no_ledger && ctx.get::<Profile>(Profile::key_of(&uid)).await?.is_none() {
        return Err(Error::not_found("There is no such player."));
    }
    Ok(Json(page.map(TransactionView::from)))
}
