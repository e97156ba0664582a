//! Reading, saving and deleting a document.

use axum::{
    Json,
    extract::{Path, Request},
    http::{HeaderMap, header},
    response::IntoResponse,
};
use parlor_platform::{Code, Context, Error, Result, http::read_body, input};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{
    Document,
    limits::{self, LARGEST_DOCUMENT, recount},
};
use crate::limit::count_write;
use crate::players::{Caller, ExistingCaller, require};
use crate::precondition::{Precondition, quoted};

/// A document that fits takes up to twice its size in UTF-16, and a byte-order mark.
const LARGEST_BODY: usize = 2 * LARGEST_DOCUMENT + 2;

#[derive(Serialize, ToSchema)]
pub(super) struct DocumentSaved {
    name: String,
    /// The same as the `ETag` header.
    etag: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct DocumentDeleted {
    /// Always true.
    success: bool,
}

/// A document, exactly as it was saved.
#[utoipa::path(get, path = "/api/me/data/{name}", tag = "Players", params(("name" = String, Path)),
    responses((status = 200, description = "The document", body = Value, headers(("ETag" = String)))))]
pub(super) async fn get_document(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Path(name): Path<String>,
) -> Result<impl IntoResponse> {
    check_name(&name)?;
    let document = ctx.get::<Document>(Document::key_of(&caller.uid, &name)).await?;
    let document = document.ok_or_else(|| Error::not_found("There is no such document."))?;
    let etag = quoted(document.tag());
    Ok(([(header::CONTENT_TYPE, "application/json")], [(header::ETAG, etag)], document.json))
}

/// Saves any JSON value of up to 64 KB in UTF-8. A player may have 100 documents.
#[utoipa::path(put, path = "/api/me/data/{name}", tag = "Players", request_body = Value,
    params(("name" = String, Path),
        ("If-Match" = Option<String>, Header, description = "Save only if this is still the ETag"),
        ("If-None-Match" = Option<String>, Header, description = "`*`: save only if there is no such document")),
    responses((status = 200, description = "It is saved", body = DocumentSaved, headers(("ETag" = String))),
        (status = 412, description = "`FAILED_PRECONDITION`: the document is not as the request expects"),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: too many saves of over 8 KB within an hour")),
    extensions(("x-idempotent" = json!({"withoutHeaders": ["If-Match", "If-None-Match"]}))))]
pub(super) async fn put_document(
    ctx: Context,
    caller: Caller,
    Path(name): Path<String>,
    request: Request,
) -> Result<impl IntoResponse> {
    check_name(&name)?;
    let precondition = Precondition::of(request.headers());
    let json = json_text(&read_body(request, LARGEST_BODY).await.map_err(|_| too_large())?)?;
    let save = ctx.new_id();
    ctx.commit(async |tx| {
        let (_, found) = futures::try_join!(
            require(&tx, &caller),
            tx.load::<Document>(Document::key_of(&caller.uid, &name))
        )?;
        if found.as_ref().is_some_and(|document| document.has_had(&save)) {
            return Ok(());
        }
        // Release 0.1.0 stored larger ones from UTF-16, and whatever is read can be saved again.
        if json.len() > LARGEST_DOCUMENT.max(found.as_ref().map_or(0, |it| it.json.len())) {
            return Err(too_large());
        }
        precondition.check("document", found.as_ref().map(Document::tag))?;
        count_write(&tx, &caller.uid, json.len()).await?;
        if found.is_none() {
            recount(&tx, &caller.uid, 1).await?;
        }
        let mut document = found.unwrap_or_else(|| Document::blank(&caller.uid, &name, tx.now()));
        document.save(&save, &json, tx.now());
        tx.put(&document)
    })
    .await?;
    let etag = quoted(&save);
    Ok(([(header::ETAG, etag.clone())], Json(DocumentSaved { name, etag })))
}

/// Deletes a document. One that is not there counts as deleted, so that a retry succeeds.
#[utoipa::path(delete, path = "/api/me/data/{name}", tag = "Players",
    params(("name" = String, Path), ("If-Match" = Option<String>, Header, description = "Delete only if this is still the ETag")),
    responses((status = 200, description = "It is gone", body = DocumentDeleted),
        (status = 412, description = "`FAILED_PRECONDITION`: the document has changed")),
    extensions(("x-idempotent" = json!({"withoutHeaders": ["If-Match", "If-None-Match"]}))))]
pub(super) async fn delete_document(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Path(name): Path<String>,
    headers: HeaderMap,
) -> Result<Json<DocumentDeleted>> {
    check_name(&name)?;
    let precondition = Precondition::of(&headers);
    ctx.commit(async |tx| {
        let Some(document) = tx.load::<Document>(Document::key_of(&caller.uid, &name)).await?
        else {
            return Ok(());
        };
        precondition.check("document", Some(document.tag()))?;
        recount(&tx, &caller.uid, -1).await?;
        tx.delete(&document)
    })
    .await?;
    Ok(Json(DocumentDeleted { success: true }))
}

fn too_large() -> Error {
    Code::TOO_LARGE
        .because(format!("A document may be at most {} KB, in UTF-8.", LARGEST_DOCUMENT / 1024))
}

fn check_name(name: &str) -> Result<()> {
    limits::check_name(name).map_err(|problem| Error::invalid(format!("`name` {problem}")))
}

/// The body in UTF-8, once it is known to be JSON.
fn json_text(body: &[u8]) -> Result<String> {
    let text = input::text(body)?;
    if text.trim().is_empty() {
        return Err(Error::invalid("The body must be the document, as JSON."));
    }
    match serde_json::from_str::<Value>(&text) {
        Ok(_) => Ok(text.into_owned()),
        Err(error) => Err(Error::invalid(format!("The body is not valid JSON: {error}."))),
    }
}
