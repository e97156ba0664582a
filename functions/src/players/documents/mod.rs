//! An app's own JSON documents, private to each player.

mod handlers;
mod precondition;
mod stored;

use chrono::{DateTime, Utc};
use parlor_platform::{Context, Error, Result, http::Routes};
use parlor_rules::PlayerId;
use serde::Serialize;
use serde_json::value::RawValue;
use stored::{Document, Shelf};
use utoipa::ToSchema;
use utoipa_axum::routes;

pub(super) fn routes() -> Routes {
    use handlers::*;
    Routes::new().routes(routes!(get_document, put_document, delete_document))
}

/// A document in a player's export.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DocumentExport {
    name: String,
    updated_at: DateTime<Utc>,
    #[schema(value_type = Value)]
    value: Box<RawValue>,
}

/// All of a player's documents, by name.
pub async fn export(ctx: &Context, uid: &PlayerId) -> Result<Vec<DocumentExport>> {
    let documents = ctx.query::<Document>(stored::partition(uid)).all().await?;
    let exported = documents.into_iter().map(|Document { name, updated_at, json, .. }| {
        let value = RawValue::from_string(json).map_err(Error::internal)?;
        Ok(DocumentExport { name, updated_at, value })
    });
    exported.collect()
}

/// Deletes all of a player's documents.
pub async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.delete_all::<Document>(&stored::partition(uid)).await?;
    ctx.delete_all::<Shelf>(&stored::partition(uid)).await
}
