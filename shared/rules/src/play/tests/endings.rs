//! Which outcomes fit which terms.

use serde::{Deserialize, Serialize};

use crate::play::{Check, Dice, Failure, Flaw, Game, Outcome, Refusal, Seat, Terms};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Table {
    #[default]
    Solo,
    Together,
    Rivals,
    SoloOrRivals,
    TwoAgainstAThird,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Ending {
    #[default]
    Shared,
    Win,
    EqualScores,
    Draw,
    WinOrAllLose,
    SharedUpTo(usize),
}

/// Seat 0 tosses a coin, and the match is over.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Toss {
    ending: Ending,
    seats: usize,
    is_heads: Option<bool>,
}

impl Game for Toss {
    const ID: &'static str = "toss";
    const NAME: &'static str = "Toss";
    type Settings = (Table, Ending);
    type Action = ();
    type View = ();

    fn terms((table, _): &Self::Settings) -> Result<Terms, Refusal> {
        Ok(match table {
            Table::Solo => Terms::seats(1..=1),
            Table::Together => Terms::seats(2..=4).cooperative(),
            Table::Rivals => Terms::seats(2..=2),
            Table::SoloOrRivals => Terms::seats(1..=4),
            Table::TwoAgainstAThird => Terms::seats(2..=3).teams(&[0, 0, 1]),
        })
    }

    fn start(&(_, ending): &Self::Settings, seats: usize, _: &mut Dice) -> Self {
        Self { ending, seats, is_heads: None }
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![0]
    }

    fn actions(&self, _: Seat) -> Vec<()> {
        vec![()]
    }

    fn act(&mut self, _: Seat, _: &(), dice: &mut Dice) -> Result<(), Refusal> {
        self.is_heads = Some(dice.below(2) == 0);
        Ok(())
    }

    fn view(&self, _: Option<Seat>) {}

    fn outcome(&self) -> Option<Outcome> {
        let is_heads = self.is_heads?;
        let seats = self.seats;
        let shared = if is_heads { Outcome::all_win(seats) } else { Outcome::all_lose(seats) };
        Some(match self.ending {
            Ending::Shared => shared,
            Ending::SharedUpTo(most) if seats <= most => shared,
            Ending::WinOrAllLose if !is_heads => shared,
            Ending::EqualScores => Outcome::by_score(vec![7; seats]),
            Ending::Draw => Outcome::draw(seats),
            _ => Outcome::win(seats - 1, seats),
        })
    }
}

fn with(table: Table, ending: Ending) -> Check<Toss> {
    Check::default().settings((table, ending))
}

fn failure(table: Table, ending: Ending) -> Failure {
    with(table, ending).try_run().unwrap_err()
}

#[test]
fn a_match_with_no_opponents_must_be_won_or_lost_by_all() {
    for table in [Table::Solo, Table::Together] {
        assert_eq!(with(table, Ending::Shared).try_run(), Ok(()));
        for ending in [Ending::Win, Ending::EqualScores, Ending::Draw, Ending::WinOrAllLose] {
            let flaw = failure(table, ending).flaw;
            assert_eq!(flaw, Flaw::NotWonOrLostTogether, "{ending:?}");
            assert!(flaw.to_string().contains("`Outcome::all_win` or `Outcome::all_lose`"));
        }
    }
}

#[test]
fn opponents_who_always_win_or_lose_together_are_told_to_cooperate() {
    let failure = failure(Table::Rivals, Ending::Shared);

    assert_eq!(failure.flaw, Flaw::OpponentsNeverCompete(2));
    assert!(failure.to_string().ends_with("add `.cooperative()` to the terms."), "{failure}");
}

#[test]
fn opponents_may_always_draw_or_all_lose_now_and_then() {
    assert_eq!(with(Table::Rivals, Ending::Draw).try_run(), Ok(()));
    assert_eq!(with(Table::Rivals, Ending::WinOrAllLose).try_run(), Ok(()));
    for seed in 1..=20 {
        assert_eq!(with(Table::Rivals, Ending::WinOrAllLose).seed(seed).try_run(), Ok(()));
    }
}

#[test]
fn each_size_of_a_table_is_judged_by_whether_it_has_opponents() {
    assert_eq!(with(Table::SoloOrRivals, Ending::SharedUpTo(1)).try_run(), Ok(()));
    assert_eq!(with(Table::TwoAgainstAThird, Ending::SharedUpTo(2)).try_run(), Ok(()));

    let flaw = |table, ending| failure(table, ending).flaw;
    assert_eq!(flaw(Table::SoloOrRivals, Ending::Win), Flaw::NotWonOrLostTogether);
    assert_eq!(flaw(Table::SoloOrRivals, Ending::SharedUpTo(2)), Flaw::OpponentsNeverCompete(2));
    assert_eq!(flaw(Table::TwoAgainstAThird, Ending::Shared), Flaw::OpponentsNeverCompete(3));
}
