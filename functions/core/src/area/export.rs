//! Sharing an export's lists out over parts, each of which reads only what it holds.

use std::time::Duration;

use parlor_platform::{
    Context, Error, Result,
    store::{Cursor, Page, Paging, forged_cursor},
};
use serde::Serialize;
use tokio::time::Instant;

use super::captions::Captions;

/// Lambda answers with at most 6 MB, in an envelope that can double the size of the JSON. A part
/// ends with the page that takes it past this.
const BYTES_PER_PART: usize = 2_400_000;
/// No further page is begun with less time left than this.
const RESERVE: Duration = Duration::from_secs(10);

/// A list, and the cursor of its next page.
type Place = (String, Option<String>);

/// One answer's worth of an export. Every part offers it the same lists in the same order. The
/// default is the whole export, however large.
#[derive(Default)]
pub struct ExportPart {
    /// Where the part starts, until it has got there.
    start: Option<Place>,
    bytes: usize,
    /// `None` for an export in one piece.
    until: Option<Instant>,
    next: Option<Place>,
    /// An operator is shown no secret of a game under way, though its player knows it.
    pub is_for_operator: bool,
    pub(crate) captions: Captions,
}

impl ExportPart {
    /// The first part, or the one that `cursor` stands for.
    pub(crate) fn at(ctx: &Context, cursor: Option<&str>) -> Result<Self> {
        let until = Instant::now() + ctx.time_left().saturating_sub(RESERVE);
        Ok(Self {
            start: cursor.map(Cursor::decode).transpose()?,
            until: Some(until),
            ..Self::default()
        })
    }

    /// This part's items of the list `name`, which `read` gives in pages of `page_size`. Choose a
    /// size that keeps a page under 400 KB.
    pub async fn list<T: Serialize, F>(
        &mut self,
        name: &str,
        page_size: i64,
        read: impl Fn(Paging) -> F,
    ) -> Result<Vec<T>>
    where
        F: Future<Output = Result<Page<T>>>,
    {
        let mut items = Vec::new();
        if self.next.is_some() || self.start.as_ref().is_some_and(|(list, _)| list != name) {
            return Ok(items);
        }
        let mut cursor = self.start.take().and_then(|(_, cursor)| cursor);
        while !self.is_full() {
            let page = read(Paging { limit: Some(page_size), cursor }).await?;
            self.bytes += serde_json::to_vec(&page.items).map_err(Error::internal)?.len();
            items.extend(page.items);
            cursor = page.cursor;
            if cursor.is_none() {
                return Ok(items);
            }
        }
        self.next = Some((name.to_owned(), cursor));
        Ok(items)
    }

    fn is_full(&self) -> bool {
        let is_late = |until| self.bytes > 0 && Instant::now() >= until;
        self.until.is_some_and(|until| self.bytes >= BYTES_PER_PART || is_late(until))
    }

    /// The cursor of the next part, once every list has been offered.
    pub(crate) fn finish(self) -> Result<Option<String>> {
        match self.start {
            Some(_) => Err(forged_cursor()),
            None => Ok(self.next.map(|next| Cursor(next).encode())),
        }
    }
}
