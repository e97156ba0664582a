//! An operator's correction of a rating.

use parlor_platform::{
    Context, Error, Result,
    store::{Body, Key, Query, Record, Table, Tx},
};
use parlor_rules::{
    PlayerId, Time,
    rating::{self, Score},
};
use serde::{Deserialize, Serialize};

use super::{
    listing,
    profile::{OnlineStats, Profile},
};
use crate::{area::Amendment, tables};

/// The game whose rating the profile holds.
pub(crate) const PROFILE_GAME: &str = "sudoku";

const PREFIX: &str = "rating#";
/// Each hundred points of a board is a partition to read.
const HIGHEST_ADJUSTED_RATING: u32 = 10_000;

/// A change of a rating that no match made. It is also the mark that its reference has been used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RatingAdjustment {
    pub uid: PlayerId,
    pub reference: String,
    /// What was asked for.
    pub amount: i32,
    /// What the floor left of that.
    pub applied: i32,
    /// The rating that it left.
    pub elo: u32,
    /// How many games the player had, the annulled ones included. That is where the audit puts it
    /// among the matches of the profile's rating.
    pub after_games: u32,
    pub at: Time,
    /// `None` for the profile's rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// In any other game, what changed the rating before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<String>,
    /// The result that it took off the player's record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub annulled: Option<Score>,
}

impl RatingAdjustment {
    /// Applies `amendment` to a record, and returns the adjustment that says so.
    pub fn make(amendment: &Amendment, stats: &mut OnlineStats, at: Time) -> Result<Self> {
        let elo = rating::apply(stats.elo, amendment.points);
        if elo > stats.elo.max(HIGHEST_ADJUSTED_RATING) {
            let message =
                format!("`amount` would take the rating above {HIGHEST_ADJUSTED_RATING}.");
            return Err(Error::invalid(message));
        }
        let made = Self {
            uid: amendment.uid.clone(),
            reference: amendment.reference.clone(),
            amount: amendment.amount,
            applied: rating::moved(stats.elo, elo),
            elo,
            after_games: stats.games_played,
            at,
            game: Some(amendment.game.clone()).filter(|game| game != PROFILE_GAME),
            previous: None,
            annulled: amendment.annulled,
        };
        made.apply_to(stats);
        Ok(made)
    }

    /// Does to a record what it did.
    pub fn apply_to(&self, stats: &mut OnlineStats) {
        stats.elo = stats.elo.saturating_add_signed(self.applied);
        if let Some(score) = self.annulled {
            stats.remove_game(score);
        }
    }

    pub fn key_of(uid: &PlayerId, game: &str, reference: &str) -> Key {
        Key::new(Profile::key_of(uid).pk, format!("{}{reference}", prefix(game)))
    }

    /// A player's adjustments in one game, in order of reference.
    pub fn of_player<'a>(ctx: &'a Context, uid: &PlayerId, game: &str) -> Query<'a, Self> {
        ctx.query(Profile::key_of(uid).pk).prefix(&prefix(game))
    }

    /// How many matches `adjustments` took off a record.
    pub fn count_annulled(adjustments: &[Self]) -> u32 {
        adjustments.iter().map(|it| u32::from(it.annulled.is_some())).sum()
    }
}

fn prefix(game: &str) -> String {
    if game == PROFILE_GAME { PREFIX.to_owned() } else { format!("rating-in#{game}#") }
}

impl Record for RatingAdjustment {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "ratingAdjustment";
    /// Format 2 adds other games and annulments.
    const FORMAT: u32 = 2;

    fn key(&self) -> Key {
        Self::key_of(&self.uid, self.game.as_deref().unwrap_or(PROFILE_GAME), &self.reference)
    }

    fn to_body(&self) -> Result<Body> {
        Body::new(if self.game.is_some() || self.annulled.is_some() { 2 } else { 1 }, self)
    }
}

/// Moves the rating that a profile holds.
pub async fn amend_profile(tx: &Tx, amendment: &Amendment) -> Result<()> {
    let mut profile = Profile::load(tx, &amendment.uid).await?;
    // An annulment writes the profile, so that guards this read.
    let earlier = RatingAdjustment::of_player(tx.ctx(), &profile.uid, PROFILE_GAME).all().await?;
    let mut made = RatingAdjustment::make(amendment, &mut profile.stats, tx.now())?;
    made.after_games += RatingAdjustment::count_annulled(&earlier);
    listing::save(tx, &profile).await?;
    tx.put(&made)
}
