//! Monte Carlo tree search, which needs nothing of a game but its rules.
//!
//! A node stands for the actions that lead to it, and not for a state. Each playout rolls its own
//! dice, so a game of chance is searched by its odds.

use std::cmp::Reverse;

use super::{BotTurn, Dice, Game, Outcome, Seat, tactics::Tactics};

/// The rating from which a search goes as far as it ever does.
pub const STRONGEST: u32 = 1800;

/// How many actions the strongest search tries. A count, unlike a time, gives the same move on any
/// machine, and a 128 MB function has about a fourteenth of a core.
const MOST_STEPS: usize = 20_000;
const RATING_PER_DOUBLING: f64 = 150.0;
/// How much a little-tried action is favoured over one that has done well.
const CURIOSITY: f64 = 1.0;
const ROOT: usize = 0;

impl<G: Game<View = G>> BotTurn<G> {
    /// The action that does best over many imagined games, and the higher the rating, the more of
    /// them. It is for a game with no secrets, whose view is its state.
    ///
    /// At every rating it takes a win, and leaves no other seat one if it can help it. That holds for
    /// actions that roll no dice.
    pub fn search(&self, dice: &mut Dice) -> G::Action {
        if let [only] = &self.actions[..] {
            return only.clone();
        }
        let mut tactics = Tactics::of(self);
        if let Some(win) = tactics.win(dice) {
            return win;
        }
        let halvings = f64::from(STRONGEST.saturating_sub(self.rating)) / RATING_PER_DOUBLING;
        let steps_left = (MOST_STEPS as f64 / halvings.exp2()) as usize;
        let mut tree = Tree::<G> { nodes: vec![Node::of(self.seat)], steps_left };
        while tree.play_out(self.view.clone(), dice).is_some() {}
        tactics.safest(&tree.ranked(self.actions.clone(), dice), dice)
    }
}

struct Tree<G: Game> {
    nodes: Vec<Node<G::Action>>,
    steps_left: usize,
}

struct Node<Action> {
    /// Who took the action that leads here.
    seat: Seat,
    visits: f64,
    /// The sum of that seat's shares of the outcomes.
    won: f64,
    children: Vec<(Action, usize)>,
}

impl<Action> Node<Action> {
    fn of(seat: Seat) -> Self {
        Self { seat, visits: 0.0, won: 0.0, children: Vec::new() }
    }
}

impl<G: Game> Tree<G> {
    /// Follows the tree to a new node, plays on at random, and counts the outcome along the way.
    /// `None` once the steps are used up, or if the game breaks its own rules.
    fn play_out(&mut self, mut game: G, dice: &mut Dice) -> Option<()> {
        let (mut path, mut is_in_tree) = (vec![ROOT], true);
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            self.steps_left = self.steps_left.checked_sub(1)?;
            let node = *path.last()?;
            let seat = if node == ROOT { self.nodes[ROOT].seat } else { *game.to_act().first()? };
            let mut actions = game.actions(seat);
            let action = if is_in_tree {
                dice.shuffle(&mut actions);
                let (action, child) = self.descend(node, seat, actions)?;
                is_in_tree = self.nodes[child].visits > 0.0;
                path.push(child);
                action
            } else {
                actions.swap_remove(dice.below(actions.len()))
            };
            game.act(seat, &action, dice).ok()?;
        };
        self.count(&path, &outcome);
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

    fn count(&mut self, path: &[usize], outcome: &Outcome) {
        for &node in path {
            let node = &mut self.nodes[node];
            node.visits += 1.0;
            node.won += outcome.share(node.seat);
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
