//! Parlor's own app, and what only an app's areas can say about its template.

use anyhow::{Result, ensure};
use parlor_functions::{App, areas::BuiltIn};

use crate::template::{Stack, TEMPLATE};

/// The embedded template, with Parlor's services and its games.
pub fn built_in_app() -> App {
    App::new::<BuiltIn>(TEMPLATE)
}

/// A misspelt game would otherwise just be switched off.
pub fn check_games(app: &App, stack: &Stack) -> Result<()> {
    let games: Vec<_> = app.games().map(|game| game.id).collect();
    let lists = stack.functions.iter().filter_map(|function| function.settings.get("GAMES"));
    for list in lists.filter(|list| !matches!(list.trim(), "all" | "none")) {
        for word in list.split(',').map(str::trim) {
            ensure!(
                games.contains(&word),
                "the parameter Games names {word:?}, which is no game. It must be all, none, or \
                 some of: {}",
                games.join(", ")
            );
        }
    }
    Ok(())
}
