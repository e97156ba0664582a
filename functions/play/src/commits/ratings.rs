//! Ratings, and their leaderboards. A match is rated in the commit that ends it, and so exactly once.

use futures::future::try_join_all;
use parlor_core::{
    area::Amendment,
    leaderboard::Recount,
    players::{OnlineStats, Profile, RatingAdjustment, no_such_player},
    ranked::{RepeatedForfeits, Resignation, count_walkover},
    reports::{self, Case, RatingChange},
};
use parlor_platform::{
    Context, Result,
    store::{Key, Tx},
};
use parlor_rules::{
    PlayerId,
    play::{
        Seat,
        engine::{Player, Reputation, Rules},
    },
    rating::{self, STARTING_RATING, Unrated},
};
use serde_json::Value;

use crate::stored::{Link, PerGame, Rating, RatingStep, StoredMatch, board_of};

/// The player with their name and their rating in `game` of this moment.
pub(crate) async fn seated(ctx: &Context, profile: &Profile, game: &str) -> Result<Player> {
    let rating = ctx.get::<Rating>(Rating::key_of(&profile.uid, game)).await?;
    let elo = rating.map_or(STARTING_RATING, |rating| rating.stats.elo);
    Ok(Player::human(profile.uid.clone(), &profile.display_name, elo))
}

/// A player's profile, and their rating in one game if they have one.
struct Standing {
    profile: Profile,
    game: String,
    rating: Option<Rating>,
}

impl Standing {
    /// `None` if the player is gone.
    async fn load(tx: &Tx, uid: &PlayerId, game: &str) -> Result<Option<Self>> {
        let (profile, rating) = futures::try_join!(
            tx.load::<Profile>(Profile::key_of(uid)),
            tx.load::<Rating>(Rating::key_of(uid, game))
        )?;
        Ok(profile.map(|profile| Self { profile, game: game.to_owned(), rating }))
    }

    async fn of_seat(tx: &Tx, stored: &StoredMatch, seat: Seat) -> Result<Option<Self>> {
        match stored.players[seat].uid() {
            Some(uid) => Self::load(tx, uid, &stored.game).await,
            None => Ok(None),
        }
    }

    async fn of_table(tx: &Tx, stored: &StoredMatch) -> Result<Vec<Option<Self>>> {
        let loads = (0..stored.seats()).map(|seat| Self::of_seat(tx, stored, seat));
        try_join_all(Vec::from_iter(loads)).await
    }

    fn stats(&self) -> OnlineStats {
        self.rating.as_ref().map(|rating| rating.stats).unwrap_or_default()
    }

    /// Saves the `stats` that `link` has left, and returns the link before it.
    async fn advance(self, tx: &Tx, stats: OnlineStats, link: Link<'_>) -> Result<Option<String>> {
        let uid = self.profile.uid.clone();
        let new = Rating { uid, game: self.game, stats, last_link: link.text(), hidden: None };
        save(tx, self.rating.as_ref(), &new.following(&self.profile, tx.now())).await?;
        Ok(self.rating.map(|old| old.last_link))
    }
}

/// Flags and rates a match that has just got its verdict.
pub(super) async fn judge(tx: &Tx, rules: &Rules, stored: &mut StoredMatch) -> Result<()> {
    let Some((players, repeated)) = repeated_forfeits(tx, stored).await? else {
        return rate(tx, rules, stored, &[]).await;
    };
    if !reports::is_enforced(tx.ctx()) {
        rate(tx, rules, stored, &[]).await?;
    } else if stored.is_ranked && stored.is_duel() {
        stored.unrated = Some(Unrated::FairPlay);
    } else {
        // Voiding a whole table would let an accomplice cancel a loss, and cost strangers their match.
        rate(tx, rules, stored, &players).await?;
    }
    let case = case(stored, players, repeated.summary, repeated.evidence);
    reports::flag(tx, RepeatedForfeits::CATEGORY, case).await
}

/// Counts a match's walkovers. Gives all who now have too many, and the evidence about the first two.
async fn repeated_forfeits(
    tx: &Tx,
    stored: &StoredMatch,
) -> Result<Option<(Vec<PlayerId>, RepeatedForfeits)>> {
    let Some(ended_at) = stored.ended_at else { return Ok(None) };
    let pairs = stored.walkovers();
    let counts = pairs.iter().map(|[quitter, opponent]| {
        let pairing = vec![quitter.as_str(), opponent.as_str(), &stored.game];
        count_walkover::<StoredMatch>(tx, pairing, &stored.id, ended_at)
    });
    let repeats = try_join_all(Vec::from_iter(counts)).await?;

    let is_flagged = |uid: &PlayerId| {
        pairs.iter().zip(&repeats).any(|(pair, repeated)| repeated.is_some() && pair.contains(&uid))
    };
    let players = stored.humans().map(|(_, uid)| uid.clone()).filter(is_flagged).collect();
    Ok(repeats.into_iter().flatten().next().map(|first| (players, first)))
}

