//! The areas that keep ratings, taken together.

use std::sync::Arc;

use parlor_platform::{Error, Result, store::Tx};

use crate::area::{Ladder, RatedMatch};

#[derive(Clone)]
pub(super) struct Ladders(pub Arc<[&'static dyn Ladder]>);

impl Ladders {
    /// The one that rates the `game` of a request.
    pub(super) fn of(&self, game: &str) -> Result<&'static dyn Ladder> {
        self.0.iter().copied().find(|ladder| ladder.rates(game)).ok_or_else(|| {
            Error::invalid("`game` must be the id of one of this app's rated games.")
        })
    }

    /// The match `id`, whatever its game.
    pub(super) async fn load(
        &self,
        tx: &Tx,
        id: &str,
    ) -> Result<Option<(&'static dyn Ladder, RatedMatch)>> {
        for &ladder in self.0.iter() {
            if let Some(found) = ladder.load(tx, id).await? {
                return Ok(Some((ladder, found)));
            }
        }
        Ok(None)
    }
}
