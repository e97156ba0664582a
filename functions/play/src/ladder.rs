//! The turn-based games' part in an operator's corrections of ratings.

use std::ops::RangeInclusive;

use futures::future::BoxFuture;
use parlor_core::{
    area::{Amendment, GamePage, Ladder, RatedMatch, RatedSide},
    ranked,
};
use parlor_platform::{
    Context, Result,
    store::{Page, Tx},
};
use parlor_rules::{PlayerId, Time, play::Seat, rating::Unrated};

use super::{
    commits::{abandon, amend_rating},
    stored::{INDEX_MATCHES, StoredMatch},
};

/// It knows the games by their pages, which hold none of their code.
pub(crate) struct PlayLadder(pub &'static [Option<GamePage>]);

impl Ladder for PlayLadder {
    fn rates(&self, game: &str) -> bool {
        self.0.iter().flatten().any(|page| page.switch.id == game)
    }

    fn load<'a>(&'a self, tx: &'a Tx, id: &'a str) -> BoxFuture<'a, Result<Option<RatedMatch>>> {
        Box::pin(async {
            let found = tx.load::<StoredMatch>(StoredMatch::key_of(id)).await?;
            Ok(found.map(|stored| RatedMatch {
                game: stored.game.clone(),
                is_annulled: stored.is_annulled(),
                sides: rated_sides(&stored),
            }))
        })
    }

    fn amend<'a>(&'a self, tx: &'a Tx, amendment: &'a Amendment) -> BoxFuture<'a, Result<()>> {
        Box::pin(amend_rating(tx, amendment))
    }

    fn annul<'a>(&'a self, tx: &'a Tx, id: &'a str) -> BoxFuture<'a, Result<()>> {
        Box::pin(async {
            let Some(mut stored) = tx.load::<StoredMatch>(StoredMatch::key_of(id)).await? else {
                return Ok(());
            };
            stored.unrated = Some(Unrated::Annulled);
            stored.version += 1;
            abandon(tx, stored).await
        })
    }

    fn ended_on_time<'a>(
        &'a self,
        ctx: &'a Context,
        span: &'a RangeInclusive<Time>,
        cursor: Option<&'a str>,
    ) -> BoxFuture<'a, Result<Page<(String, String)>>> {
        Box::pin(async move {
            let page = ranked::ended_on_time::<StoredMatch>(ctx, INDEX_MATCHES, span, cursor);
            Ok(page.await?.map(|stored| (stored.game.clone(), stored.id)))
        })
    }
}

fn rated_sides(stored: &StoredMatch) -> Vec<RatedSide> {
    let side = |(seat, uid): (Seat, &PlayerId)| {
        Some(RatedSide {
            uid: uid.clone(),
            score: stored.verdict.as_ref()?.score(seat),
            change: stored.moved(seat)?,
            after: stored.ratings.get(seat)?.after?.elo,
        })
    };
    stored.humans().filter_map(side).collect()
}
