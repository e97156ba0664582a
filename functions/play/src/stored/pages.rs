//! The pages of a match's log. Each is written once, in the commit that takes its entries from the match.

use std::ops::Range;

use parlor_core::tables;
use parlor_platform::{
    Context, Error, Result,
    store::{Key, Record, Table},
};
use parlor_rules::play::engine::{ENTRIES_A_PAGE, Entry, LogPage};
use serde::{Deserialize, Serialize};

use super::{deflated, matches::StoredMatch};

/// Enough for a hundred small entries, wherever they start. Each page may hold a large state.
const PAGES_AT_ONCE: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StoredPage {
    pub match_id: String,
    #[serde(with = "deflated")]
    pub page: LogPage,
}

impl StoredPage {
    /// The key of the page that ends with the entry of this `number`.
    pub(crate) fn key_of(match_id: &str, number: usize) -> Key {
        Key::new(StoredMatch::key_of(match_id).pk, format!("log#{number:06}"))
    }
}

impl Record for StoredPage {
    const TABLE: Table = tables::PLAY;
    const KIND: &'static str = "playLogPage";

    fn key(&self) -> Key {
        Self::key_of(&self.match_id, self.page.run.end())
    }
}

impl StoredMatch {
    /// The pages from which to play the `wanted` entries again, or the first of them: those that hold
    /// them, after the one that leads there.
    pub(crate) async fn pages_for(
        &self,
        ctx: &Context,
        wanted: &Range<usize>,
    ) -> Result<Vec<LogPage>> {
        let count = (wanted.len().div_ceil(ENTRIES_A_PAGE) + 1).min(PAGES_AT_ONCE);
        let mut pages = self.pages_after(ctx, wanted.start, count).await?;
        let start = pages.first().map_or(self.log.paged, |first| first.run.after());
        if start > 0 {
            let before = ctx.get::<StoredPage>(StoredPage::key_of(&self.id, start)).await?;
            pages.insert(0, before.ok_or_else(|| self.lacks_page(start))?.page);
        }
        Ok(pages)
    }

    /// The entries after the one of this `number`, until they have passed `most` or `most_bytes` of actions.
    pub(crate) async fn entries_after(
        &self,
        ctx: &Context,
        mut number: usize,
        most: usize,
        most_bytes: usize,
    ) -> Result<Vec<Entry>> {
        let mut entries: Vec<Entry> = Vec::new();
        let mut bytes = 0;
        while number < self.log.length() && entries.len() < most && bytes < most_bytes {
            let pages = self.pages_after(ctx, number, PAGES_AT_ONCE).await?;
            let runs = pages.iter().map(|page| &page.run);
            for run in runs.chain(pages.is_empty().then_some(&self.log.tail)) {
                entries.extend_from_slice(run.since(number));
                bytes += run.since(number).iter().map(Entry::bytes).sum::<usize>();
                number = run.end();
            }
        }
        Ok(entries)
    }

    /// The first `count` pages that hold entries after the one of this `number`. A page that was
    /// written since this match was read is left out.
    async fn pages_after(
        &self,
        ctx: &Context,
        number: usize,
        count: usize,
    ) -> Result<Vec<LogPage>> {
        if number >= self.log.paged {
            return Ok(Vec::new());
        }
        let [first, last] = [number + 1, self.log.paged].map(|it| StoredPage::key_of(&self.id, it));
        let query = ctx.query::<StoredPage>(first.pk).between(first.sk, last.sk);
        let pages: Vec<_> = query.first(count).await?.into_iter().map(|it| it.page).collect();
        let mut reached = number;
        for page in &pages {
            if page.run.after() > reached {
                return Err(self.lacks_page(page.run.after()));
            }
            reached = page.run.end();
        }
        if pages.is_empty() { Err(self.lacks_page(self.log.paged)) } else { Ok(pages) }
    }

    fn lacks_page(&self, number: usize) -> Error {
        Error::internal(format!(
            "match {} lacks the page of its log that ends at {number}",
            self.id
        ))
    }
}
