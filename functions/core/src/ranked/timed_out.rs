//! The ranked matches that a clock decided, in the order of their ends, for annulling an outage.

use std::ops::RangeInclusive;

use parlor_platform::{
    Context, Result,
    store::{Cursor, Key, Page, Paging, Record},
};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

use crate::area::Backfill;

const PARTITION: &str = "timed-out";
const MATCHES_PER_PAGE: i64 = 20;
const ITEMS_PER_SCAN: u16 = 500;

/// The place in the lookup index of a match that ended on time.
pub fn timed_out_key(match_id: &str, ended_at: Time) -> Key {
    Key::new(PARTITION, format!("{}#{match_id}", slot(ended_at)))
}

fn slot(time: Time) -> String {
    format!("{:015}", time.timestamp_millis())
}

/// Where a search goes on. It keeps to the way in which it began.
#[derive(Serialize, Deserialize)]
enum Place {
    Index(Option<String>),
    Scan(Option<String>),
}

/// A page of the `M`s that ended on time within `span`. Until `backfill` has indexed those of
/// earlier releases, it reads the whole table.
pub async fn ended_on_time<M: Record>(
    ctx: &Context,
    backfill: Backfill,
    span: &RangeInclusive<Time>,
    cursor: Option<&str>,
) -> Result<Page<M>> {
    let low = slot(*span.start());
    let high = format!("{}$", slot(*span.end()));
    let place = match cursor {
        Some(cursor) => Cursor::decode(cursor)?,
        None if backfill.is_done(ctx).await? => Place::Index(None),
        None => Place::Scan(None),
    };
    let (items, next) = match place {
        Place::Index(cursor) => {
            let paging = Paging { limit: Some(MATCHES_PER_PAGE), cursor };
            let page = ctx.lookup(PARTITION).between(low, high).page(&paging).await?;
            (page.items, page.cursor.map(Some).map(Place::Index))
        }
        Place::Scan(cursor) => {
            let page = ctx.scan(M::TABLE, cursor.as_deref(), ITEMS_PER_SCAN).await?;
            let opened = page.items.iter().filter_map(|row| row.open().transpose());
            let mut matches = opened.collect::<Result<Vec<M>>>()?;
            matches
                .retain(|it| it.lookup_key().is_some_and(|key| (&low..=&high).contains(&&key.sk)));
            (matches, page.cursor.map(Some).map(Place::Scan))
        }
    };
    Ok(Page { items, cursor: next.map(|place| Cursor(place).encode()) })
}
