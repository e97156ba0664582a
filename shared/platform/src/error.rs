use std::fmt;

use aws_smithy_runtime_api::client::{orchestrator::HttpResponse, result::SdkError};
use aws_smithy_types::error::{display::DisplayErrorContext, metadata::ProvideErrorMetadata};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::excerpt::excerpt;

/// Whatever an error quotes of a request, it stays within these many bytes.
const LONGEST_MESSAGE: usize = 480;
const LONGEST_CAUSE: usize = 1000;

/// The result of anything that a handler does.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of a failure, under the names of the callable protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[schema(as = ErrorStatus)]
#[allow(missing_docs)]
pub enum Status {
    InvalidArgument,
    FailedPrecondition,
    Unauthenticated,
    PermissionDenied,
    NotFound,
    AlreadyExists,
    Aborted,
    ResourceExhausted,
    Internal,
    Unavailable,
}

/// A stable name that a client can act on. Each area declares its own as constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    /// What the client sees.
    pub name: &'static str,
    /// The status in the callable envelope.
    pub status: Status,
    /// The HTTP status.
    pub http: u16,
}

#[allow(missing_docs)]
impl Code {
    pub const INVALID_ARGUMENT: Self = Self::new("INVALID_ARGUMENT", Status::InvalidArgument);
    pub const FAILED_PRECONDITION: Self =
        Self::new("FAILED_PRECONDITION", Status::FailedPrecondition);
    pub const UNAUTHENTICATED: Self = Self::new("UNAUTHENTICATED", Status::Unauthenticated);
    pub const PERMISSION_DENIED: Self = Self::new("PERMISSION_DENIED", Status::PermissionDenied);
    pub const NOT_FOUND: Self = Self::new("NOT_FOUND", Status::NotFound);
    pub const ALREADY_EXISTS: Self = Self::new("ALREADY_EXISTS", Status::AlreadyExists);
    pub const ABORTED: Self = Self::new("ABORTED", Status::Aborted);
    pub const RESOURCE_EXHAUSTED: Self = Self::new("RESOURCE_EXHAUSTED", Status::ResourceExhausted);
    pub const INTERNAL: Self = Self::new("INTERNAL", Status::Internal);
    pub const UNAVAILABLE: Self = Self::new("UNAVAILABLE", Status::Unavailable);
    pub const TOO_LARGE: Self = Self::INVALID_ARGUMENT.with_http(413);

    /// A code with the HTTP status that goes with `status`.
    pub const fn new(name: &'static str, status: Status) -> Self {
        let http = match status {
            Status::InvalidArgument | Status::FailedPrecondition => 400,
            Status::Unauthenticated => 401,
            Status::PermissionDenied => 403,
            Status::NotFound => 404,
            Status::AlreadyExists | Status::Aborted => 409,
            Status::ResourceExhausted => 429,
            Status::Internal => 500,
            Status::Unavailable => 503,
        };
        Self { name, status, http }
    }

    /// The same code under another HTTP status.
    pub const fn with_http(self, http: u16) -> Self {
        Self { http, ..self }
    }

    /// An error with this code and a message for the caller. A very long one loses its middle.
    pub fn because(self, message: impl fmt::Display) -> Error {
        Error(Box::new(Details {
            code: self,
            message: excerpt(message, LONGEST_MESSAGE),
            fields: Map::new(),
            retry_after: matches!(self.http, 429 | 503).then_some(1),
            cause: None,
            transient: false,
            damaged: false,
            index_filling: false,
        }))
    }
}

/// The one error type of every handler. The route decides which envelope it travels in.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    code: Code,
    message: String,
    fields: Map<String, Value>,
    retry_after: Option<u32>,
    /// For the log only.
    cause: Option<String>,
    transient: bool,
    damaged: bool,
    index_filling: bool,
}

impl Error {
    /// Bad input. The message names the field and what it accepts.
    pub fn invalid(message: impl fmt::Display) -> Self {
        Code::INVALID_ARGUMENT.because(message)
    }

    /// Something that is not there, or is not the caller's to see.
    pub fn not_found(message: impl fmt::Display) -> Self {
        Code::NOT_FOUND.because(message)
    }

    /// A fault of ours. The cause is logged and never shown.
    pub fn internal(cause: impl fmt::Display) -> Self {
        Code::INTERNAL.because("Something went wrong on the server.").caused_by(cause)
    }

