//! One match of a check.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{BotTurn, Dice, Flaw, Game, MOST_ACTIONS, MOST_BYTES, Seat};
use crate::rating::STARTING_RATING;

/// How many listed actions, and how many others, are tried on the side at each turn.
const PROBES: usize = 8;
/// One turn in so many is the bot's. The rest are random, and reach states that it would avoid.
const TURNS_PER_BOT_TURN: usize = 8;
/// What a careless or cheating client puts where a number belongs.
const ODD_NUMBERS: [i64; 6] = [-1, 0, 100, u8::MAX as i64, u32::MAX as i64, i64::MAX];

pub(super) struct Trial<G: Game> {
    seed: u64,
    dice: Dice,
    /// Actions that were listed at some turn, and may be illegal at this one.
    seen: Vec<G::Action>,
    pub log: Vec<(Seat, String)>,
}

impl<G: Game> Trial<G> {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, dice: Dice::seeded(seed), seen: Vec::new(), log: Vec::new() }
    }

    pub(super) fn play(&mut self, settings: &G::Settings) -> Result<(), Flaw> {
        require(is_an_id(G::ID), Flaw::BadId)?;
        let terms = G::terms(settings).map_err(Flaw::SettingsRefused)?;
        require(terms.can_be_met(), Flaw::BadSeats)?;
        require(terms.clock.is_allowed(), Flaw::BadClock)?;
        let counts: Vec<usize> = terms.seats.collect();
        let seats = counts[(self.seed % counts.len() as u64) as usize];

        let [mut game, twin] = self.dice.twins().map(|mut it| G::start(settings, seats, &mut it));
        require(game == twin, Flaw::NotRepeatable("start"))?;
        loop {
            self.check_storage(&game, seats)?;
            if let Some(outcome) = game.outcome() {
                let places = outcome.places().len();
                return require(places == seats, Flaw::WrongPlaces(places));
            }
            require(self.log.len() < MOST_ACTIONS, Flaw::NeverEnds)?;
            let seat = *self.dice.pick(&waiting_seats(&game, seats)?);
            self.probe(&game, seat)?;
            self.probe_absence(&game, seat, seats)?;
            self.take_turn(&mut game, seat)?;
        }
    }

    fn check_storage(&self, game: &G, seats: usize) -> Result<(), Flaw> {
        let logged: usize = self.log.iter().map(|(_, action)| action.len()).sum();
        let bytes = stored("state", game)?.len() + logged;
        require(bytes <= MOST_BYTES, Flaw::TooLarge(bytes))?;
        let mut viewers = (0..seats).map(Some).chain([None]);
        viewers.try_for_each(|viewer| json("view", &game.view(viewer)).map(drop))
    }

    /// Tries legal and illegal actions on copies of the state.
    fn probe(&mut self, game: &G, seat: Seat) -> Result<(), Flaw> {
        let listed = game.actions(seat);
        for _ in 0..PROBES {
            let action = self.dice.pick(&listed);
            let text = stored("action", action)?;
            (game.clone().act(seat, action, &mut self.dice))
                .map_err(|refusal| Flaw::ListedActionRefused(seat, text, refusal))?;
            if !self.seen.contains(action) {
                self.seen.push(action.clone());
            }
        }
        for _ in 0..PROBES {
            let seen = self.dice.pick(&self.seen).clone();
            for action in self.garble(&seen).into_iter().chain([seen]) {
                let mut copy = game.clone();
                if copy.act(seat, &action, &mut self.dice).is_err() && copy != *game {
                    return Err(Flaw::RefusalChangedState(seat, json("action", &action)?));
                }
            }
        }
        Ok(())
    }

    /// Lets the seat's turn run out on one copy of the state, and has it leave another.
    fn probe_absence(&self, game: &G, seat: Seat, seats: usize) -> Result<(), Flaw> {
        let mut dice = Dice::seeded(self.seed ^ self.log.len() as u64);
        if let Some(action) = game.on_timeout(seat) {
            let text = stored("action", &action)?;
            (game.clone().act(seat, &action, &mut dice))
                .map_err(|refusal| Flaw::TimeoutActionRefused(seat, text, refusal))?;
        }
        let mut left = game.clone();
        left.on_departure(seat, &mut dice);
        if left != *game && left.outcome().is_none() {
            self.check_storage(&left, seats)?;
            waiting_seats(&left, seats)?;
        }
        Ok(())
    }

    /// `action` with an odd number for one of its own, if it has one and its type takes that.
    fn garble(&mut self, action: &G::Action) -> Option<G::Action> {
        let mut value = serde_json::to_value(action).ok()?;
        let mut numbers = numbers_in(&mut value);
        self.dice.shuffle(&mut numbers);
        *numbers.pop()? = Value::from(*self.dice.pick(&ODD_NUMBERS));
        serde_json::from_value(value).ok()
    }

    fn take_turn(&mut self, game: &mut G, seat: Seat) -> Result<(), Flaw> {
        let turn = BotTurn::of(game, seat, STARTING_RATING);
        let is_bot = self.dice.below(TURNS_PER_BOT_TURN) == 0;
        let action = if is_bot { G::bot(&turn, &mut self.dice) } else { turn.any(&mut self.dice) };
        let text = stored("action", &action)?;
        self.log.push((seat, text.clone()));

        let (mut twin, [mut dice, mut same_dice]) = (game.clone(), self.dice.twins());
        let refused = if is_bot { Flaw::BotActionRefused } else { Flaw::ListedActionRefused };
        game.act(seat, &action, &mut dice).map_err(|refusal| refused(seat, text, refusal))?;
        let is_repeated = twin.act(seat, &action, &mut same_dice).is_ok() && twin == *game;
        require(is_repeated, Flaw::NotRepeatable("act"))
    }
}

fn require(holds: bool, flaw: Flaw) -> Result<(), Flaw> {
    holds.then_some(()).ok_or(flaw)
}

fn is_an_id(id: &str) -> bool {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    (1..=32).contains(&id.len()) && id.bytes().all(is_allowed)
}

fn waiting_seats<G: Game>(game: &G, seats: usize) -> Result<Vec<Seat>, Flaw> {
    let waiting = game.to_act();
    require(!waiting.is_empty(), Flaw::NobodyToAct)?;
    for &seat in &waiting {
        require(seat < seats, Flaw::NoSuchSeat(seat))?;
        require(!game.actions(seat).is_empty(), Flaw::NothingToDo(seat))?;
    }
    Ok(waiting)
}

fn json(name: &'static str, value: &impl Serialize) -> Result<String, Flaw> {
    serde_json::to_string(value).map_err(|error| Flaw::LostInStorage(name, error.to_string()))
}

/// `value` as JSON that reads back as the same.
fn stored<T>(name: &'static str, value: &T) -> Result<String, Flaw>
where
    T: Serialize + DeserializeOwned + PartialEq,
{
    let text = json(name, value)?;
    let why = match serde_json::from_str::<T>(&text) {
        Ok(read) if read == *value => return Ok(text),
        Ok(_) => "it reads back as another value".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(Flaw::LostInStorage(name, why))
}

fn numbers_in(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Number(_) => vec![value],
        Value::Array(items) => items.iter_mut().flat_map(numbers_in).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers_in).collect(),
        _ => Vec::new(),
    }
}
