//! Everyone picks a number in secret, and the lowest that nobody else picked wins a point.
//! docs/your-game.md quotes this file.

use parlor_rules::play::{BotTurn, Clock, Dice, Game, Outcome, Refusal, Seat, Terms};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Lowest {
    picks: Vec<Option<u8>>, // secret until the round ends
    last_round: Vec<u8>,
    points: Vec<u8>,
    rounds_left: u8,
}

#[derive(Serialize)]
pub struct View {
    mine: Option<u8>,
    last_round: Vec<u8>,
    points: Vec<u8>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Settings {
    rounds: Option<u8>,
}

impl Game for Lowest {
    const ID: &'static str = "lowest";
    const NAME: &'static str = "Lowest";
    type Settings = Settings;
    type Action = u8;
    type View = View;

    fn terms(settings: &Settings) -> Result<Terms, Refusal> {
        if settings.rounds.is_some_and(|rounds| !(1..=20).contains(&rounds)) {
            return Err(Refusal::new("BAD_ROUNDS", "Play 1 to 20 rounds."));
        }
        Ok(Terms::seats(3..=8).clock(Clock::per_turn(20)))
    }

    fn start(settings: &Settings, seats: usize, _: &mut Dice) -> Self {
        Self {
            picks: vec![None; seats],
            last_round: Vec::new(),
            points: vec![0; seats],
            rounds_left: settings.rounds.unwrap_or(5),
        }
    }

    fn to_act(&self) -> Vec<Seat> {
        (0..self.picks.len()).filter(|&seat| self.picks[seat].is_none()).collect()
    }

    fn actions(&self, _: Seat) -> Vec<u8> {
        (1..=9).collect()
    }

    fn act(&mut self, seat: Seat, pick: &u8, _: &mut Dice) -> Result<(), Refusal> {
        if !(1..=9).contains(pick) {
            return Err(Refusal::new("BAD_PICK", "Pick a number from 1 to 9."));
        }
        self.picks[seat] = Some(*pick);
        if self.to_act().is_empty() {
            self.end_round(); // scores the picks, and clears them
        }
        Ok(())
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let mine = viewer.and_then(|seat| self.picks[seat]);
        View { mine, last_round: self.last_round.clone(), points: self.points.clone() }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.rounds_left == 0).then(|| Outcome::by_score(&self.points))
    }

    fn redeal(&self, viewer: Option<Seat>, dice: &mut Dice) -> Option<Self> {
        let mut game = self.clone();
        for (seat, pick) in game.picks.iter_mut().enumerate() {
            if pick.is_some() && Some(seat) != viewer {
                *pick = Some(1 + dice.below(9) as u8);
            }
        }
        Some(game)
    }

    fn bot(turn: &BotTurn<Self>, dice: &mut Dice) -> u8 {
        let seats = turn.view.points.len();
        *dice.pick(&turn.actions[..seats])
    }

    fn on_timeout(&self, _: Seat) -> Option<u8> {
        Some(9)
    }

    const VERSION: u32 = 2;

    fn upgrade(version: u32, mut state: Value) -> Value {
        if version < 2 {
            let played = state["rounds_played"].as_u64().unwrap_or(0);
            state["rounds_left"] = json!(5 - played);
        }
        state
    }
}

impl Lowest {
    fn end_round(&mut self) {
        let picks: Vec<u8> = self.picks.iter_mut().filter_map(Option::take).collect();
        let is_alone = |&seat: &Seat| picks.iter().filter(|&&it| it == picks[seat]).count() == 1;
        if let Some(winner) = (0..picks.len()).filter(is_alone).min_by_key(|&seat| picks[seat]) {
            self.points[winner] += 1;
        }
        self.last_round = picks;
        self.rounds_left -= 1;
    }
}

#[cfg(test)]
mod tests {
    use parlor_rules::play::{Check, check};

    use super::*;

    fn after(picks: &[u8]) -> Lowest {
        let dice = &mut Dice::seeded(1);
        let mut game = Lowest::start(&Settings::default(), 3, dice);
        for (seat, pick) in picks.iter().enumerate() {
            game.act(seat, pick, dice).unwrap();
        }
        game
    }

    #[test]
    fn the_rules_hold() {
        check::<Lowest>();
        Check::<Lowest>::default().settings(Settings { rounds: Some(20) }).run();
    }

    #[test]
    fn the_lowest_number_that_nobody_else_picked_scores() {
        assert_eq!(after(&[1, 1, 7]).points, [0, 0, 1]);
        assert_eq!(after(&[3, 2, 7]).points, [0, 1, 0]);
    }

    #[test]
    fn a_pick_is_secret() {
        assert_eq!(json!(after(&[1]).view(Some(1))), json!(after(&[9]).view(Some(1))));
    }

    #[test]
    fn a_match_of_the_first_version_keeps_its_five_rounds() {
        let old =
            json!({"picks": [null, 4], "last_round": [], "points": [1, 1], "rounds_played": 2});

        let game: Lowest = serde_json::from_value(Lowest::upgrade(1, old)).unwrap();

        assert_eq!(game.rounds_left, 3);
    }
}
