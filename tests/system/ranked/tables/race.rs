//! A game of any size and any teams, which ends when and as a player says.

use parlor::template::TEMPLATE;
use parlor_functions::{
    App,
    areas::WithGames,
    play::{Games, HostedGame},
};
use parlor_rules::play::{Dice, Game, Outcome, Refusal, Seat, Terms};
use serde::{Deserialize, Serialize};

use crate::app::TestApp;

pub const RACE: &str = "race";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Race {
    turn: Seat,
    seats: usize,
    scores: Option<Vec<u8>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    teams: Vec<usize>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Move {
    Pass,
    Finish(Vec<u8>),
}

impl Game for Race {
    const ID: &'static str = RACE;
    const NAME: &'static str = "Race";
    const BOT_RATING: Option<u32> = Some(1100);
    type Settings = Settings;
    type Action = Move;
    type View = Self;

    fn terms(settings: &Settings) -> Result<Terms, Refusal> {
        Ok(match &settings.teams[..] {
            [] => Terms::seats(2..=8),
            teams => Terms::seats(4..=8).teams(teams),
        })
    }
    fn start(_: &Settings, seats: usize, _: &mut Dice) -> Self {
        Self { turn: 0, seats, scores: None }
    }
    fn to_act(&self) -> Vec<Seat> {
        vec![self.turn]
    }
    fn actions(&self, _: Seat) -> Vec<Move> {
        vec![Move::Pass]
    }
    fn act(&mut self, seat: Seat, action: &Move, _: &mut Dice) -> Result<(), Refusal> {
        self.turn = (seat + 1) % self.seats;
        if let Move::Finish(scores) = action {
            self.scores = Some(scores.clone());
        }
        Ok(())
    }
    fn view(&self, _: Option<Seat>) -> Self {
        self.clone()
    }
    fn outcome(&self) -> Option<Outcome> {
        self.scores.as_ref().map(Outcome::by_score)
    }
}

struct WithRace;

impl Games for WithRace {
    const ALL: &'static [HostedGame] = &[HostedGame::of::<Race>()];
}

pub async fn app() -> TestApp {
    with_faults(None).await
}

pub async fn with_faults(seed: Option<u64>) -> TestApp {
    TestApp::of(App::new::<WithGames<WithRace>>(TEMPLATE), |options| options.faults = seed).await
}
