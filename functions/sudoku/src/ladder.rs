//! Sudoku Duo's part in an operator's corrections of ratings.

use std::ops::RangeInclusive;

use futures::future::BoxFuture;
use parlor_core::{
    area::{Amendment, Ladder, RatedMatch, RatedSide},
    players::{self, DifficultyStats, Profile},
    ranked,
};
use parlor_platform::{
    Context, Result,
    store::{Page, Paging, Tx},
};
use parlor_rules::{
    PlayerId, Time,
    rating::{Score, Unrated},
};

use super::{
    commits::rated_game,
    stored::{INDEX_MATCHES, Played, StoredMatch},
    switch::SWITCH,
    views::push_views,
};
use crate::rules::puzzle::Seat;

pub(crate) struct SudokuLadder;

impl Ladder for SudokuLadder {
    fn rates(&self, game: &str) -> bool {
        game == SWITCH.id
    }

    fn load<'a>(&'a self, tx: &'a Tx, id: &'a str) -> BoxFuture<'a, Result<Option<RatedMatch>>> {
        Box::pin(async {
            let Some(stored) = tx.load::<StoredMatch>(StoredMatch::key_of(id)).await? else {
                return Ok(None);
            };
            let sides = rated_sides(tx.ctx(), &stored).await?.into_iter().map(|(_, side)| side);
            let is_annulled = stored.is_annulled();
            Ok(Some(RatedMatch { game: SWITCH.id.to_owned(), is_annulled, sides: sides.collect() }))
        })
    }

    fn amend<'a>(&'a self, tx: &'a Tx, amendment: &'a Amendment) -> BoxFuture<'a, Result<()>> {
        Box::pin(players::amend_profile(tx, amendment))
    }

    fn annul<'a>(&'a self, tx: &'a Tx, id: &'a str) -> BoxFuture<'a, Result<()>> {
        Box::pin(annul(tx, id))
    }

    fn ended_on_time<'a>(
        &'a self,
        ctx: &'a Context,
        span: &'a RangeInclusive<Time>,
        cursor: Option<&'a str>,
    ) -> BoxFuture<'a, Result<Page<(String, String)>>> {
        Box::pin(async move {
            let page = ranked::ended_on_time::<StoredMatch>(ctx, INDEX_MATCHES, span, cursor);
            Ok(page.await?.map(|stored| (SWITCH.id.to_owned(), stored.id)))
        })
    }
}

async fn rated_sides(ctx: &Context, stored: &StoredMatch) -> Result<Vec<(Seat, RatedSide)>> {
    let mut sides = Vec::new();
    let verdict = stored.duel.game().and_then(|game| game.verdict());
    let Some((ratings, verdict)) = stored.duel.ratings().zip(verdict) else { return Ok(sides) };
    for (seat, uid) in stored.duel.humans() {
        if !stored.was_deleted(ctx, seat).await? {
            let rating = ratings[seat.index()];
            let score = verdict.score(seat);
            sides.push((
                seat,
                RatedSide { uid: uid.clone(), score, change: rating.change, after: rating.new },
            ));
        }
    }
    Ok(sides)
}

async fn annul(tx: &Tx, id: &str) -> Result<()> {
    let Some(mut stored) = tx.load::<StoredMatch>(StoredMatch::key_of(id)).await? else {
        return Ok(());
    };
    for (seat, side) in rated_sides(tx.ctx(), &stored).await? {
        leave_difficulty_board(tx, &stored, seat, &side.uid).await?;
    }
    stored.duel.abandon(tx.now());
    stored.leave_unrated(Unrated::Annulled, tx.now());
    stored.duel.version += 1;
    push_views(tx, true, &stored);
    tx.put(&stored)
}

/// Takes the match out of a player's wins at its difficulty. Their history is read only if it
/// may have been their fastest win there, or their only game.
async fn leave_difficulty_board(
    tx: &Tx,
    annulled: &StoredMatch,
    seat: Seat,
    uid: &PlayerId,
) -> Result<()> {
    let profile = tx.load::<Profile>(Profile::key_of(uid)).await?;
    let Some((profile, game)) = profile.zip(rated_game(&annulled.duel, seat, 0)) else {
        return Ok(());
    };
    let mut stats = profile.by_difficulty.get(&game.difficulty).copied().unwrap_or_default();
    stats.wins = stats.wins.saturating_sub((game.score == Score::Win).into());
    let was_fastest = game.millis().is_some() && game.millis() == stats.fastest_ms;
    let stats = match was_fastest || stats.wins == 0 {
        true => recount(tx.ctx(), uid, annulled).await?,
        false => Some(stats),
    };
    players::set_difficulty_stats(tx, profile, game.difficulty, stats).await
}

/// A player's record at the difficulty of a match, without that match.
async fn recount(
    ctx: &Context,
    uid: &PlayerId,
    without: &StoredMatch,
) -> Result<Option<DifficultyStats>> {
    let mut stats: Option<DifficultyStats> = None;
    let mut paging = Paging { limit: Some(100), cursor: None };
    loop {
        let lines = Played::of_player(ctx, uid).page(&paging).await?;
        let others = lines.items.iter().filter(|line| line.match_id != without.id);
        let keys: Vec<_> = others.map(|line| StoredMatch::key_of(&line.match_id)).collect();
        for stored in ctx.get_many::<StoredMatch>(keys).await? {
            if stored.ratings().is_some()
                && stored.duel.difficulty == without.duel.difficulty
                && let Some(seat) = stored.duel.seat_of(uid)
                && let Some(game) = rated_game(&stored.duel, seat, 0)
            {
                game.add_to(stats.get_or_insert_default());
            }
        }
        paging.cursor = lines.cursor;
        if paging.cursor.is_none() {
            return Ok(stats);
        }
    }
}
