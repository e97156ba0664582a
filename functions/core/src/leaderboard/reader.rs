//! Walking a board from a position, band by band.

use std::collections::BTreeMap;

use parlor_platform::{
    Context, Result,
    store::{Page, Paging, Query, Record, forged_cursor},
};

use super::{
    board::{Board, Position, Ranked},
    tally::players_by_score,
};

/// Every sort key lies between these.
const FIRST_KEY: &str = "0";
const LAST_KEY: &str = "g";

#[derive(Clone, Copy, PartialEq)]
enum Toward {
    Top,
    Bottom,
}

/// A board, with the counts that rank it and say which of its bands hold anyone.
pub struct Reader<'a> {
    ctx: &'a Context,
    board: Board<'a>,
    players_by_score: BTreeMap<u32, u32>,
}

impl<'a> Reader<'a> {
    pub async fn open(ctx: &'a Context, board: Board<'a>) -> Result<Self> {
        Ok(Self { ctx, board, players_by_score: players_by_score(ctx, board).await? })
    }

    /// One more than the number of players with a higher score, so equals share a rank.
    pub fn rank(&self, score: u32) -> u32 {
        let higher = self.players_by_score.iter().rev().take_while(|&(&other, _)| other > score);
        1 + higher.map(|(_, count)| count).sum::<u32>()
    }

    /// How many players the board has.
    pub fn total(&self) -> u32 {
        self.players_by_score.values().sum()
    }

    /// A page of the board, best first.
    pub async fn page<T: Ranked>(&self, paging: &Paging) -> Result<Page<T>> {
        let (size, start) = (paging.size()?, paging.start::<(String, Position)>()?);
        if start.as_ref().is_some_and(|(board, _)| *board != self.board.id()) {
            return Err(forged_cursor());
        }
        let entries =
            self.walk::<T>(start.as_ref().map(|(_, at)| at), Toward::Bottom, size + 1).await?;
        Ok(Page::cut(entries, size, |last| (self.board.id(), last.position())))
    }

    /// Up to `count` entries above `position`, and as many below it, best first.
    pub async fn around<T: Ranked>(
        &self,
        position: &Position,
        count: usize,
    ) -> Result<[Vec<T>; 2]> {
        let walk = |toward| self.walk::<T>(Some(position), toward, count);
        let (mut above, below) = futures::try_join!(walk(Toward::Top), walk(Toward::Bottom))?;
        above.reverse();
        Ok([above, below])
    }

    /// Up to `count` entries beyond `start`, nearest first.
    async fn walk<T: Ranked>(
        &self,
        start: Option<&Position>,
        toward: Toward,
        count: usize,
    ) -> Result<Vec<T>> {
        let edge = start.map(Position::sort_key);
        let range = match toward {
            Toward::Top => (FIRST_KEY, edge.as_deref().unwrap_or(LAST_KEY)),
            Toward::Bottom => (edge.as_deref().unwrap_or(FIRST_KEY), LAST_KEY),
        };
        let mut found: Vec<T> = Vec::new();
        for band in self.bands(start, toward) {
            // The range includes the start. And while the index lags, a player who is moving
            // can be in it twice, or at a place that they have left.
            let mut wanted = count - found.len() + 1;
            loop {
                let entries = self.query::<T>(band, range, toward).first(wanted).await?;
                let is_exhausted = entries.len() < wanted;
                for entry in entries {
                    let uid = entry.position().uid;
                    let is_seen = start.is_some_and(|start| start.uid == uid)
                        || found.iter().any(|other| other.position().uid == uid);
                    if !is_seen && found.len() < count {
                        found.push(entry);
                    }
                }
                if found.len() == count {
                    return Ok(found);
                } else if is_exhausted {
                    break;
                }
                wanted += count - found.len();
            }
        }
        Ok(found)
    }

    fn bands(&self, start: Option<&Position>, toward: Toward) -> Vec<u32> {
        let is_ahead = |score: &u32| match (start, toward) {
            (None, _) => true,
            (Some(start), Toward::Top) => *score >= start.score,
            (Some(start), Toward::Bottom) => *score <= start.score,
        };
        let scores = self.players_by_score.keys().copied().filter(is_ahead);
        let mut bands: Vec<u32> = scores.map(|score| self.board.band(score)).collect();
        bands.dedup();
        if toward == Toward::Bottom {
            bands.reverse();
        }
        bands
    }

    fn query<T: Record>(&self, band: u32, range: (&str, &str), toward: Toward) -> Query<'a, T> {
        let query = self.ctx.lookup(self.board.partition(band)).between(range.0, range.1);
        if toward == Toward::Top { query.reversed() } else { query }
    }
}