/// The case against some of a match's `players`, with what it has done to ratings by now.
pub(crate) fn case(
    stored: &StoredMatch,
    players: Vec<PlayerId>,
    summary: String,
    evidence: Value,
) -> Case {
    let changes = stored.rating_changes().unwrap_or_default();
    let change = |(seat, uid): (Seat, &PlayerId)| {
        Some(RatingChange { uid: uid.clone(), change: *changes.get(seat)? })
    };
    Case {
        game: stored.game.clone(),
        match_id: stored.id.clone(),
        players,
        summary,
        evidence,
        rating_changes: stored.humans().filter_map(change).collect(),
        enforced: stored.unrated == Some(Unrated::FairPlay),
    }
}

/// Rates a match if it is ranked. The `flagged` gain nothing.
async fn rate(
    tx: &Tx,
    rules: &Rules,
    stored: &mut StoredMatch,
    flagged: &[PlayerId],
) -> Result<()> {
    if !stored.is_ranked {
        return Ok(());
    }
    let standings = Standing::of_table(tx, stored).await?;
    match stored.worth(rules, &reputations(tx, stored, &standings, flagged)) {
        Some(Ok(worth)) => {
            let seats = standings.into_iter().zip(worth).enumerate();
            let steps =
                seats.map(|(seat, (standing, worth))| rate_seat(tx, stored, seat, standing, worth));
            stored.ratings = try_join_all(Vec::from_iter(steps)).await?;
        }
        Some(Err(why)) => stored.unrated = Some(why),
        None => {}
    }
    Ok(())
}

/// By seat. A deleted player counts as a newcomer.
fn reputations(
    tx: &Tx,
    stored: &StoredMatch,
    standings: &[Option<Standing>],
    flagged: &[PlayerId],
) -> Vec<Reputation> {
    let reputation = |(player, standing): (&Player, &Option<Standing>)| match standing {
        Some(it) => Reputation {
            rating: it.stats().elo,
            is_newcomer: it.profile.is_newcomer(it.stats(), tx.now()),
            is_flagged: flagged.contains(&it.profile.uid),
        },
        None => Reputation { rating: player.rating, is_newcomer: true, is_flagged: false },
    };
    stored.players.iter().zip(standings).map(reputation).collect()
}

/// What leaving a match that goes on would do to the rating of `seat`, once it ends.
pub(crate) async fn preview_desertion(
    tx: &Tx,
    rules: &Rules,
    stored: &StoredMatch,
    seat: Seat,
) -> Result<Resignation> {
    if !stored.is_ranked {
        return Ok(Resignation::default());
    }
    let standings = Standing::of_table(tx, stored).await?;
    let reputations = reputations(tx, stored, &standings, &[]);
    let worth = stored.worth_of_deserting(rules, seat, &reputations);
    let before = reputations[seat].rating;
    Ok(Resignation {
        elo_change: worth.ok().map(|worth| rating::moved(before, rating::apply(before, worth))),
        unrated_reason: worth.err(),
        is_no_show: stored.players[seat].tally.own == 0,
        ..Resignation::default()
    })
}

async fn rate_seat(
    tx: &Tx,
    stored: &StoredMatch,
    seat: Seat,
    standing: Option<Standing>,
    worth: Option<i32>,
) -> Result<RatingStep> {
    let (Some(standing), Some(verdict), Some(worth)) = (standing, &stored.verdict, worth) else {
        return Ok(RatingStep { change: worth.unwrap_or(0), after: None, previous: None });
    };
    let before = standing.stats();
    let mut after = before;
    after.add_game(verdict.score(seat), worth);
    Ok(RatingStep {
        change: rating::moved(before.elo, after.elo),
        after: Some(after),
        previous: standing.advance(tx, after, Link::Match(&stored.id)).await?,
    })
}

/// Moves a rating at an operator's word.
pub(crate) async fn amend_rating(tx: &Tx, amendment: &Amendment) -> Result<()> {
    let standing = Standing::load(tx, &amendment.uid, &amendment.game).await?;
    let standing = standing.ok_or_else(no_such_player)?;
    let mut stats = standing.stats();
    let mut made = RatingAdjustment::make(amendment, &mut stats, tx.now())?;
    made.previous = standing.advance(tx, stats, Link::Adjustment(&amendment.reference)).await?;
    tx.put(&made)
}

/// Takes the rating at `key` off its board while its player is suspended, and otherwise puts it on.
pub(crate) async fn review_rating(tx: &Tx, key: Key) -> Result<()> {
    let Some(old) = tx.load::<Rating>(key).await? else { return Ok(()) };
    match tx.load::<Profile>(Profile::key_of(&old.uid)).await? {
        Some(profile) => save(tx, Some(&old), &old.clone().following(&profile, tx.now())).await,
        None => Ok(()),
    }
}

pub(crate) async fn remove_rating(tx: &Tx, key: Key) -> Result<()> {
    let Some(old) = tx.load::<Rating>(key).await? else { return Ok(()) };
    tx.delete(&old)?;
    recount(tx, &old.game, Some(&old), None).await
}

async fn save(tx: &Tx, old: Option<&Rating>, new: &Rating) -> Result<()> {
    tx.put(new)?;
    recount(tx, &new.game, old, Some(new)).await
}

async fn recount(tx: &Tx, game: &str, old: Option<&Rating>, new: Option<&Rating>) -> Result<()> {
    let mut recount = Recount::default();
    let [from, to] = [old, new].map(|rating| rating?.listed_at());
    recount.moved(board_of(game), from, to);
    recount.save(tx).await
}
