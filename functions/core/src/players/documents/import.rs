//! A document from another app.

use parlor_platform::{Result, store::Tx};
use parlor_rules::PlayerId;

use super::{limits::recount, stored::Document};
use crate::fingerprint::fingerprint;

/// Starts the id of a save that an import made. The rest is a hash of the text.
const BY_IMPORT: &str = "import-";

/// What became of an imported document.
pub(crate) enum Import {
    Saved,
    /// It was there already.
    Same,
    /// The player has saved or deleted it, and that stands.
    Kept,
}

/// Saves a document, unless the player has saved theirs, or deleted one that was imported.
pub(crate) async fn import(
    tx: &Tx,
    uid: &PlayerId,
    name: &str,
    json: &str,
    is_first_time: bool,
) -> Result<Import> {
    let mut document = match tx.load::<Document>(Document::key_of(uid, name)).await? {
        Some(document) if document.json == json => return Ok(Import::Same),
        Some(document) if document.tag().starts_with(BY_IMPORT) => document,
        None if is_first_time => {
            recount(tx, uid, 1).await?;
            Document::blank(uid, name, tx.now())
        }
        _ => return Ok(Import::Kept),
    };
    document.save(&format!("{BY_IMPORT}{}", fingerprint(json)), json, tx.now());
    tx.put(&document).map(|()| Import::Saved)
}
