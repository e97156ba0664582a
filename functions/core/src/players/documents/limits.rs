//! How many documents a player may have, how large, and under which names.

use parlor_platform::{Code, Result, store::Tx};
use parlor_rules::PlayerId;

use super::stored::DocumentCount;

/// The most documents that a player may have.
pub const MOST_DOCUMENTS: u32 = 100;
/// The most bytes that a document may have, in UTF-8.
pub const LARGEST_DOCUMENT: usize = 64 * 1024;
const LONGEST_NAME: usize = 100;

/// Refuses what cannot name a document, with the rest of a sentence that starts with its field.
pub fn check_name(name: &str) -> Result<(), String> {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_.:".contains(c);
    if (1..=LONGEST_NAME).contains(&name.chars().count()) && name.chars().all(is_allowed) {
        return Ok(());
    }
    Err(format!("must be 1 to {LONGEST_NAME} letters, digits or any of - _ . :"))
}

pub(super) async fn recount(tx: &Tx, uid: &PlayerId, change: i32) -> Result<()> {
    let counted = tx.load::<DocumentCount>(DocumentCount::key_of(uid)).await?;
    let mut counted = counted.unwrap_or_else(|| DocumentCount::empty(uid));
    counted.count = counted.count.saturating_add_signed(change);
    if counted.count > MOST_DOCUMENTS {
        return Err(Code::FAILED_PRECONDITION.because(format!(
            "A player may have at most {MOST_DOCUMENTS} documents. Delete one first."
        )));
    }
    tx.put(&counted)
}
