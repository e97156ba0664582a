//! An app's own JSON documents, private to each player.

mod handlers;
mod import;
mod limits;
mod stored;

use chrono::{DateTime, Utc};
use parlor_platform::{Context, Error, Result, http::Routes, store::Page};
use parlor_rules::PlayerId;
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::area::ExportPart;

pub(super) use import::{Import, import};
pub use limits::{LARGEST_DOCUMENT, MOST_DOCUMENTS, check_name};
pub(super) use stored::{Document, DocumentCount};

pub(super) fn routes() -> Routes {
    use handlers::*;
    Routes::new().routes(routes!(get_document, put_document, delete_document))
}

/// A document in a player's export.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct DocumentExport {
    name: String,
    updated_at: DateTime<Utc>,
    #[schema(value_type = Value)]
    value: Box<RawValue>,
}

/// A player's documents, by name.
#[derive(Serialize, ToSchema)]
pub(super) struct Documents(Vec<DocumentExport>);

pub(super) async fn export(
    ctx: &Context,
    uid: &PlayerId,
    part: &mut ExportPart,
) -> Result<Documents> {
    let read = async |paging| {
        let Page { items, cursor } =
            ctx.query::<Document>(stored::partition(uid)).page(&paging).await?;
        let exported = items.into_iter().map(|Document { name, updated_at, json, .. }| {
            let value = RawValue::from_string(json).map_err(Error::internal)?;
            Ok(DocumentExport { name, updated_at, value })
        });
        Ok(Page { items: exported.collect::<Result<_>>()?, cursor })
    };
    part.list("documents", 4, read).await.map(Documents)
}

/// Deletes all of a player's documents.
pub(super) async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.delete_all::<Document>(&stored::partition(uid)).await?;
    ctx.delete_all::<DocumentCount>(&stored::partition(uid)).await
}
