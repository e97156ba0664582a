//! A visitor's pretend money.

use anyhow::Result;
use parlor_tools::client::Client;
use serde_json::{Value, json};

use super::context::DemoContext;

/// What a visitor is given to buy squares with.
pub const WELCOME_CENTS: i64 = 10_000;

pub(super) async fn give(demo: &DemoContext<'_>, uid: &str) -> Result<()> {
    let gift = json!({"amountCents": WELCOME_CENTS, "reference": format!("demo-welcome-{uid}")});
    demo.adjust(uid, gift).await
}

/// Empties the wallet of a visitor who is deleting their account, as a real operator would by paying
/// it out. One who has squares in play is refused anyway, and keeps it.
pub(super) async fn pay_out(demo: &DemoContext<'_>, uid: &str, visitor: &Client) -> Result<()> {
    let squares = visitor.list("/api/me/squares").await?;
    let is_settled = |it: &Value| it["boardStatus"] == "closed" || it["boardStatus"] == "refunded";
    let latest = visitor.get("/api/me/transactions?limit=1").await.result()?["items"][0].take();
    match latest["balanceCents"].as_i64() {
        Some(balance @ 1..) if squares.iter().all(is_settled) => {
            let reference = format!("demo-farewell-{}", latest["id"].as_str().unwrap_or_default());
            demo.adjust(uid, json!({"amountCents": -balance, "reference": reference})).await
        }
        _ => Ok(()),
    }
}
