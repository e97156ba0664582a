//! One match of a check.

use std::collections::BTreeSet;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    BotTurn, Dice, Flaw, Game, MOST_ACTION_BYTES, MOST_ACTIONS, MOST_BYTES, Outcome, Refusal, Seat,
    Terms, cost::Meter, leaks::Worlds,
};
use crate::rating::{FLOOR, STARTING_RATING};

/// How many listed actions, and how many others, are tried on the side at each turn.
const PROBES: usize = 8;
const MOST_SEEN: usize = 256;
/// Every state is examined up to this many actions. Then ever fewer are, so that a long match with a
/// growing state is not slow.
const EXAMINED_IN_FULL: usize = 300;
/// One match in so many is the bot's alone. It is prime, so that those have different numbers of seats.
const MATCHES_PER_BOT_MATCH: u64 = 37;
/// In the others, one turn in so many is the bot's. The rest are random, and reach states that it would avoid.
const TURNS_PER_BOT_TURN: usize = 8;
/// Random play may never finish a real game, so after this many actions the bot takes over.
const MOST_RANDOM_ACTIONS: usize = 1000;
const TURNS_PER_INTERRUPTION: usize = 8;
/// What a careless or cheating client puts where a number belongs.
const ODD_NUMBERS: [i64; 6] = [-1, 0, 100, u8::MAX as i64, u32::MAX as i64, i64::MAX];

/// The flaw that it is if an action is refused, which depends on where the action came from.
type Blame = fn(Seat, String, Refusal) -> Flaw;

pub(super) struct Trial<G: Game> {
    seed: u64,
    seats: usize,
    dice: Dice,
    /// Actions that were listed at some turn, and may be illegal at this one.
    seen: Vec<G::Action>,
    pub log: Vec<(Seat, String)>,
    pub most_bytes: usize,
    pub meter: Option<Meter>,
    /// `None` unless the game has `redeal`.
    pub secrets: Option<BTreeSet<String>>,
}

pub(super) fn is_bots_alone(seed: u64) -> bool {
    seed % MATCHES_PER_BOT_MATCH == 1
}

