//! Dealing a puzzle.

use parlor_platform::{Context, Result};
use parlor_rules::Time;

use crate::{
    rules::{Deck, Options, Puzzle, PuzzleId},
    settings::setting,
    stored::{Couple, StoredPuzzle},
    views::BothOut,
};

/// A puzzle in waiting. It is made before the commit, so that every attempt deals the same one.
pub(crate) struct Deal {
    pub id: String,
    deck: Deck,
    options: Options,
}

impl Deal {
    /// Shuffles a deck. Options that the request leaves open come from the settings.
    pub(crate) fn new(
        ctx: &Context,
        keeps_turn: Option<bool>,
        both_out: Option<BothOut>,
    ) -> Result<Self> {
        let keeps_turn = keeps_turn.or(setting(ctx, "MEMORY_MATCH_KEEPS_TURN")?);
        let both_out = both_out.or(setting(ctx, "MEMORY_WHEN_BOTH_OUT")?);
        let options = Options {
            match_keeps_turn: keeps_turn.unwrap_or_default(),
            when_both_out: both_out.map(Into::into).unwrap_or_default(),
        };
        Ok(Self { id: ctx.new_id(), deck: Deck::shuffled(&mut ctx.rng()), options })
    }

    /// The new puzzle, unless its day is too far off.
    pub(crate) fn for_couple(
        &self,
        couple: &Couple,
        id: PuzzleId,
        now: Time,
    ) -> Option<StoredPuzzle> {
        let puzzle = Puzzle::deal(id, couple.players.clone(), self.deck.clone(), self.options, now);
        id.can_be_dealt(now).then(|| StoredPuzzle::new(couple.id.clone(), self.id.clone(), puzzle))
    }
}
