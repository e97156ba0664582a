//! The operator's adjustments, by which money enters and leaves Parlor.

use axum::{Json, extract::Path};
use parlor_platform::{
    Code, Context, Error, Result,
    http::Body,
    store::{Key, Record, Table},
};
use parlor_rules::{PlayerId, money::Cents};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    ledger::{Account, Cause, Line, post},
    statement::TransactionView,
};
use crate::{
    access::{Act, Reason, checked_reference, may},
    players::{Allowed, Profile, no_such_player},
    tables,
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct AdjustmentRequest {
    /// Positive to put money in, negative to take it out.
    #[schema(minimum = -100000000000i64, maximum = 100000000000i64)]
    amount_cents: i64,
    /// The operator's own name for this adjustment, such as a payment's id.
    #[schema(min_length = 1, max_length = 200)]
    reference: String,
    reason: Option<Reason>,
}

impl AdjustmentRequest {
    fn checked(&self) -> Result<(i64, &str)> {
        let limit = Cents::LIMIT.get();
        if !(1..=limit).contains(&self.amount_cents.unsigned_abs()) {
            return Err(Error::invalid(format!(
                "`amountCents` must be a whole number from -{limit} to {limit}, and not 0."
            )));
        }
        Ok((self.amount_cents, checked_reference(&self.reference)?))
    }
}

/// The mark that a reference has been applied to a wallet.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Applied {
    pub reference: String,
    pub line: Line,
}

impl Applied {
    pub(super) fn key_of(uid: &PlayerId, reference: &str) -> Key {
        Key::new(Account::partition(uid), format!("reference#{reference}"))
    }
}

impl Record for Applied {
    const TABLE: Table = tables::WALLETS;
    const KIND: &'static str = "reference";

    fn key(&self) -> Key {
        Self::key_of(&self.line.uid, &self.reference)
    }
}

/// Puts money into a player's wallet, or takes it out. A reference applies to a player once.
#[utoipa::path(post, path = "/api/admin/users/{uid}/adjustments", tag = "Operator",
    params(("uid" = String, Path)), request_body = AdjustmentRequest,
    responses((status = 200, description = "The ledger line, the same on a repeat", body = TransactionView),
        (status = 400, description = "`INSUFFICIENT_BALANCE`"),
        (status = 409, description = "`ALREADY_EXISTS`: the reference was used for another amount")))]
pub(super) async fn adjust_balance(
    ctx: Context,
    operator: Allowed<may::Adjust>,
    Path(uid): Path<String>,
    Body(request): Body<AdjustmentRequest>,
) -> Result<Json<TransactionView>> {
    let (uid, (amount, reference)) = (PlayerId::new(uid), request.checked()?);
    let line = ctx.commit(async |tx| {
        let (applied, player, _) = futures::try_join!(
            tx.load::<Applied>(Applied::key_of(&uid, reference)),
            tx.load::<Profile>(Profile::key_of(&uid)),
            Account::load(&tx, &uid),
        )?;
        match applied {
            Some(Applied { line, .. }) if line.amount_cents == amount => Ok(line),
            Some(Applied { line, .. }) => Err(Code::ALREADY_EXISTS.because(format!(
                "`reference` was already used for this player, with `amountCents` {}.",
                line.amount_cents
            ))),
            None if player.is_none() => Err(no_such_player()),
            None => {
                let cause = Cause::Adjustment { reference: reference.to_owned() };
                let line = post(&tx, &uid, amount, cause, tx.now()).await?;
                tx.put(&Applied { reference: reference.to_owned(), line: line.clone() })?;
                let act =
                    Act::on_player("player.adjust_balance", &uid).because(request.reason.as_ref());
                operator
                    .log(&tx, act.with("amountCents", amount).with("reference", reference))
                    .await?;
                Ok(line)
            }
        }
    });
    Ok(Json(line.await?.into()))
}
