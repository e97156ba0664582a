//! Ratings, and their leaderboards. A match is rated in the commit that ends it, and so exactly once.

use parlor_core::{
    area::Amendment,
    leaderboard::Recount,
    players::{OnlineStats, Profile, RatingAdjustment, no_such_player},
    ranked::{RepeatedForfeits, count_walkover},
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
        engine::{Player, Rules},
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
    let repeated = match stored.ended_at.filter(|_| stored.is_walkover()) {
        Some(ended_at) => count_walkover(tx, stored, &stored.id, ended_at).await?,
        None => None,
    };
    if stored.is_ranked && repeated.is_some() && reports::is_enforced(tx.ctx()) {
        stored.unrated = Some(Unrated::FairPlay);
    } else if stored.is_ranked {
        rate(tx, rules, stored).await?;
    }
    let Some(RepeatedForfeits { summary, evidence }) = repeated else { return Ok(()) };
    let players = stored.humans().map(|(_, uid)| uid.clone()).collect();
    reports::flag(tx, RepeatedForfeits::CATEGORY, case(stored, players, summary, evidence)).await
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

async fn rate(tx: &Tx, rules: &Rules, stored: &mut StoredMatch) -> Result<()> {
    let (one, two) =
        futures::try_join!(Standing::of_seat(tx, stored, 0), Standing::of_seat(tx, stored, 1))?;
    let is_newcomer = |it: &Standing| it.profile.is_newcomer(it.stats(), tx.now());
    match stored.worth(rules, [&one, &two].map(|it| it.as_ref().is_none_or(is_newcomer))) {
        Some(Ok([first, second])) => {
            let steps = futures::try_join!(
                rate_seat(tx, stored, 0, one, first),
                rate_seat(tx, stored, 1, two, second)
            )?;
            stored.ratings = vec![steps.0, steps.1];
        }
        Some(Err(why)) => stored.unrated = Some(why),
        None => {}
    }
    Ok(())
}

async fn rate_seat(
    tx: &Tx,
    stored: &StoredMatch,
    seat: Seat,
    standing: Option<Standing>,
    worth: i32,
) -> Result<RatingStep> {
    let Some((standing, verdict)) = standing.zip(stored.verdict.as_ref()) else {
        return Ok(RatingStep { change: worth, after: None, previous: None });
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
