//! What a developer writes, and what it is given and gives back.

use std::borrow::Cow;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{Dice, Outcome, Schemas, Seat, Terms};

/// The most JSON that a match's state may come to.
pub const MOST_BYTES: usize = 256 * 1024;

/// The most JSON that one action may come to.
pub const MOST_ACTION_BYTES: usize = 32 * 1024;

/// The most actions that a match may take.
pub const MOST_ACTIONS: usize = 20_000;

/// The rules of a game. The value is the whole state of one match, secrets included.
///
/// It is stored as JSON. Its methods read no clock and take all chance from their [`Dice`], so that
/// a match can be replayed from its actions.
pub trait Game: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static {
    /// Up to 32 lower-case letters, digits and hyphens, such as `four-in-a-row`.
    const ID: &'static str;
    /// What players call it.
    const NAME: &'static str;
    /// Raise it when stored states need [`Game::upgrade`] to be read.
    const VERSION: u32 = 1;
    /// The highest rating at which [`Game::bot`] has been measured to play. A ranked match against
    /// it counts only for a player below that, and lifts nobody past it. With `None`, none counts.
    const BOT_RATING: Option<u32> = None;

    /// What a host chooses before a match, or `()`.
    type Settings: Default + Serialize + DeserializeOwned;
    /// What a player sends.
    type Action: Clone + PartialEq + Serialize + DeserializeOwned;
    /// What a player is shown. A game with no secrets can use `Self`.
    type View: Serialize;

    /// Who can play with these settings, or why nobody can.
    fn terms(settings: &Self::Settings) -> Result<Terms, Refusal>;

    /// Sets up a match for a number of `seats` that the terms allow.
    fn start(settings: &Self::Settings, seats: usize, dice: &mut Dice) -> Self;

    /// Whose turn it is: several seats, if they move at once. Asked only while there is no outcome.
    fn to_act(&self) -> Vec<Seat>;

    /// What a seat that is to act may do: at least one action. Its player sees the list.
    fn actions(&self, seat: Seat) -> Vec<Self::Action>;

    /// Plays an action for a seat that is to act or [may interrupt](Game::may_interrupt), or refuses
    /// it and changes nothing. The action is whatever the player sent, and need not be one of [`Game::actions`].
    fn act(&mut self, seat: Seat, action: &Self::Action, dice: &mut Dice) -> Result<(), Refusal>;

    /// What a seat may know, or with `None` what everyone may. There is no default, so that no
    /// secret is shown by accident.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    /// How the match ended, once it has. With no opponents, that is [`Outcome::all_win`] or
    /// [`Outcome::all_lose`].
    fn outcome(&self) -> Option<Outcome>;

    /// What a bot does. By default, any legal action. A game with no secrets can call
    /// [`BotTurn::search`], and one that has [`Game::redeal`] can call [`BotTurn::search_hidden`].
    fn bot(turn: &BotTurn<Self>, dice: &mut Dice) -> Self::Action {
        turn.any(dice)
    }

    /// This match as it might be for all that `viewer` knows: a copy with every secret dealt again,
    /// such as the other hands and the order of the deck. [`Dice::redeal`] does that for cards. With it,
    /// [`check`](super::check) finds leaks, and [`BotTurn::search_hidden`] plays without peeking.
    ///
    /// Nothing of the real secrets may be left in the copy. A game that has this method always gives
    /// `Some`, also when nothing is hidden just now. It is asked only while there is no outcome.
    fn redeal(&self, _viewer: Option<Seat>, _dice: &mut Dice) -> Option<Self> {
        None
    }

    /// A seat's chance of winning, from 0 to 1, wherever that can be judged, such as between two hands.
    /// A search looks no further than there. Without it, a search plays each imagined match to its end.
    fn estimate(&self, _seat: Seat) -> Option<f64> {
        None
    }

    /// What a seat does in the matches that a search imagines. By default, any legal action. A quick
    /// rule of thumb makes the search much stronger.
    fn playout_action(&self, seat: Seat, dice: &mut Dice) -> Self::Action {
        let mut actions = self.actions(seat);
        actions.swap_remove(dice.below(actions.len()))
    }

    /// What a seat may do out of turn, such as offer a draw or challenge a claim. Its player sees the
    /// list. No clock waits for these, and bots neither take them nor wait for them. If one changes
    /// the [`Game::actions`] of another seat that is to act, that seat's turn starts afresh. Otherwise
    /// the clocks run on.
    fn interruptions(&self, _seat: Seat) -> Vec<Self::Action> {
        Vec::new()
    }

    /// Whether [`Game::act`] is given this action out of turn. By default, if it is one of
    /// [`Game::interruptions`]. Say so here of one that cannot be listed, such as a typed guess,
    /// or that may come late and should get the game's own refusal. Any other gets `NOT_YOUR_TURN`.
    fn may_interrupt(&self, seat: Seat, action: &Self::Action) -> bool {
        self.interruptions(seat).contains(action)
    }

    /// What is played for a seat whose turn has run out, such as a pass. With `None`, the default, the
    /// player is late: between two that forfeits, and at a larger table the bot plays until they return.
    /// Whatever this says, a player is late whose bank is empty or who misses a third turn in a row.
    fn on_timeout(&self, _seat: Seat) -> Option<Self::Action> {
        None
    }

    /// What changes when a seat resigns or forfeits. By default nothing does. The seat places last
    /// in any case, and the bot takes whatever turns it still gets.
    fn on_departure(&mut self, _seat: Seat, _dice: &mut Dice) {}

    /// Whether a seat is knocked out for good while others play on. Its player is then free to go, and
    /// places below all who go out or leave later. The bot takes whatever turns it still gets.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// JSON Schemas of the game's types, for a form for its settings and for TypeScript:
    /// `Some(Schemas::of::<Self>())`.
    fn schemas() -> Option<Schemas> {
        None
    }

    /// Brings a state that was stored under an older [`Game::VERSION`] into today's shape.
    fn upgrade(_version: u32, state: Value) -> Value {
        state
    }
}

/// All that a bot knows, which is what a player in its seat would.
pub struct BotTurn<G: Game> {
    /// Where it sits.
    pub seat: Seat,
    /// What that seat is shown.
    pub view: G::View,
    /// What it may do.
    pub actions: Vec<G::Action>,
    /// How well it should play. A new player has 1000.
    pub rating: u32,
    /// In a game that has [`Game::redeal`], the match with all that this seat cannot know dealt again.
    pub guess: Option<G>,
}

impl<G: Game> BotTurn<G> {
    /// The turn of a bot in a `seat` that is to act.
    pub fn of(game: &G, seat: Seat, rating: u32) -> Self {
        let guess = game.redeal(Some(seat), &mut Dice::seeded(0));
        Self { seat, view: game.view(Some(seat)), actions: game.actions(seat), rating, guess }
    }

    /// Any legal action.
    pub fn any(&self, dice: &mut Dice) -> G::Action {
        dice.pick(&self.actions).clone()
    }
}

/// Why a game does not take an action, or some settings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{code}: {message}")]
pub struct Refusal {
    /// For programs, such as `COLUMN_FULL`.
    pub code: &'static str,
    /// For the player.
    pub message: Cow<'static, str>,
}

impl Refusal {
    /// A refusal with a code for programs and a message for the player.
    pub fn new(code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { code, message: message.into() }
    }
}
