//! The kinds of fault, and how often each happens.

use serde::{Deserialize, Serialize};

/// Something that real AWS does and emulators do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Fault {
    /// A write is cancelled because another one in flight shares an item.
    Conflict,
    /// A call is throttled.
    Throttle,
    /// A call answers 500 and does nothing.
    ServerError,
    /// A write takes effect and answers 500.
    LostReply,
    /// An index query gives an earlier answer, or an eventually consistent read of a table gives
    /// items as they were before their last write.
    StaleIndex,
    /// A page of a query or scan is short or empty.
    ShortPage,
    /// A batch read leaves keys unprocessed.
    Unprocessed,
    /// An invocation dies right after one of its writes.
    CutOff,
    /// An invocation's clock is up to half a second off.
    ClockSkew,
    /// A batch of stream records, or a bus event, is held back.
    Late,
    /// A stream record or bus event is delivered twice.
    Repeated,
    /// Stream records of different items, or bus events, change places.
    Reordered,
    /// A stream record is never delivered.
    DroppedRecord,
    /// `PutEvents` fails an entry inside a success.
    FailedEntry,
    /// A scheduled function runs twice at once.
    OverlappingRun,
    /// A push never answers.
    HungPush,
    /// A socket is closed without a disconnect, so the push answers 410.
    GonePush,
}

impl Fault {
    /// Besides conflicts, about 5% of all calls meet a fault.
    pub(super) fn chance(self) -> f64 {
        match self {
            Self::Conflict => 1.0,
            Self::Throttle => 0.02,
            Self::ServerError | Self::LostReply => 0.015,
            Self::DroppedRecord => 0.02,
            Self::ClockSkew => 0.25,
            _ => 0.05,
        }
    }
}
