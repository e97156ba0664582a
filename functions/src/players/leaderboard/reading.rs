//! Walking a board from a position, band by band.

use parlor_platform::{
    Context, Result,
    store::{Query, Record},
};

use super::{Board, Listing, listing::Position, tally::Census};
use crate::players::Profile;

/// Every sort key lies between these.
const FIRST_KEY: &str = "0";
const LAST_KEY: &str = "g";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Toward {
    Top,
    Bottom,
}

/// A board, with the census that ranks it and says which of its bands hold anyone.
pub(super) struct Reader<'a> {
    ctx: &'a Context,
    board: Board,
    pub census: Census,
}

impl<'a> Reader<'a> {
    pub async fn open(ctx: &'a Context, board: Board) -> Result<Self> {
        Ok(Self { ctx, board, census: Census::read(ctx, board).await? })
    }

    /// Up to `count` players beyond `start`, nearest first.
    pub async fn walk(
        &self,
        start: Option<&Position>,
        toward: Toward,
        count: usize,
    ) -> Result<Vec<Listing>> {
        let edge = start.map(Position::sort_key);
        let range = match toward {
            Toward::Top => (FIRST_KEY, edge.as_deref().unwrap_or(LAST_KEY)),
            Toward::Bottom => (edge.as_deref().unwrap_or(FIRST_KEY), LAST_KEY),
        };
        let mut found: Vec<Listing> = Vec::new();
        for band in self.bands(start, toward) {
            // The range includes the start. And while the index lags, a player who is moving
            // can be in it twice, or at a place that they have left.
            let mut wanted = count - found.len() + 1;
            loop {
                let listings = self.read(band, range, toward, wanted).await?;
                let is_exhausted = listings.len() < wanted;
                for listing in listings {
                    let is_seen = start.is_some_and(|start| start.uid == listing.uid)
                        || found.iter().any(|other| other.uid == listing.uid);
                    if !is_seen && found.len() < count {
                        found.push(listing);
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
        let mut bands: Vec<u32> =
            self.census.scores().filter(is_ahead).map(|score| self.board.band(score)).collect();
        bands.dedup();
        if toward == Toward::Bottom {
            bands.reverse();
        }
        bands
    }

    async fn read(
        &self,
        band: u32,
        range: (&str, &str),
        toward: Toward,
        count: usize,
    ) -> Result<Vec<Listing>> {
        match self.board {
            Board::Overall => {
                let profiles = self.query::<Profile>(band, range, toward).first(count).await?;
                Ok(profiles.iter().filter_map(|profile| Listing::on(self.board, profile)).collect())
            }
            Board::Of(_) => self.query(band, range, toward).first(count).await,
        }
    }

    fn query<T: Record>(&self, band: u32, range: (&str, &str), toward: Toward) -> Query<'a, T> {
        let query = self.ctx.lookup(self.board.partition(band)).between(range.0, range.1);
        if toward == Toward::Top { query.reversed() } else { query }
    }
}
