//! What became of a record.

use parlor_platform::{Error, Result};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub struct ImportResults {
    /// One for each record, in their order.
    pub results: Vec<ImportOutcome>,
}

#[derive(Serialize, ToSchema)]
pub struct ImportOutcome {
    status: ImportStatus,
    /// The fields that stay as they were changed here, such as `displayName` or `documents.settings`.
    kept: Vec<String>,
    /// Why it was skipped or refused, or that it lifted a suspension.
    #[schema(required)]
    message: Option<String>,
}

/// `skipped` is a record whose player has deleted their account, or whose couple has parted.
/// `refused` is one that the operator has to look into. Neither changes anything.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum ImportStatus {
    Imported,
    Unchanged,
    Skipped,
    Refused,
}

impl ImportOutcome {
    pub fn done(is_changed: bool, kept: Vec<String>) -> Self {
        let status = if is_changed { ImportStatus::Imported } else { ImportStatus::Unchanged };
        Self { status, kept, message: None }
    }

    pub(crate) fn with_message(self, message: Option<&str>) -> Self {
        Self { message: message.map(str::to_owned), ..self }
    }

    pub fn skipped(why: &str) -> Self {
        Self { status: ImportStatus::Skipped, kept: Vec::new(), message: Some(why.to_owned()) }
    }

    /// A refusal concerns one record. A fault fails the request, which is then sent again.
    pub fn refused(error: Error) -> Result<Self> {
        if error.code().http >= 500 {
            return Err(error);
        }
        let fields = error.fields().iter().map(|(name, value)| format!(" `{name}` is {value}."));
        let message = fields.fold(error.message().to_owned(), |message, it| message + &it);
        Ok(Self { status: ImportStatus::Refused, kept: Vec::new(), message: Some(message) })
    }
}
