//! Monte Carlo tree search, which needs nothing of a game but its rules.
//!
//! A node stands for the actions that lead to it, and not for a state. Each playout rolls its own
//! dice, so a game of chance is searched by its odds.

use std::cmp::Reverse;

use super::{
    BotTurn, Dice, Game, Seat, Terms,
    playout::{Ending, play_out, steps, usual_terms},
    tactics::Tactics,
};

/// How many actions the strongest search tries.
const MOST_STEPS: usize = 20_000;
const RATING_PER_DOUBLING: f64 = 150.0;
/// How much a little-tried action is favoured over one that has done well.
const CURIOSITY: f64 = 1.0;
const ROOT: usize = 0;

impl<G: Game<View = G>> BotTurn<G> {
    /// The action that does best over many imagined games, and the higher the rating, the more of
    /// them. It is for a game with no secrets, whose view is its state.
    ///
    /// At every rating it takes a win, and leaves no opponent one if it can help it. That holds for
    /// actions that roll no dice.
    pub fn search(&self, dice: &mut Dice) -> G::Action {
        if let [only] = &self.actions[..] {
            return only.clone();
        }
        let terms = usual_terms::<G>();
        let mut tactics = Tactics::of(self, terms.as_ref());
        if let Some(win) = tactics.win(dice) {
            return win;
        }
        let steps_left = steps(self.rating, MOST_STEPS, RATING_PER_DOUBLING);
        let nodes = vec![Node::of(self.seat)];
        let mut tree = Tree::<G> { terms: terms.as_ref(), nodes, steps_left };
        while tree.grow(self.view.clone(), dice).is_some() {}
        tactics.safest(&tree.ranked(self.actions.clone(), dice), dice)
    }
}

struct Tree<'a, G: Game> {
    terms: Option<&'a Terms>,
    nodes: Vec<Node<G::Action>>,
    steps_left: usize,
}

struct Node<Action> {
    /// Who took the action that leads here.
    seat: Seat,
    visits: f64,
    /// The sum of what the playouts were worth to that seat.
    won: f64,
    children: Vec<(Action, usize)>,
}

impl<Action> Node<Action> {
    fn of(seat: Seat) -> Self {
        Self { seat, visits: 0.0, won: 0.0, children: Vec::new() }
    }
}

impl<G: Game> Tree<'_, G> {
    /// Follows the tree to a new node, plays on from there, and counts the ending along the way.
    /// `None` once the steps are used up, or if the game breaks its own rules.
    fn grow(&mut self, mut game: G, dice: &mut Dice) -> Option<()> {
        let searcher = self.nodes[ROOT].seat;
        let mut path = vec![ROOT];
        loop {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let node = *path.last()?;
            let seat = if node == ROOT { searcher } else { *game.to_act().first()? };
            let mut actions = game.actions(seat);
            dice.shuffle(&mut actions);
            let (action, child) = self.descend(node, seat, actions)?;
            path.push(child);
            game.act(seat, &action, dice).ok()?;
            if self.nodes[child].visits == 0.0 || game.outcome().is_some() {
                break;
            }
        }
        let ending = play_out(game, searcher, &mut self.steps_left, dice)?;
        self.count(&path, &ending);
        Some(())
    }

    /// The first of `actions` that is untried, or else the most promising, with its node.
    fn descend(
        &mut self,
        node: usize,
        seat: Seat,
        actions: Vec<G::Action>,
    ) -> Option<(G::Action, usize)> {
        let (mut best, mut highest) = (None, f64::MIN);
        let log_visits = self.nodes[node].visits.ln();
        for action in actions {
            let Some(child) = self.child(node, seat, &action) else {
                let child = self.nodes.len();
                self.nodes.push(Node::of(seat));
                self.nodes[node].children.push((action.clone(), child));
                return Some((action, child));
            };
            let Node { won, visits, .. } = self.nodes[child];
            let promise = won / visits + CURIOSITY * (log_visits / visits).sqrt();
            if promise > highest {
                (best, highest) = (Some((action, child)), promise);
            }
        }
        best
    }

    /// Chance can give the turn to another seat after the same actions, so the seat must match too.
    fn child(&self, node: usize, seat: Seat, action: &G::Action) -> Option<usize> {
        let mut children = self.nodes[node].children.iter();
        children.find(|(it, child)| it == action && self.nodes[*child].seat == seat).map(|it| it.1)
    }

    fn count(&mut self, path: &[usize], ending: &Ending<G>) {
        for &node in path {
            let node = &mut self.nodes[node];
            node.visits += 1.0;
            node.won += ending.worth(node.seat, self.terms);
        }
    }

    /// The most tried of `actions` first, and the untried ones last in a random order.
    fn ranked(&self, mut actions: Vec<G::Action>, dice: &mut Dice) -> Vec<G::Action> {
        dice.shuffle(&mut actions);
        actions.sort_by_cached_key(|action| {
            let child = self.child(ROOT, self.nodes[ROOT].seat, action).map(|it| &self.nodes[it]);
            Reverse(child.map(|child| (2.0 * (child.visits + child.won)) as u64))
        });
        actions
    }
}
