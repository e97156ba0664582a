//! The search for a game with secrets. It deals the hidden cards at random, plays each of its actions
//! out on that deal, and does so many times.
//!
//! All actions meet the same deals and the same dice, so luck cancels out. The worse half is dropped
//! at intervals, so most of the work goes to telling the best ones apart.

use super::{
    BotTurn, Dice, Game, Terms,
    playout::{play_out, steps, usual_terms},
};

const MOST_STEPS: usize = 64_000;
const RATING_PER_DOUBLING: f64 = 250.0;
/// What a deal counts as, so that the last actions of a hand take no longer than the first.
const STEPS_A_DEAL: usize = 30;
/// An action that there were no steps left for is better only than one that lost.
const UNTRIED: f64 = f64::EPSILON;

impl<G: Game> BotTurn<G> {
    /// The action that does best over many deals of what this seat cannot know, and the higher the
    /// rating, the more of them. It never sees the real cards.
    ///
    /// # Panics
    /// If the game has no [`Game::redeal`].
    pub fn search_hidden(&self, dice: &mut Dice) -> G::Action {
        let guess = self.guess.as_ref().expect("`search_hidden` needs the game's `redeal`");
        let mut actions = self.actions.clone();
        dice.shuffle(&mut actions);
        // Where the search can tell no difference, the game's own rule of thumb decides.
        let habit = guess.playout_action(self.seat, dice);
        actions.sort_by_key(|action| *action != habit);

        let steps_left = steps(self.rating, MOST_STEPS, RATING_PER_DOUBLING);
        let candidates = actions.into_iter().map(|action| (action, 0.0)).collect();
        let mut contest = Contest { turn: self, terms: usual_terms::<G>(), candidates, steps_left };
        while contest.candidates.len() > 1 {
            contest.halve(guess, dice);
        }
        contest.candidates.swap_remove(0).0
    }
}

struct Contest<'a, G: Game> {
    turn: &'a BotTurn<G>,
    terms: Option<Terms>,
    /// Each with the sum of what it was worth, over the same deals.
    candidates: Vec<(G::Action, f64)>,
    steps_left: usize,
}

impl<G: Game> Contest<'_, G> {
    /// Spends an even part of the steps that are left, and keeps the better half.
    fn halve(&mut self, guess: &G, dice: &mut Dice) {
        let halvings = self.candidates.len().next_power_of_two().ilog2() as usize;
        let to_keep = self.steps_left - self.steps_left / halvings;
        while self.steps_left > to_keep {
            self.steps_left = self.steps_left.saturating_sub(STEPS_A_DEAL);
            if let Some(deal) = guess.redeal(Some(self.turn.seat), dice) {
                self.try_each(&deal, dice);
            }
        }
        self.candidates.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        self.candidates.truncate(self.candidates.len().div_ceil(2));
    }

    /// A deal that the steps do not last for is dropped, unless nothing else is known.
    fn try_each(&mut self, deal: &G, dice: &mut Dice) {
        let seat = self.turn.seat;
        let seed = dice.seed();
        let worth = |(action, _): &(G::Action, f64)| {
            let mut game = deal.clone();
            let dice = &mut Dice::seeded(seed);
            self.steps_left = self.steps_left.checked_sub(1)?;
            game.act(seat, action, dice).ok()?;
            Some(play_out(game, seat, &mut self.steps_left, dice)?.worth(seat, self.terms.as_ref()))
        };
        let worths: Vec<Option<f64>> = self.candidates.iter().map(worth).collect();
        if !worths.contains(&None) || self.candidates.iter().all(|&(_, sum)| sum == 0.0) {
            for ((_, sum), worth) in self.candidates.iter_mut().zip(worths) {
                *sum += worth.unwrap_or(UNTRIED);
            }
        }
    }
}
