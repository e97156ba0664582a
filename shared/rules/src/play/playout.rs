//! Playing an imagined match on, to see how it goes. Both searches are made of this.

use super::{Dice, Game, Outcome, Seat, Terms};

/// The rating from which a search goes as far as it ever does.
pub const STRONGEST: u32 = 1800;

/// How many actions a search tries. A count, unlike a time, gives the same move on any machine.
pub(super) fn steps(rating: u32, most: usize, rating_per_doubling: f64) -> usize {
    let halvings = f64::from(STRONGEST.saturating_sub(rating)) / rating_per_doubling;
    (most as f64 / halvings.exp2()) as usize
}

/// Plays `game` on to its end, or until it can be judged. `None` once the steps are used up, or if
/// the game breaks its own rules.
pub(super) fn play_out<G: Game>(
    mut game: G,
    seat: Seat,
    steps_left: &mut usize,
    dice: &mut Dice,
) -> Option<Ending<G>> {
    loop {
        if let Some(outcome) = game.outcome() {
            return Some(Ending::Over(outcome));
        }
        if game.estimate(seat).is_some() {
            return Some(Ending::Estimated(game));
        }
        *steps_left = steps_left.checked_sub(1)?;
        let next = *game.to_act().first()?;
        game.act(next, &game.playout_action(next, dice), dice).ok()?;
    }
}

/// Where a playout stopped.
pub(super) enum Ending<G> {
    Over(Outcome),
    Estimated(G),
}

impl<G: Game> Ending<G> {
    /// From 0 for a loss to 1 for a win.
    pub(super) fn worth(&self, seat: Seat, terms: Option<&Terms>) -> f64 {
        match self {
            Self::Over(outcome) => outcome.share(seat, terms),
            Self::Estimated(game) => game.estimate(seat).unwrap_or(0.5),
        }
    }
}

/// A state does not tell its settings, so a search takes the teams from the default ones. With other
/// teams it still prefers a win, since partners share a place.
pub(super) fn usual_terms<G: Game>() -> Option<Terms> {
    G::terms(&G::Settings::default()).ok()
}
