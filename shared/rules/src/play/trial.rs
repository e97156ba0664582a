//! Playing one match of a check.

use std::collections::BTreeSet;

use super::{
    BotTurn, Dice, Flaw, Game, MOST_ACTIONS, Refusal, Seat,
    cost::Meter,
    leaks::Worlds,
    requirements::{check_outcome, playable_terms, require, stored_action, waiting_seats},
    strays::Strays,
};
use crate::rating::{FLOOR, STARTING_RATING};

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

/// The flaw that it is if an action is refused, which depends on where the action came from.
pub(super) type Blame = fn(Seat, String, Refusal) -> Flaw;

pub(super) struct Trial<G: Game> {
    seed: u64,
    pub seats: usize,
    pub dice: Dice,
    pub strays: Strays<G::Action>,
    pub log: Vec<(Seat, String)>,
    pub most_bytes: usize,
    pub meter: Option<Meter>,
    pub has_redeal: bool,
    /// The fields of the state that `redeal` changed at some turn.
    pub secrets: BTreeSet<String>,
    /// Those that it left alone at some turn.
    pub kept: BTreeSet<String>,
    /// Whether the match had opponents, and yet they all won or all lost.
    pub is_result_shared: bool,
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
            strays: Strays::new(),
            log: Vec::new(),
            most_bytes: 0,
            meter: None,
            has_redeal: false,
            secrets: BTreeSet::new(),
            kept: BTreeSet::new(),
            is_result_shared: false,
        }
    }

    pub(super) fn play(&mut self, settings: &G::Settings, is_metered: bool) -> Result<(), Flaw> {
        let terms = playable_terms::<G>(settings)?;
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
                self.is_result_shared = terms.has_opponents(seats) && outcome.all_won().is_some();
                return check_outcome(&outcome, &terms, seats);
            }
            require(self.log.len() < MOST_ACTIONS, Flaw::NeverEnds)?;
            let seat = *self.dice.pick(&waiting_seats(&game, seats)?);
            if is_examined {
                self.probe(&game, seat)?;
            }
            self.play_one(&mut game, seat, is_examined)?;
        }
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
