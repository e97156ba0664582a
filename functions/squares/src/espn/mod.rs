//! Reads ESPN's scoreboard. The format is unofficial, so a game that is in any way odd is skipped
//! rather than guessed at.

mod event;

use std::collections::HashSet;

use parlor_platform::{Error, Result, input};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::id::ChosenId;

pub(crate) use event::Fixture;

/// The most bytes that a scoreboard may have.
pub(crate) const SIZE_LIMIT: usize = 4 * 1024 * 1024;
/// The most games that are taken from one. A whole NFL season has under 350.
const MOST_GAMES: usize = 500;
/// The most skipped games that are listed and logged one by one.
const MOST_LISTED: usize = 50;

#[derive(Default)]
pub(crate) struct Scoreboard {
    pub games: Vec<Fixture>,
    /// The first games that were skipped.
    pub skipped: Vec<SkippedGame>,
    /// How many were skipped in all.
    pub skipped_count: usize,
    /// The ids of the skipped games that are not among `games`, up to [`MOST_GAMES`] of them.
    pub unread: HashSet<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SkippedGame {
    /// Null if the id is what could not be read.
    #[schema(required)]
    pub(crate) game_id: Option<String>,
    pub(crate) reason: String,
}

/// Fails only if the document as a whole is no scoreboard.
pub(crate) fn read(bytes: &[u8]) -> Result<Scoreboard> {
    let document = input::json(bytes)?;
    let events = document.get("events").and_then(Value::as_array).ok_or_else(|| {
        Error::invalid("`events` must be a list of games, as in ESPN's scoreboard document.")
    })?;
    let (mut scoreboard, mut taken) = (Scoreboard::default(), HashSet::new());
    for event in events {
        let reason = match event::fixture(event) {
            Ok(game) if taken.contains(&game.id) => {
                "It is listed twice; the first was taken.".to_owned()
            }
            Ok(_) if taken.len() == MOST_GAMES => {
                format!("Only the first {MOST_GAMES} games of a scoreboard are taken.")
            }
            Ok(game) => {
                taken.insert(game.id.clone());
                scoreboard.games.push(game);
                continue;
            }
            Err(error) => error.message().to_owned(),
        };
        let id = event.get("id").and_then(|id| input::read::<ChosenId>(id).ok());
        scoreboard.skip(SkippedGame { game_id: id.map(|id| id.0), reason });
    }
    scoreboard.unread.retain(|id| !taken.contains(id));
    Ok(scoreboard)
}

impl Scoreboard {
    fn skip(&mut self, game: SkippedGame) {
        self.skipped_count += 1;
        if self.unread.len() < MOST_GAMES {
            self.unread.extend(game.game_id.clone());
        }
        if self.skipped.len() < MOST_LISTED {
            self.skipped.push(game);
        }
    }
}
