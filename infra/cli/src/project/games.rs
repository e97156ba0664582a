//! Which games a project has, and which of them are on.

use anyhow::{Result, bail};
use parlor_core::App;

/// Each is a feature of `parlor-functions`.
pub(super) const PARLORS: [&str; 6] =
    ["four-in-a-row", "goofspiel", "memory", "spades", "squares", "sudoku"];

/// The ids of an app's games, in order.
pub(super) struct Games(pub Vec<&'static str>);

impl Games {
    pub(super) fn of(app: &App, more: &[&'static str]) -> Self {
        let mut ids: Vec<_> = app.games().map(|game| game.id).chain(more.iter().copied()).collect();
        ids.sort_unstable();
        ids.dedup();
        Self(ids)
    }

    /// What becomes of a `chosen` value of the `Games` parameter, from when the project had the games
    /// `before`. One that it has gained is switched on, one that it has lost is dropped, and the rest stand.
    pub(super) fn carry_over(&self, chosen: &str, before: &[&str]) -> Result<String> {
        if chosen.trim() == "all" {
            return Ok("all".to_owned());
        }
        let mut on: Vec<_> = self.0.iter().copied().filter(|id| !before.contains(id)).collect();
        for id in chosen.split(',').map(str::trim).filter(|id| !matches!(*id, "" | "none")) {
            match (self.0.contains(&id), before.contains(&id)) {
                (true, _) if !on.contains(&id) => on.push(id),
                (false, false) if PARLORS.contains(&id) => bail!(
                    "this project does not hold {id}. Add it to the features of parlor-functions in Cargo.toml"
                ),
                (false, false) => bail!("{id:?} is no game. Choose from: {}", self.0.join(", ")),
                _ => {}
            }
        }
        Ok(if on.is_empty() { "none".to_owned() } else { on.join(",") })
    }
}
