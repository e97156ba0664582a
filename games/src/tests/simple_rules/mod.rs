//! Ways to play that fit in a line. The tests and `benches/bot.rs` hold the bots against them.

pub(super) mod four_in_a_row;
pub(super) mod goofspiel;
pub(super) mod spades;

use parlor_rules::play::{BotTurn, Dice, Game};

/// A name, and what to play.
pub(super) type Rule<G> = (String, Box<dyn Fn(BotTurn<G>, &mut Dice) -> <G as Game>::Action>);

fn rule<G: Game>(
    name: impl Into<String>,
    play: impl Fn(BotTurn<G>, &mut Dice) -> G::Action + 'static,
) -> Rule<G> {
    (name.into(), Box::new(play))
}
