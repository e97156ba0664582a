//! A game of somebody else's, which does whatever a test needs, in an app of its own.

use std::ops::Not;

use parlor::template::TEMPLATE;
use parlor_functions::{
    App,
    areas::WithGames,
    play::{Games, HostedGame},
};
use parlor_games::FourInARow;
use parlor_rules::play::{Clock, Dice, Game, Outcome, Refusal, Seat, Terms};
use serde::{Deserialize, Serialize};

use crate::app::TestApp;

pub const PROBE: &str = "probe";
pub const MODULE: &str = "export function draw() {}";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    turn: Seat,
    seats: usize,
    last: Option<Order>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pile: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    takes_guesses: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    days: u32,
    is_friendly: bool,
    #[serde(skip_serializing_if = "Not::not")]
    takes_guesses: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Order {
    Pass,
    Raise {
        by: u8,
    },
    Say(String),
    /// Adds so many kilobytes to the state, and so to the view.
    Pile(usize),
    /// Out of turn, and never listed.
    Guess(String),
    /// Out of turn.
    Object,
    Win,
    PanicNow,
    PanicInView,
    PanicOnTimeout,
    RepeatOnTimeout,
}

impl Game for Probe {
    const ID: &'static str = PROBE;
    const NAME: &'static str = "Probe";
    type Settings = Settings;
    type Action = Order;
    type View = Self;

    fn terms(settings: &Settings) -> Result<Terms, Refusal> {
        let terms = Terms::seats(2..=8);
        match settings.days {
            _ if settings.is_friendly => Ok(terms.unranked()),
            0 => Ok(terms),
            days @ 1..=7 => Ok(terms.clock(Clock::per_turn(days * 86_400))),
            _ => Err(Refusal::new("TOO_SLOW", "A turn takes a week at most.")),
        }
    }
    fn start(settings: &Settings, seats: usize, _: &mut Dice) -> Self {
        Self {
            turn: 0,
            seats,
            last: None,
            pile: String::new(),
            takes_guesses: settings.takes_guesses,
        }
    }
    fn to_act(&self) -> Vec<Seat> {
        vec![self.turn]
    }
    fn actions(&self, _: Seat) -> Vec<Order> {
        vec![Order::Pass]
    }
    fn act(&mut self, seat: Seat, order: &Order, _: &mut Dice) -> Result<(), Refusal> {
        assert!(*order != Order::PanicNow, "as ordered");
        if let Order::Pile(kilobytes) = order {
            self.pile.push_str(&"x".repeat(kilobytes * 1024));
        }
        self.turn = match order {
            Order::Win => seat,
            Order::Guess(_) | Order::Object => self.turn,
            _ => (seat + 1) % self.seats,
        };
        self.last = Some(order.clone());
        Ok(())
    }
    fn view(&self, viewer: Option<Seat>) -> Self {
        assert!(self.last != Some(Order::PanicInView) || viewer != Some(self.turn), "as ordered");
        self.clone()
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.last == Some(Order::Win)).then(|| Outcome::win(self.turn, self.seats))
    }
    fn interruptions(&self, _: Seat) -> Vec<Order> {
        Vec::from_iter(self.takes_guesses.then_some(Order::Object))
    }
    fn may_interrupt(&self, _: Seat, order: &Order) -> bool {
        self.takes_guesses && matches!(order, Order::Guess(_) | Order::Object)
    }
    fn on_timeout(&self, _: Seat) -> Option<Order> {
        assert!(self.last != Some(Order::PanicOnTimeout), "as ordered");
        self.last.clone().filter(|last| *last == Order::RepeatOnTimeout)
    }
}

struct WithProbe;

impl Games for WithProbe {
    const ALL: &'static [HostedGame] =
        &[HostedGame::of::<Probe>().drawn_by(MODULE), HostedGame::of::<FourInARow>()];
}

pub async fn app() -> TestApp {
    with_faults(None).await
}

pub async fn with_faults(seed: Option<u64>) -> TestApp {
    TestApp::of(App::new::<WithGames<WithProbe>>(TEMPLATE), |options| options.faults = seed).await
}
