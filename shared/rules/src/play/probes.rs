//! What a trial tries on copies of a state, while its match stands still.

use super::{
    Dice, Flaw, Game, MOST_BYTES, Seat,
    leaks::Worlds,
    panics::caught,
    requirements::{json, require, stored, stored_action, waiting_seats},
    trial::{Blame, Trial},
};

/// How many listed actions, and how many others, are tried at each turn.
const PROBES: usize = 8;

/// A seat, and what it may do at any time.
type Interrupter<G> = (Seat, Vec<<G as Game>::Action>);

impl<G: Game> Trial<G> {
    /// Tries what else might happen while `seat` is to act.
    pub(super) fn probe(&mut self, game: &G, seat: Seat) -> Result<(), Flaw> {
        self.probe_actions(game, seat, &game.actions(seat), Flaw::ListedActionRefused)?;
        if let Some((other, listed)) = self.interrupter(game)? {
            self.probe_actions(game, other, &listed, Flaw::InterruptionRefused)?;
        }
        self.probe_absence(game, seat)?;
        self.probe_secrets(game)
    }

    /// The state as JSON.
    pub(super) fn check_storage(&mut self, game: &G) -> Result<String, Flaw> {
        let state = stored("state", game)?;
        require(state.len() <= MOST_BYTES, Flaw::TooLarge(state.len()))?;
        self.most_bytes = self.most_bytes.max(state.len());
        for viewer in self.viewers() {
            json("view", &game.view(viewer))?;
        }
        Ok(state)
    }

    fn viewers(&self) -> Vec<Option<Seat>> {
        (0..self.seats).map(Some).chain([None]).collect()
    }

    /// Tries a seat's `listed` actions, and illegal ones.
    fn probe_actions(
        &mut self,
        game: &G,
        seat: Seat,
        listed: &[G::Action],
        refused: Blame,
    ) -> Result<(), Flaw> {
        for _ in 0..PROBES.min(2 * listed.len()) {
            let action = self.dice.pick(listed);
            self.try_legal(game, seat, action, refused)?;
            self.strays.remember(action, &mut self.dice);
        }
        for _ in 0..PROBES {
            self.try_strays(game, seat, |action, dice| {
                if !reaches_act(game, seat, action) {
                    return Ok(());
                }
                let mut copy = game.clone();
                if copy.act(seat, action, dice).is_err() && copy != *game {
                    return Err(Flaw::RefusalChangedState(seat, json("action", action)?));
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The action is in the log meanwhile, so that a panic shows it.
    fn try_legal(
        &mut self,
        game: &G,
        seat: Seat,
        action: &G::Action,
        refused: Blame,
    ) -> Result<(), Flaw> {
        let text = stored_action(action)?;
        self.log.push((seat, text.clone()));
        let result = game.clone().act(seat, action, &mut self.dice);
        self.log.pop();
        result.map_err(|refusal| refused(seat, text, refusal))
    }

    /// Gives `send` made-up actions of `seat`, and names the one at which the game panics.
    fn try_strays(
        &mut self,
        game: &G,
        seat: Seat,
        send: impl Fn(&G::Action, &mut Dice) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        for action in self.strays.make_up(&mut self.dice) {
            match caught(|| send(&action, &mut self.dice)) {
                Ok(result) => result?,
                Err(message) if is_listed(game, seat, &action) => {
                    self.log.push((seat, json("action", &action)?));
                    return Err(Flaw::Panic(message));
                }
                Err(message) => {
                    return Err(Flaw::PanicAtMadeUpAction(seat, json("action", &action)?, message));
                }
            }
        }
        Ok(())
    }

    /// Any seat that is not out.
    pub(super) fn interrupter(&mut self, game: &G) -> Result<Option<Interrupter<G>>, Flaw> {
        let seat = self.dice.below(self.seats);
        if game.is_out(seat) {
            return Ok(None);
        }
        let listed = game.interruptions(seat);
        match listed.iter().take(PROBES).find(|action| !game.may_interrupt(seat, action)) {
            Some(barred) => Err(Flaw::InterruptionBarred(seat, json("action", barred)?)),
            None => Ok(Some((seat, listed))),
        }
    }

    /// Lets the seat's turn run out on one copy of the state, and has it leave another.
    fn probe_absence(&mut self, game: &G, seat: Seat) -> Result<(), Flaw> {
        if let Some(action) = game.on_timeout(seat) {
            self.try_legal(game, seat, &action, Flaw::TimeoutActionRefused)?;
        }
        let mut left = game.clone();
        left.on_departure(seat, &mut self.dice);
        if left != *game && left.outcome().is_none() {
            self.check_storage(&left)?;
            waiting_seats(&left, self.seats)?;
        }
        Ok(())
    }

    fn probe_secrets(&mut self, game: &G) -> Result<(), Flaw> {
        let viewers = self.viewers();
        let all: Vec<_> = viewers.iter().map(|&it| Worlds::of(game, it, &mut self.dice)).collect();
        if !self.has_redeal && all.iter().all(Option::is_none) {
            return Ok(());
        }
        self.has_redeal = true;
        let closely_examined = *self.dice.pick(&viewers);
        for (viewer, worlds) in viewers.into_iter().zip(all) {
            let worlds = worlds.ok_or(Flaw::RedealSkipped(viewer))?;
            worlds.check_shown(self.seats)?;
            if let Some(seat) = viewer {
                self.try_strays(game, seat, |action, dice| {
                    worlds.check_refusal(seat, action, dice)
                })?;
            }
            if viewer == closely_examined {
                worlds.check_redeal(&mut self.dice)?;
                let (changed, kept) = worlds.fields();
                self.secrets.extend(changed);
                self.kept.extend(kept);
            }
        }
        Ok(())
    }
}

/// Whether the engine would give `act` this action.
pub(super) fn reaches_act<G: Game>(game: &G, seat: Seat, action: &G::Action) -> bool {
    game.to_act().contains(&seat) || game.may_interrupt(seat, action)
}

fn is_listed<G: Game>(game: &G, seat: Seat, action: &G::Action) -> bool {
    let is_its_turn = game.to_act().contains(&seat);
    (is_its_turn && game.actions(seat).contains(action))
        || game.interruptions(seat).contains(action)
}
