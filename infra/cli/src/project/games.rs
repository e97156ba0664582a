//! Which games a project has, and which of them are on.

use anyhow::{Result, bail};
use parlor_functions::App;

use crate::app::built_in_app;

/// The ids of an app's games, in order.
pub(super) struct Games {
    pub all: Vec<&'static str>,
    /// Those that are not Parlor's.
    pub own: Vec<&'static str>,
}

impl Games {
    pub fn of(app: &App) -> Self {
        let mut all: Vec<_> = app.games().map(|game| game.id).collect();
        all.sort_unstable();
        let parlor = built_in_app();
        let own = all.iter().copied().filter(|&id| parlor.games().all(|game| game.id != id));
        Self { own: own.collect(), all }
    }

    /// All of Parlor's, and one more.
    pub fn parlors_and(own: &'static str) -> Self {
        let mut all = Self::of(&built_in_app()).all;
        all.push(own);
        all.sort_unstable();
        Self { all, own: vec![own] }
    }

    /// The value of the `Games` parameter that switches these on.
    pub fn parameter<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Result<String> {
        let mut on = Vec::new();
        for id in ids {
            if !self.all.contains(&id) {
                bail!("{id:?} is no game. Choose from: {}", self.all.join(", "));
            }
            if !on.contains(&id) {
                on.push(id);
            }
        }
        Ok(if on.is_empty() { "none".to_owned() } else { on.join(",") })
    }

    /// What becomes of a `chosen` value, from when the project's own games were `before`. A game
    /// that it has gained is switched on, one that it has lost is dropped, and the rest stand.
    pub fn carry_over(&self, chosen: &str, before: &str) -> Result<String> {
        if chosen.trim() == "all" {
            return Ok("all".to_owned());
        }
        let was_own = |id: &str| words(before).any(|word| word == id);
        let kept = words(chosen).filter(|id| self.all.contains(id) || !was_own(id));
        let gained = self.own.iter().copied().filter(|id| !was_own(id));
        self.parameter(gained.chain(kept))
    }
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|word| !matches!(*word, "" | "none"))
}
