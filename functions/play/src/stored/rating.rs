//! A player's rating in one game, which is also their entry on its leaderboard.

use parlor_core::{
    leaderboard::{Bands, Board, Position, Ranked},
    players::{OnlineStats, Profile, overall_position},
    tables,
};
use parlor_platform::{
    Result,
    store::{Body, Key, Record, Table},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::keys::PerGame;

/// It exists from the player's first rated match or adjustment. It holds no name, so that no rename has to find it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Rating {
    pub uid: PlayerId,
    pub game: String,
    pub stats: OnlineStats,
    /// The [`Link`] that left it so.
    #[serde(rename = "lastMatchId")]
    pub last_link: String,
    /// Set while its player is suspended, and so off the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hidden: Option<Hidden>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hidden {
    until: Option<Time>,
}

/// One change in the chain that leads to a rating. It is stored as text.
pub(crate) enum Link<'a> {
    /// By its id, which holds no `#`.
    Match(&'a str),
    /// By its reference.
    Adjustment(&'a str),
}

impl<'a> Link<'a> {
    const ADJUSTMENT: &'static str = "adjustment#";

    pub(crate) fn read(text: &'a str) -> Self {
        text.strip_prefix(Self::ADJUSTMENT).map_or(Self::Match(text), Self::Adjustment)
    }

    pub(crate) fn text(self) -> String {
        match self {
            Self::Match(id) => id.to_owned(),
            Self::Adjustment(reference) => format!("{}{reference}", Self::ADJUSTMENT),
        }
    }
}

impl Rating {
    /// This rating, on the board or off it as its player's profile says.
    pub(crate) fn following(self, profile: &Profile, now: Time) -> Self {
        Self { hidden: profile.suspension_at(now).map(|it| Hidden { until: it.until }), ..self }
    }

    /// Where it stands on the board, if it does.
    pub(crate) fn listed_at(&self) -> Option<Position> {
        (self.hidden.is_none() && self.stats.games_played > 0).then(|| self.position())
    }
}

impl PerGame for Rating {
    const PREFIX: &str = "rating#";
}

impl Ranked for Rating {
    fn position(&self) -> Position {
        overall_position(&self.uid, self.stats.elo, self.stats.games_played)
    }
}

impl Record for Rating {
    const TABLE: Table = tables::PLAY;
    const KIND: &'static str = "playRating";
    /// Format 2 may have no game, and so be on no board. Older code would miscount the board.
    const FORMAT: u32 = 2;

    fn key(&self) -> Key {
        Self::key_of(&self.uid, &self.game)
    }

    fn to_body(&self) -> Result<Body> {
        Body::new(if self.stats.games_played == 0 { 2 } else { 1 }, self)
    }

    fn next_deadline(&self) -> Option<Time> {
        self.hidden.as_ref()?.until
    }

    fn lookup_key(&self) -> Option<Key> {
        Some(board_of(&self.game).place(&self.listed_at()?))
    }
}

/// A game's leaderboard.
pub(crate) fn board_of(game: &str) -> Board<'_> {
    Board::new("play", game, Bands::Even(100))
}
