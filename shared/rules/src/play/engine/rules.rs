//! A [`Game`] with its types erased, so that one engine serves them all.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::MatchError;
use crate::play::{BotTurn, Dice, Game, Outcome, Schemas, Seat, Terms, panics::caught};

pub(super) type Result<T> = std::result::Result<T, MatchError>;

/// One game's code. Settings, actions and views go in and out of it as JSON.
#[derive(Clone, Copy)]
pub struct Rules {
    /// Its [`Game::ID`].
    pub id: &'static str,
    /// Its [`Game::NAME`].
    pub name: &'static str,
    /// Its [`Game::schemas`].
    pub schemas: fn() -> Option<Schemas>,
    pub(super) bot_rating: Option<u32>,
    pub(super) default_settings: fn() -> Result<Value>,
    pub(super) terms: fn(&str) -> Result<Terms>,
    pub(super) start: fn(&str, usize, &mut Dice) -> Result<Box<dyn State>>,
    pub(super) open: fn(&SavedState) -> Result<Box<dyn State>>,
}

impl Rules {
    /// The rules of `G`.
    pub const fn of<G: Game>() -> Self {
        Self {
            id: G::ID,
            name: G::NAME,
            schemas: G::schemas,
            bot_rating: G::BOT_RATING,
            default_settings: || to_value(G::Settings::default()),
            terms: |settings| G::terms(&parse(settings)?).map_err(MatchError::Refused),
            start: |settings, seats, dice| Ok(Box::new(G::start(&parse(settings)?, seats, dice))),
            open: |saved| Ok(Box::new(saved.read::<G>()?)),
        }
    }
}

/// A state as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedState {
    version: u32,
    pub json: String,
}

impl SavedState {
    fn read<G: Game>(&self) -> Result<G> {
        match self.version {
            version if version == G::VERSION => parse(&self.json),
            version if version > G::VERSION => Err(MatchError::NewerVersion(version)),
            version => {
                G::deserialize(G::upgrade(version, parse(&self.json)?)).map_err(MatchError::fault)
            }
        }
    }
}

/// The state of some game.
pub(super) trait State {
    fn to_act(&self) -> Vec<Seat>;
    fn actions(&self, seat: Seat) -> Result<Vec<Value>>;
    fn interruptions(&self, seat: Seat) -> Result<Vec<Value>>;
    fn may_interrupt(&self, seat: Seat, action: &Value) -> Result<bool>;
    fn act(&mut self, seat: Seat, action: &Value, dice: &mut Dice) -> Result<()>;
    fn view(&self, viewer: Option<Seat>) -> Result<Value>;
    fn outcome(&self) -> Option<Outcome>;
    fn bot(&self, seat: Seat, rating: u32, dice: &mut Dice) -> Result<Value>;
    fn on_timeout(&self, seat: Seat) -> Result<Option<Value>>;
    fn on_departure(&mut self, seat: Seat, dice: &mut Dice);
    fn is_out(&self, seat: Seat) -> bool;
    fn save(&self) -> Result<SavedState>;
    fn is(&self, saved: &SavedState) -> Result<bool>;
}

impl<G: Game> State for G {
    fn to_act(&self) -> Vec<Seat> {
        Game::to_act(self)
    }

    fn actions(&self, seat: Seat) -> Result<Vec<Value>> {
        Game::actions(self, seat).into_iter().map(to_value).collect()
    }

    fn interruptions(&self, seat: Seat) -> Result<Vec<Value>> {
        Game::interruptions(self, seat).into_iter().map(to_value).collect()
    }

    fn may_interrupt(&self, seat: Seat, action: &Value) -> Result<bool> {
        let action = G::Action::deserialize(action).map_err(MatchError::fault)?;
        Ok(Game::may_interrupt(self, seat, &action))
    }

    fn act(&mut self, seat: Seat, action: &Value, dice: &mut Dice) -> Result<()> {
        let action = G::Action::deserialize(action).map_err(MatchError::fault)?;
        Game::act(self, seat, &action, dice).map_err(MatchError::Refused)
    }

    fn view(&self, viewer: Option<Seat>) -> Result<Value> {
        to_value(Game::view(self, viewer))
    }

    fn outcome(&self) -> Option<Outcome> {
        Game::outcome(self)
    }

    fn bot(&self, seat: Seat, rating: u32, dice: &mut Dice) -> Result<Value> {
        to_value(G::bot(&BotTurn::of(self, seat, rating), dice))
    }

    fn on_timeout(&self, seat: Seat) -> Result<Option<Value>> {
        Game::on_timeout(self, seat).map(to_value).transpose()
    }

    fn on_departure(&mut self, seat: Seat, dice: &mut Dice) {
        Game::on_departure(self, seat, dice);
    }

    fn is_out(&self, seat: Seat) -> bool {
        Game::is_out(self, seat)
    }

    /// Reads it back, since a state that was stored and could not be read would end its match.
    fn save(&self) -> Result<SavedState> {
        let json = serde_json::to_string(self).map_err(MatchError::fault)?;
        parse::<G>(&json).map(|_| SavedState { version: G::VERSION, json })
    }

    fn is(&self, saved: &SavedState) -> Result<bool> {
        Ok(saved.read::<G>()? == *self)
    }
}

/// Runs game code, and turns a panic into a fault.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    caught(work).map_err(|message| MatchError::Fault(format!("it panicked: {message}")))?
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(MatchError::fault)
}

fn to_value(value: impl Serialize) -> Result<Value> {
    serde_json::to_value(value).map_err(MatchError::fault)
}