    /// The work could not be finished now, and asking again is safe. The cause is logged and never shown.
    pub fn unavailable(cause: impl fmt::Display) -> Self {
        Code::UNAVAILABLE
            .because(
                "The server could not finish this just now. It may or may not have taken effect.",
            )
            .caused_by(cause)
    }

    /// Like [`Error::unavailable`], but the commit loop first tries again by itself.
    pub fn transient(cause: impl fmt::Display) -> Self {
        let mut error = Self::unavailable(cause);
        error.0.transient = true;
        error
    }

    /// Like [`Error::internal`], for a stored item that cannot be decoded.
    pub(crate) fn damaged(cause: impl fmt::Display) -> Self {
        let mut error = Self::internal(cause);
        error.0.damaged = true;
        error
    }

    /// Whether a stored item cannot be decoded, which no retry will change.
    pub fn is_damage(&self) -> bool {
        self.0.damaged
    }

    fn index_filling(cause: impl fmt::Display) -> Self {
        let message = "The database is still building an index that this needs. Try again later.";
        let mut error = Code::UNAVAILABLE.because(message).caused_by(cause).retry_after(5);
        error.0.index_filling = true;
        error
    }

    /// Whether a query was refused because its index is new, and DynamoDB has not filled it yet.
    /// That lasts for minutes or hours after a deployment, and mends itself.
    pub(crate) fn is_index_filling(&self) -> bool {
        self.0.index_filling
    }

    /// Adds the fields of a struct beside the code and the message. Its schema lets the OpenAPI
    /// document say what the code brings.
    pub fn with_details(mut self, details: impl Serialize + ToSchema) -> Self {
        if let Ok(Value::Object(fields)) = serde_json::to_value(details) {
            self.0.fields.extend(fields);
        }
        self
    }

    /// Sets `Retry-After`.
    pub fn retry_after(mut self, seconds: u32) -> Self {
        self.0.retry_after = Some(seconds);
        self
    }

    fn caused_by(mut self, cause: impl fmt::Display) -> Self {
        self.0.cause = Some(excerpt(cause, LONGEST_CAUSE));
        self
    }

    /// The stable code.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The message for the caller.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The fields that help the client.
    pub fn fields(&self) -> &Map<String, Value> {
        &self.0.fields
    }

    pub(crate) fn seconds_to_retry(&self) -> Option<u32> {
        self.0.retry_after
    }

    pub(crate) fn is_transient(&self) -> bool {
        self.0.transient
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.0.code.name, self.0.cause.as_ref().unwrap_or(&self.0.message))
    }
}

impl std::error::Error for Error {}

/// Service errors that say "not now" and not "never".
const TRANSIENT: [&str; 7] = [
    "ConditionalCheckFailedException",
    "ProvisionedThroughputExceededException",
    "RequestLimitExceeded",
    "ThrottlingException",
    "TransactionConflictException",
    "TransactionInProgressException",
    "LimitExceededException",
];

/// DynamoDB's words for a new index, before it begins to fill it and while it does. Nothing else
/// tells these from its other `ValidationException`s.
const INDEX_FILLING: [&str; 2] = [
    "The table does not have the specified index",
    "Cannot read from backfilling global secondary index",
];

impl<E> From<SdkError<E, HttpResponse>> for Error
where
    E: std::error::Error + ProvideErrorMetadata + 'static,
{
    fn from(error: SdkError<E, HttpResponse>) -> Self {
        match &error {
            SdkError::ServiceError(service) => {
                let code = error.code().unwrap_or("an unnamed error");
                let cause = format!("{code}: {}", error.message().unwrap_or_default());
                if service.raw().status().is_server_error() || TRANSIENT.contains(&code) {
                    Self::transient(cause)
                } else if code == "ValidationException"
                    && INDEX_FILLING.iter().any(|words| cause.contains(words))
                {
                    Self::index_filling(cause)
                } else {
                    Self::internal(cause)
                }
            }
            SdkError::ConstructionFailure(_) => Self::internal(DisplayErrorContext(&error)),
            // The full context of this one would print the reply, which may hold a secret.
            SdkError::ResponseError(_) => {
                Self::transient("AWS sent a reply that could not be read")
            }
            _ => Self::transient(DisplayErrorContext(&error)),
        }
    }
}
