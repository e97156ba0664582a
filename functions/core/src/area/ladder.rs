//! An area's part in an operator's corrections of ratings.

use std::ops::RangeInclusive;

use futures::future::BoxFuture;
use parlor_platform::{
    Context, Result,
    store::{Page, Tx},
};
use parlor_rules::{PlayerId, Time, rating::Score};

/// The ratings of an area's games, and the matches that move them.
pub trait Ladder: Sync {
    /// Whether it keeps the ratings of the game with this word in the `Games` parameter.
    fn rates(&self, game: &str) -> bool;

    /// The match `id`, if it is one of this area's.
    fn load<'a>(&'a self, tx: &'a Tx, id: &'a str) -> BoxFuture<'a, Result<Option<RatedMatch>>>;

    /// Moves a rating, and stores the adjustment that says so.
    fn amend<'a>(&'a self, tx: &'a Tx, amendment: &'a Amendment) -> BoxFuture<'a, Result<()>>;

    /// Marks the match `id` as annulled, and ends it if it is under way. The caller amends the ratings.
    fn annul<'a>(&'a self, tx: &'a Tx, id: &'a str) -> BoxFuture<'a, Result<()>>;

    /// A page of the ranked matches that ended on time within `span`, each as its game and its id.
    fn ended_on_time<'a>(
        &'a self,
        ctx: &'a Context,
        span: &'a RangeInclusive<Time>,
        cursor: Option<&'a str>,
    ) -> BoxFuture<'a, Result<Page<(String, String)>>>;
}

/// What a match did to ratings, whether or not that has been undone.
pub struct RatedMatch {
    pub game: String,
    pub is_annulled: bool,
    /// The players whose records it went into, and who still have those records.
    pub sides: Vec<RatedSide>,
}

pub struct RatedSide {
    pub uid: PlayerId,
    pub score: Score,
    /// What their rating really moved by.
    pub change: i32,
    /// The rating that it left.
    pub after: u32,
}

/// A change of one rating that no match makes.
pub struct Amendment {
    pub uid: PlayerId,
    pub game: String,
    pub reference: String,
    /// What was asked for, by which a repeat is known.
    pub amount: i32,
    /// What the rating is to move by.
    pub points: i32,
    /// The result that leaves the player's record, if a match is annulled.
    pub annulled: Option<Score>,
}
