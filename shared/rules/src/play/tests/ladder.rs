use serde::{Deserialize, Serialize};

use crate::play::{BotTurn, Dice, Game, Ladder, Outcome, Refusal, Seat, Terms};

/// Each names a number, and the higher wins. The bot names its rating.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Boast(Vec<u32>);

impl Game for Boast {
    const ID: &'static str = "boast";
    const NAME: &'static str = "Boast";
    type Settings = ();
    type Action = u32;
    type View = ();

    fn terms(_: &()) -> Result<Terms, Refusal> {
        Ok(Terms::seats(2..=2))
    }

    fn start(_: &(), _: usize, _: &mut Dice) -> Self {
        Self(Vec::new())
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![self.0.len()]
    }

    fn actions(&self, _: Seat) -> Vec<u32> {
        vec![0]
    }

    fn act(&mut self, _: Seat, &number: &u32, _: &mut Dice) -> Result<(), Refusal> {
        self.0.push(number);
        Ok(())
    }

    fn view(&self, _: Option<Seat>) {}

    fn outcome(&self) -> Option<Outcome> {
        (self.0.len() == 2).then(|| Outcome::by_score(&self.0))
    }

    fn bot(turn: &BotTurn<Self>, _: &mut Dice) -> u32 {
        turn.rating
    }
}

#[test]
fn a_score_is_the_bots_over_both_seats_and_a_draw_counts_half() {
    let ladder = Ladder::<Boast>::of(10);
    assert_eq!([900, 1000, 1100].map(|rating| ladder.score(rating, |_, _| 1000)), [0.0, 0.5, 1.0]);
    assert_eq!(ladder.score(1000, |turn, _| [0, 2000][turn.seat]), 0.5);
}

#[test]
fn a_player_settles_where_the_bot_is_their_equal_or_at_the_ceiling() {
    let ladder = Ladder::<Boast>::of(500);
    for worth in [600, 1500] {
        let climb = ladder.climb(u32::MAX, |_, _| worth);
        assert!(climb.usual.abs_diff(worth) < 20, "{climb:?}");
    }
    let held = ladder.climb(1200, |_, _| 1500);
    assert_eq!((held.peak, held.usual), (1200, 1200));
}
