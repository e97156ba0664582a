//! Switching a game off.

use parlor_platform::{Code, Context, Result, Status};
use parlor_rules::play::Schemas;

/// New play was asked of a game that the `Games` parameter leaves out.
pub const GAME_SWITCHED_OFF: Code = Code::new("GAME_SWITCHED_OFF", Status::FailedPrecondition);

/// A game's place in the `Games` parameter. Only what starts new play asks it, so whatever is under
/// way still finishes and pays.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    /// The game's word in the parameter, such as `sudoku`.
    pub id: &'static str,
    /// What players call it.
    pub title: &'static str,
}

/// A game that the browser app has no screens of its own for.
#[derive(Clone, Copy)]
pub struct GamePage {
    pub switch: Switch,
    /// The source of the JavaScript module that draws it.
    pub module: Option<&'static str>,
}

/// A game on the `Game` trait, and the JSON Schemas of its types if it gives them.
pub type GameSchemas = (Switch, Option<Schemas>);

impl Switch {
    /// Whether the game takes new play.
    pub fn is_on(self, ctx: &Context) -> bool {
        let mut listed = ctx.setting("GAMES").unwrap_or("all").split(',').map(str::trim);
        listed.any(|word| word == "all" || word == self.id)
    }

    /// Refuses unless the game takes new play.
    pub fn require_on(self, ctx: &Context) -> Result<()> {
        match self.is_on(ctx) {
            true => Ok(()),
            false => Err(GAME_SWITCHED_OFF
                .because(format!("{} is switched off, and takes no new play.", self.title))),
        }
    }
}
