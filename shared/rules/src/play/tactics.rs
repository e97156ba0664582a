//! Wins that are one action away, which a short search overlooks and no person does.

use super::{BotTurn, Dice, Game, Seat, Terms};

/// How many actions are tried in all, so that a game with thousands of them is not slow.
const MOST_TRIES: usize = 10_000;

pub(super) struct Tactics<'a, G: Game> {
    turn: &'a BotTurn<G>,
    terms: Option<&'a Terms>,
    tries_left: usize,
    /// The replies that have won for another seat, each with how many actions it has beaten.
    threats: Vec<(G::Action, usize)>,
}

impl<'a, G: Game<View = G>> Tactics<'a, G> {
    pub(super) fn of(turn: &'a BotTurn<G>, terms: Option<&'a Terms>) -> Self {
        Self { turn, terms, tries_left: MOST_TRIES, threats: Vec::new() }
    }

    /// An action that wins at once.
    pub(super) fn win(&mut self, dice: &mut Dice) -> Option<G::Action> {
        let BotTurn { seat, view, actions, .. } = self.turn;
        actions.iter().find(|action| self.wins(view, *seat, action, dice)).cloned()
    }

    /// The first of `ranked` that gives no opponent a win. If all do, it takes the place of the
    /// plainest threat, since the opponent may not have seen the other.
    pub(super) fn safest(&mut self, ranked: &[G::Action], dice: &mut Dice) -> G::Action {
        if let Some(safe) = ranked.iter().find(|action| !self.loses(action, dice)) {
            return safe.clone();
        }
        let blocks = self.threats.iter().filter(|(reply, _)| ranked.contains(reply));
        blocks.max_by_key(|(_, beaten)| beaten).map_or(&ranked[0], |(reply, _)| reply).clone()
    }

    fn loses(&mut self, action: &G::Action, dice: &mut Dice) -> bool {
        let BotTurn { seat, view, .. } = self.turn;
        let Some(game) = self.after(view, *seat, action, dice) else { return false };
        if let Some(outcome) = game.outcome() {
            return outcome.places()[*seat] > 1 || outcome.all_won() == Some(false);
        }
        let mut others = game.to_act().into_iter().filter(|other| other != seat);
        others.any(|other| {
            let mut replies = game.actions(other);
            // What beat one action beats most, so known threats go first.
            replies.sort_by_key(|reply| (reply == action, self.threat(reply).is_none()));
            let win = replies.into_iter().find(|reply| self.wins(&game, other, reply, dice));
            let Some(win) = win else { return false };
            match self.threat(&win) {
                // Taking its place is what has just lost.
                _ if win == *action => {}
                Some(known) => self.threats[known].1 += 1,
                None => self.threats.push((win, 1)),
            }
            true
        })
    }

    fn threat(&self, reply: &G::Action) -> Option<usize> {
        self.threats.iter().position(|(threat, _)| threat == reply)
    }

    /// Another seat's win does not count if the bot shares it.
    fn wins(&mut self, game: &G, seat: Seat, action: &G::Action, dice: &mut Dice) -> bool {
        let outcome = self.after(game, seat, action, dice).and_then(|game| game.outcome());
        let Some(outcome) = outcome else { return false };
        let has_won = |seat| outcome.share(seat, self.terms) == 1.0;
        has_won(seat) && (seat == self.turn.seat || !has_won(self.turn.seat))
    }

    /// What an action is sure to lead to. One that rolls the dice is left to the search.
    fn after(&mut self, game: &G, seat: Seat, action: &G::Action, dice: &mut Dice) -> Option<G> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        let mut game = game.clone();
        let before = dice.position();
        game.act(seat, action, dice).ok()?;
        (dice.position() == before).then_some(game)
    }
}