impl<G: Game> Trial<G> {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed,
            seats: 0,
            dice: Dice::seeded(seed),
            seen: Vec::new(),
            log: Vec::new(),
            most_bytes: 0,
            meter: None,
            secrets: None,
        }
    }

    pub(super) fn play(&mut self, settings: &G::Settings, is_metered: bool) -> Result<(), Flaw> {
        require(is_an_id(G::ID), Flaw::BadId)?;
        let terms = G::terms(settings).map_err(Flaw::SettingsRefused)?;
        require(terms.can_be_met(), Flaw::BadSeats)?;
        require(terms.clock.is_allowed(), Flaw::BadClock)?;
        let counts: Vec<usize> = terms.seats.clone().collect();
        let seats = counts[(self.seed % counts.len() as u64) as usize];
        self.seats = seats;
        self.meter = is_metered.then(|| Meter::of(seats));

        let [mut game, twin] = self.dice.twins().map(|mut it| G::start(settings, seats, &mut it));
        require(game == twin, Flaw::NotRepeatable("start"))?;
        loop {
            let outcome = game.outcome();
            let is_examined = self.dice.below(self.log.len() + 1) <= EXAMINED_IN_FULL;
            let state = (is_examined || outcome.is_some()).then(|| self.check_storage(&game));
            let state = state.transpose()?;
            if let (Some(meter), Some((_, action))) = (&mut self.meter, self.log.last()) {
                meter.count(action, state.as_deref());
            }
            if let Some(outcome) = outcome {
                return check_outcome(&outcome, &terms, seats);
            }
            require(self.log.len() < MOST_ACTIONS, Flaw::NeverEnds)?;
            let seat = *self.dice.pick(&waiting_seats(&game, seats)?);
            if is_examined {
                self.probe(&game, seat, &game.actions(seat), Flaw::ListedActionRefused)?;
                self.probe_interruptions(&game)?;
                self.probe_absence(&game, seat)?;
                self.probe_secrets(&game)?;
            }
            self.play_one(&mut game, seat, is_examined)?;
        }
    }

    /// The state as JSON.
    fn check_storage(&mut self, game: &G) -> Result<String, Flaw> {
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

    /// Tries a seat's `listed` actions, and illegal ones, on copies of the state.
    fn probe(
        &mut self,
        game: &G,
        seat: Seat,
        listed: &[G::Action],
        refused: Blame,
    ) -> Result<(), Flaw> {
        for _ in 0..PROBES.min(2 * listed.len()) {
            let action = self.dice.pick(listed);
            let text = stored_action(action)?;
            (game.clone().act(seat, action, &mut self.dice))
                .map_err(|refusal| refused(seat, text, refusal))?;
            self.remember(action);
        }
        for _ in 0..PROBES {
            for action in self.strays() {
                if !reaches_act(game, seat, &action) {
                    continue;
                }
                let mut copy = game.clone();
                if copy.act(seat, &action, &mut self.dice).is_err() && copy != *game {
                    return Err(Flaw::RefusalChangedState(seat, json("action", &action)?));
                }
            }
        }
        Ok(())
    }

    fn remember(&mut self, action: &G::Action) {
        if !self.seen.contains(action) {
            if self.seen.len() == MOST_SEEN {
                self.seen.swap_remove(self.dice.below(MOST_SEEN));
            }
            self.seen.push(action.clone());
        }
    }

    /// An action from some other turn, and the same with an odd number in it.
    fn strays(&mut self) -> Vec<G::Action> {
        let seen = self.dice.pick(&self.seen).clone();
        self.garble(&seen).into_iter().chain([seen]).collect()
    }

    /// `action` with an odd number for one of its own, if it has one and its type takes that.
    fn garble(&mut self, action: &G::Action) -> Option<G::Action> {
        let mut value = serde_json::to_value(action).ok()?;
        let mut numbers = numbers_in(&mut value);
        self.dice.shuffle(&mut numbers);
        *numbers.pop()? = Value::from(*self.dice.pick(&ODD_NUMBERS));
        serde_json::from_value(value).ok()
    }

    /// Any seat that is not out, with what it may do at any time.
    fn interrupter(&mut self, game: &G) -> Result<Option<(Seat, Vec<G::Action>)>, Flaw> {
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

    fn probe_interruptions(&mut self, game: &G) -> Result<(), Flaw> {
        let Some((seat, listed)) = self.interrupter(game)? else { return Ok(()) };
        self.probe(game, seat, &listed, Flaw::InterruptionRefused)
    }

    /// Lets the seat's turn run out on one copy of the state, and has it leave another.
    fn probe_absence(&mut self, game: &G, seat: Seat) -> Result<(), Flaw> {
        if let Some(action) = game.on_timeout(seat) {
            let text = stored_action(&action)?;
            (game.clone().act(seat, &action, &mut self.dice))
                .map_err(|refusal| Flaw::TimeoutActionRefused(seat, text, refusal))?;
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
        if self.secrets.is_none() && all.iter().all(Option::is_none) {
            return Ok(());
        }
        let closely_examined = *self.dice.pick(&viewers);
        for (viewer, worlds) in viewers.into_iter().zip(all) {
            let worlds = worlds.ok_or(Flaw::RedealSkipped(viewer))?;
            worlds.check_shown(self.seats)?;
            for action in self.strays() {
                worlds.check_refusal(&action, &mut self.dice)?;
            }
            if viewer == closely_examined {
                worlds.check_redeal(&mut self.dice)?;
                self.secrets.get_or_insert_default().extend(worlds.secrets());
            }
        }
        Ok(())
    }

    /// Plays the turn of `seat`, or now and then an interruption.
    fn play_one(&mut self, game: &mut G, seat: Seat, is_examined: bool) -> Result<(), Flaw> {
        let is_random = !is_bots_alone(self.seed) && self.log.len() < MOST_RANDOM_ACTIONS;
        let (seat, action, refused): (_, _, Blame) =
            if is_random && let Some((other, action)) = self.interruption(game)? {
                (other, action, Flaw::InterruptionRefused)
            } else if is_random && self.dice.below(TURNS_PER_BOT_TURN) > 0 {
                (seat, self.dice.pick(&game.actions(seat)).clone(), Flaw::ListedActionRefused)
            } else {
                (seat, self.ask_bot(game, seat, is_random)?, Flaw::BotActionRefused)
            };
        let text = stored_action(&action)?;
        self.log.push((seat, text.clone()));

        let twin = is_examined.then(|| game.clone());
        let [mut dice, mut same_dice] = self.dice.twins();
        game.act(seat, &action, &mut dice).map_err(|refusal| refused(seat, text, refusal))?;
        let repeats =
            |mut twin: G| twin.act(seat, &action, &mut same_dice).is_ok() && twin == *game;
        require(twin.is_none_or(repeats), Flaw::NotRepeatable("act"))
    }

    fn interruption(&mut self, game: &G) -> Result<Option<(Seat, G::Action)>, Flaw> {
        if self.dice.below(TURNS_PER_INTERRUPTION) > 0 {
            return Ok(None);
        }
        let found = self.interrupter(game)?.filter(|(_, listed)| !listed.is_empty());
        Ok(found.map(|(seat, listed)| (seat, self.dice.pick(&listed).clone())))
    }

    /// A search is slow in a debug build. So most turns among random ones are a weak bot's, and only
    /// some are asked twice, to see whether it peeks.
    fn ask_bot(&mut self, game: &G, seat: Seat, is_among_random: bool) -> Result<G::Action, Flaw> {
        let is_weak = is_among_random && self.dice.below(TURNS_PER_BOT_TURN) > 0;
        let rating = if is_weak { FLOOR } else { STARTING_RATING };
        if (is_among_random || self.dice.below(TURNS_PER_BOT_TURN) == 0)
            && let Some(worlds) = Worlds::of(game, Some(seat), &mut self.dice)
        {
            worlds.check_shown(self.seats)?;
            worlds.check_redeal(&mut self.dice)?;
            return worlds.bot(seat, rating, &mut self.dice);
        }
        Ok(G::bot(&BotTurn::of(game, seat, rating), &mut self.dice))
    }
}

/// Whether the engine would give `act` this action.
pub(super) fn reaches_act<G: Game>(game: &G, seat: Seat, action: &G::Action) -> bool {
    game.to_act().contains(&seat) || game.may_interrupt(seat, action)
}

fn check_outcome(outcome: &Outcome, terms: &Terms, seats: usize) -> Result<(), Flaw> {
    let places = outcome.places();
    require(places.len() == seats, Flaw::WrongPlaces(places.len()))?;
    for seat in 0..seats {
        for partner in (0..seat).filter(|&other| terms.are_partners(seat, other)) {
            require(places[partner] == places[seat], Flaw::PartnersApart(partner, seat))?;
        }
    }
    Ok(())
}

fn stored_action<T: Serialize + DeserializeOwned + PartialEq>(action: &T) -> Result<String, Flaw> {
    let text = stored("action", action)?;
    require(text.len() <= MOST_ACTION_BYTES, Flaw::ActionTooLarge(text.len()))?;
    Ok(text)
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
