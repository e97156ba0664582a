//! A player's lists of reports.

use std::cmp::Reverse;

use parlor_platform::{
    Context, Result,
    store::{Body, Key, Page, Paging, Query, Record, Row, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::stored::{Report, Source, partition_of, place};
use crate::{area::Backfill, tables};

/// Moves the reports that an earlier release listed among the flags to [`List::Against`].
pub(super) const RELIST_REPORTS: Backfill = Backfill {
    name: "relist-reports",
    table: tables::PLAYERS,
    visit: |ctx, row| Box::pin(relist(ctx, row)),
    // One that older code files meanwhile only costs an export a read.
    starts_at_once: true,
};

/// One of a player's lists.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum List {
    /// The flags about them. Release 0.2.0 lists reports here too.
    #[serde(rename = "about")]
    Flags,
    /// Others' reports of them. An export leaves these out, and so does not read this list.
    Against,
    By,
}

impl List {
    fn prefix(self) -> &'static str {
        match self {
            Self::Flags => "about#",
            Self::Against => "against#",
            Self::By => "by#",
        }
    }

    /// This list of a player's, newest first.
    pub(super) fn of<'a>(self, ctx: &'a Context, uid: &PlayerId) -> Query<'a, Listed> {
        ctx.query(partition_of(uid)).prefix(self.prefix()).reversed()
    }

    /// A page of its reports.
    pub(super) async fn page(
        self,
        ctx: &Context,
        uid: &PlayerId,
        paging: &Paging,
    ) -> Result<Page<Report>> {
        Report::open(ctx, self.of(ctx, uid).page(paging).await?.map(|line| line.report_id)).await
    }
}

/// A page of the flags and the reports about a player together, newest first.
pub(super) async fn page_about(
    ctx: &Context,
    uid: &PlayerId,
    paging: &Paging,
) -> Result<Page<Report>> {
    let size = paging.size()?;
    let last_shown = paging.start::<String>()?.unwrap_or(char::MAX.into());
    let mut lines = Vec::new();
    for list in [List::Flags, List::Against] {
        let prefix = list.prefix();
        let older = list.of(ctx, uid).between(prefix, format!("{prefix}{last_shown}"));
        // The range includes the last one shown, and one more tells whether the list goes on.
        lines.extend(older.first(size + 2).await?);
    }
    lines.retain(|line| line.place() != last_shown);
    lines.sort_by_key(|line| Reverse(line.place()));
    lines.dedup_by_key(|line| line.place());
    Report::open(ctx, Page::cut(lines, size, Listed::place).map(|line| line.report_id)).await
}

/// A line in a player's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Listed {
    uid: PlayerId,
    list: List,
    pub report_id: String,
    filed_at: Time,
    /// The name that was reported. It is here, and not in the report, so that it goes with its owner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Listed {
    pub(super) fn new(uid: &PlayerId, list: List, report: &Report) -> Self {
        Self {
            uid: uid.clone(),
            list,
            report_id: report.id.clone(),
            filed_at: report.filed_at,
            name: None,
        }
    }

    fn place(&self) -> String {
        place(self.filed_at, &self.report_id)
    }
}

impl Record for Listed {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "reportListing";
    /// Format 2 is a line of [`List::Against`].
    const FORMAT: u32 = 2;

    fn key(&self) -> Key {
        Key::new(partition_of(&self.uid), format!("{}{}", self.list.prefix(), self.place()))
    }

    fn to_body(&self) -> Result<Body> {
        Body::new(if self.list == List::Against { 2 } else { 1 }, self)
    }
}

/// Takes a player's report off the list of flags about `uid`, and returns whether it was there.
pub(super) async fn take_off_flags(tx: &Tx, uid: &PlayerId, report: &Report) -> Result<bool> {
    tx.delete_at::<Listed>(Listed::new(uid, List::Flags, report).key()).await
}

async fn relist(ctx: &Context, row: &Row) -> Result<()> {
    let Some(report) = row.open::<Report>()?.filter(|it| it.source == Source::Report) else {
        return Ok(());
    };
    ctx.commit(async |tx| {
        for uid in &report.case.players {
            if take_off_flags(&tx, uid, &report).await? {
                tx.put(&Listed::new(uid, List::Against, &report))?;
            }
        }
        Ok(())
    })
    .await
}
