//! Finding secrets that show. Whatever a viewer is given must stay the same when all that they
//! cannot know is dealt again.

use serde::Serialize;
use serde_json::Value;

use super::{BotTurn, Dice, Flaw, Game, Leak, Seat, probes::reaches_act};

/// A state, and the same with one viewer's unknowns dealt again.
pub(super) struct Worlds<'a, G> {
    real: &'a G,
    redealt: G,
    viewer: Option<Seat>,
}

impl<'a, G: Game> Worlds<'a, G> {
    /// `None` if the game deals nothing again for this viewer.
    pub(super) fn of(real: &'a G, viewer: Option<Seat>, dice: &mut Dice) -> Option<Self> {
        Some(Self { real, redealt: real.redeal(viewer, dice)?, viewer })
    }

    /// The fields of the state that were dealt differently, and the others.
    pub(super) fn fields(&self) -> (Vec<String>, Vec<String>) {
        let [real, redealt] = [self.real, &self.redealt].map(value);
        match real.as_object() {
            Some(fields) => fields.keys().cloned().partition(|key| real[key] != redealt[key]),
            None => ["the state".to_owned()].into_iter().partition(|_| real != redealt),
        }
    }

    /// Compares all that the viewer is sent.
    pub(super) fn check_shown(&self, seats: usize) -> Result<(), Flaw> {
        self.same("outcome", |game| game.outcome().map(|outcome| outcome.places().to_vec()))?;
        self.same("to_act", Game::to_act)?;
        self.same("is_out", |game| Vec::from_iter((0..seats).map(|seat| game.is_out(seat))))?;
        self.same("view", |game| game.view(self.viewer))?;
        let Some(seat) = self.viewer else { return Ok(()) };
        if self.real.to_act().contains(&seat) {
            self.same("actions", |game| game.actions(seat))?;
            self.same("on_timeout", |game| game.on_timeout(seat))?;
        }
        self.same("interruptions", |game| game.interruptions(seat))
    }

    /// A refusal costs a player nothing, so they could ask one about each secret in turn.
    pub(super) fn check_refusal(
        &self,
        seat: Seat,
        action: &G::Action,
        dice: &mut Dice,
    ) -> Result<(), Flaw> {
        self.same("may_interrupt", |game| (action, game.may_interrupt(seat, action)))?;
        if !reaches_act(self.real, seat, action) {
            return Ok(());
        }
        let seed = dice.seed();
        self.same("act", |game| {
            let result = game.clone().act(seat, action, &mut Dice::seeded(seed));
            Answer { refusal: result.err().map(|why| format!("{why} (to {})", value(action))) }
        })
    }

    /// With the same dice, two states that look alike must be dealt into the same one.
    pub(super) fn check_redeal(&self, dice: &mut Dice) -> Result<(), Flaw> {
        let seed = dice.seed();
        let again = |game: &G| game.redeal(self.viewer, &mut Dice::seeded(seed));
        let dealt = again(self.real);
        if dealt == again(&self.redealt) {
            return Ok(());
        }
        if dealt != again(self.real) {
            return Err(Flaw::NotRepeatable("redeal"));
        }
        let found = difference("state", &value(&dealt), &value(&again(&self.redealt)));
        Err(Flaw::RedealKeepsSecrets(found.map_or("state".to_owned(), |(field, _)| field)))
    }

    /// The bot's choice, which must be the same in both.
    pub(super) fn bot(&self, seat: Seat, rating: u32, dice: &mut Dice) -> Result<G::Action, Flaw> {
        let seed = dice.seed();
        let choose = |game| G::bot(&BotTurn::of(game, seat, rating), &mut Dice::seeded(seed));
        let [real, redealt] = [self.real, &self.redealt].map(choose);
        if real != redealt {
            if real != choose(self.real) {
                return Err(Flaw::NotRepeatable("bot"));
            }
            self.compare("bot", &real, &redealt)?;
        }
        Ok(real)
    }

    fn same<T: Serialize>(&self, method: &'static str, ask: impl Fn(&G) -> T) -> Result<(), Flaw> {
        self.compare(method, &ask(self.real), &ask(&self.redealt))
    }

    fn compare<T: Serialize>(&self, method: &'static str, real: &T, other: &T) -> Result<(), Flaw> {
        // Text is much quicker to make, and differs needlessly only in the order of a map.
        if serde_json::to_string(real).ok() == serde_json::to_string(other).ok() {
            return Ok(());
        }
        match difference(method, &value(real), &value(other)) {
            Some((field, values)) => {
                Err(Flaw::Leak(Box::new(Leak { method, viewer: self.viewer, field, values })))
            }
            None => Ok(()),
        }
    }
}

#[derive(Serialize)]
struct Answer {
    refusal: Option<String>,
}

/// By way of text, as a state is stored, since a `Value` cannot be made from a large `u128`.
fn value(value: &impl Serialize) -> Value {
    let text = serde_json::to_string(value).unwrap_or_default();
    serde_json::from_str(&text).unwrap_or_default()
}

/// The first place where two values differ, such as `view.hands[2][0]`, and what each has there.
fn difference(path: &str, one: &Value, other: &Value) -> Option<(String, [String; 2])> {
    let inner = match (one, other) {
        _ if one == other => return None,
        (Value::Object(fields), Value::Object(_)) => (fields.iter())
            .find_map(|(key, it)| difference(&format!("{path}.{key}"), it, other.get(key)?)),
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => (0..items
            .len())
            .find_map(|nth| difference(&format!("{path}[{nth}]"), &items[nth], &others[nth])),
        _ => None,
    };
    inner.or_else(|| {
        Some((path.to_owned(), [one, other].map(|it| format!("{:.200}", it.to_string()))))
    })
}
