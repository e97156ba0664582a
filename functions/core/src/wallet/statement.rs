//! Reading a balance and a ledger.

use axum::{
    Json,
    extract::{Path, State},
};
use chrono::{DateTime, Utc};
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Page, Paging},
};
use parlor_rules::{PlayerId, money::MovementKind};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{
    ledger::{Account, Cause, Line},
    period::PeriodName,
};
use crate::{
    access::may,
    area::{Captions, ExportPart, Section, json},
    players::{Allowed, ExistingCaller, Profile, no_such_player},
};

pub(super) const EXPORT: &[Section] =
    &[Section::new::<WalletExport>("wallet", |ctx, uid, part| json(export(ctx, uid, part)))];
pub(super) const OVERVIEW: &[Section] =
    &[Section::new::<BalanceCents>("balanceCents", |ctx, uid, _| {
        json(async { balance(ctx, uid).await.map(BalanceCents) })
    })];

#[derive(Serialize, ToSchema)]
struct BalanceCents(i64);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct WalletView {
    balance_cents: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum TransactionType {
    Adjustment,
    EntryFee,
    Winnings,
    Refund,
}

/// A ledger line.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct TransactionView {
    /// Unique among this player's transactions.
    id: String,
    r#type: TransactionType,
    /// Negative when money left the wallet.
    amount_cents: i64,
    /// The balance that it left.
    balance_cents: i64,
    timestamp: DateTime<Utc>,
    #[serde(flatten)]
    #[schema(value_type = TransactionAbout)]
    about: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    period: Option<PeriodName>,
    /// The operator's name for an adjustment.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    reference: Option<String>,
}

/// The board that a line concerns, if any, and its game.
#[derive(ToSchema)]
#[schema(rename_all = "camelCase")]
#[expect(dead_code, reason = "it only describes")]
struct TransactionAbout {
    #[schema(nullable = false)]
    board_id: Option<String>,
    #[schema(nullable = false)]
    game_id: Option<String>,
    #[schema(nullable = false)]
    home_team: Option<String>,
    #[schema(nullable = false)]
    away_team: Option<String>,
}

impl From<Line> for TransactionView {
    fn from(line: Line) -> Self {
        use TransactionType as Type;
        let (r#type, board_id, period, reference) = match line.cause {
            Cause::Adjustment { reference } => (Type::Adjustment, None, None, Some(reference)),
            Cause::Board { board_id, kind, .. } => {
                let (r#type, period) = match kind {
                    MovementKind::EntryFee => (Type::EntryFee, None),
                    MovementKind::Winnings(period) => (Type::Winnings, Some(period.into())),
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
            about: board_id.map_or(json!({}), |id| json!({"boardId": id})),
            period,
            reference,
        }
    }
}

/// A player's balance and whole ledger.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct WalletExport {
    balance_cents: i64,
    transactions: Vec<TransactionView>,
}

/// A player's balance in cents.
pub async fn balance(ctx: &Context, uid: &PlayerId) -> Result<i64> {
    let account = ctx.get::<Account>(Account::key_of(uid)).await?;
    Ok(account.map_or(0, |account| account.wallet.balance.signed()))
}

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<WalletExport> {
    let captions = part.captions.clone();
    let read = |paging| transactions(ctx, uid, paging, &captions);
    let transactions = part.list("transactions", 100, read).await?;
    Ok(WalletExport { balance_cents: balance(ctx, uid).await?, transactions })
}

/// A page of a ledger, newest first.
async fn transactions(
    ctx: &Context,
    uid: &PlayerId,
    paging: Paging,
    captions: &Captions,
) -> Result<Page<TransactionView>> {
    let lines = ctx.query::<Line>(Account::partition(uid)).prefix(Line::PREFIX);
    let mut page = lines.reversed().page(&paging).await?.map(TransactionView::from);
    captions.add(ctx, page.items.iter_mut().map(|line| &mut line.about).collect()).await;
    Ok(page)
}

/// The caller's balance.
#[utoipa::path(get, path = "/api/me/wallet", tag = "Squares",
    responses((status = 200, description = "The balance", body = WalletView)))]
pub(super) async fn get_wallet(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
) -> Result<Json<WalletView>> {
    Ok(Json(WalletView { balance_cents: balance(&ctx, &caller.uid).await? }))
}

/// The caller's ledger, newest first.
#[utoipa::path(get, path = "/api/me/transactions", tag = "Squares", params(Paging),
    responses((status = 200, description = "A page of the ledger", body = Page<TransactionView>)))]
pub(super) async fn list_my_transactions(
    State(captions): State<Captions>,
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<TransactionView>>> {
    transactions(&ctx, &caller.uid, paging, &captions).await.map(Json)
}

/// A player's ledger, newest first. It stays after the player is deleted.
#[utoipa::path(get, path = "/api/admin/users/{uid}/transactions", tag = "Operator",
    params(("uid" = String, Path), Paging),
    responses((status = 200, description = "A page of the ledger", body = Page<TransactionView>)))]
pub(super) async fn list_user_transactions(
    State(captions): State<Captions>,
    ctx: Context,
    _: Allowed<may::Balances>,
    Path(uid): Path<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<TransactionView>>> {
    let uid = PlayerId::new(uid);
    let page = transactions(&ctx, &uid, paging.clone(), &captions).await?;
    let has_no_ledger = page.items.is_empty() && paging.cursor.is_none();
    if has_no_ledger && ctx.get::<Profile>(Profile::key_of(&uid)).await?.is_none() {
        return Err(no_such_player());
    }
    Ok(Json(page))
}
