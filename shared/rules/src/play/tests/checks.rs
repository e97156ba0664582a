//! One sound game, and each way of breaking it.

use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};

use crate::play::{
    BotTurn, Check, Dice, Failure, Flaw, Game, MOST_ACTIONS, MOST_BYTES, Outcome, Refusal, Seat,
    Terms, check,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Bug {
    #[default]
    None,
    RefusesSettings,
    NineSeats,
    PaysBeforeChecking,
    ListsTooMuch,
    CheatingBot,
    Endless,
    ForgetsTheTurn,
    TurnRunsOffTheTable,
    ListsNothing,
    SkipsAField,
    Hoards,
    Rambles,
    PartnersScoreApart,
    OwnChance,
    PlacesForTwo,
    TrustsTheIndex,
    RarePanic,
    PanicsAtOneTile,
}

/// Players take the twelve tiles in turn, and the highest sum wins.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Tiles {
    bug: Bug,
    is_taken: [bool; 12],
    sums: Vec<usize>,
    turn: Seat,
    notes: String,
    #[serde(skip)]
    unsaved: u32,
}

static OWN_CHANCE: AtomicU32 = AtomicU32::new(0);

impl Game for Tiles {
    const ID: &'static str = "tiles";
    const NAME: &'static str = "Tiles";
    type Settings = Bug;
    type Action = usize;
    type View = Bug;

    fn terms(bug: &Bug) -> Result<Terms, Refusal> {
        match bug {
            Bug::RefusesSettings => Err(Refusal::new("NO", "No.")),
            Bug::NineSeats => Ok(Terms::seats(2..=9)),
            Bug::PartnersScoreApart => Ok(Terms::seats(4..=4).teams(&[0, 1])),
            _ => Ok(Terms::seats(2..=4)),
        }
    }

    fn start(&bug: &Bug, seats: usize, _: &mut Dice) -> Self {
        let sums = vec![0; seats];
        Self { bug, is_taken: [false; 12], sums, turn: 0, notes: String::new(), unsaved: 0 }
    }

    fn to_act(&self) -> Vec<Seat> {
        if self.bug == Bug::ForgetsTheTurn && self.turn == 3 { vec![] } else { vec![self.turn] }
    }

    fn actions(&self, seat: Seat) -> Vec<usize> {
        match self.bug {
            Bug::ListsTooMuch => (0..12).collect(),
            Bug::ListsNothing if seat == 2 => vec![],
            _ => (0..12).filter(|&tile| !self.is_taken[tile]).collect(),
        }
    }

    fn act(&mut self, seat: Seat, &tile: &usize, _: &mut Dice) -> Result<(), Refusal> {
        if self.bug != Bug::TrustsTheIndex && tile >= 12 {
            return Err(Refusal::new("NO_TILE", "There is no such tile."));
        }
        if self.is_taken[tile] {
            self.sums[seat] += usize::from(self.bug == Bug::PaysBeforeChecking);
            return Err(Refusal::new("TAKEN", "That tile is taken."));
        }
        self.is_taken[tile] = match self.bug {
            Bug::Endless => false,
            Bug::Rambles => self.notes.len() > 15_000,
            _ => true,
        };
        self.sums[seat] += tile;
        self.turn = (seat + 1) % self.sums.len();
        match self.bug {
            Bug::TurnRunsOffTheTable => self.turn = seat + 1,
            Bug::SkipsAField => self.unsaved += 1,
            Bug::Hoards => self.notes += &"x".repeat(25_000),
            Bug::Rambles => self.notes.push('x'),
            Bug::OwnChance => self.notes = OWN_CHANCE.fetch_add(1, Ordering::Relaxed).to_string(),
            Bug::RarePanic => assert!(self.sums != [11, 10, 0], "a rare state"),
            Bug::PanicsAtOneTile => assert!((seat, tile) != (1, 5), "that tile"),
            _ => {}
        }
        Ok(())
    }

    fn view(&self, _: Option<Seat>) -> Bug {
        self.bug
    }

    fn outcome(&self) -> Option<Outcome> {
        let counted = if self.bug == Bug::PlacesForTwo { &self.sums[..2] } else { &self.sums };
        (self.is_taken == [true; 12]).then(|| Outcome::by_score(counted))
    }

    fn bot(turn: &BotTurn<Self>, dice: &mut Dice) -> usize {
        if turn.view == Bug::CheatingBot { 11 } else { turn.any(dice) }
    }
}

fn with(bug: Bug) -> Check<Tiles> {
    Check::default().settings(bug)
}

fn failure(bug: Bug) -> Failure {
    with(bug).try_run().unwrap_err()
}

#[test]
fn a_sound_game_passes() {
    assert_eq!(with(Bug::None).try_run(), Ok(()));
    check::<Tiles>();
}

#[test]
fn terms_that_nobody_can_play_are_caught() {
    assert_eq!(
        failure(Bug::RefusesSettings).flaw,
        Flaw::SettingsRefused(Refusal::new("NO", "No."))
    );
    assert_eq!(failure(Bug::NineSeats).flaw, Flaw::BadSeats);
}

#[test]
fn a_refusal_that_changes_the_state_is_caught() {
    let Failure { flaw, log, .. } = failure(Bug::PaysBeforeChecking);
    let Flaw::RefusalChangedState(_, tile) = flaw else { panic!("{flaw}") };
    assert!(log.iter().any(|(_, taken)| *taken == tile));
}

#[test]
fn a_refused_action_is_blamed_on_the_list_or_the_bot_that_gave_it() {
    let taken = Refusal::new("TAKEN", "That tile is taken.");
    assert!(
        matches!(failure(Bug::ListsTooMuch).flaw, Flaw::ListedActionRefused(.., it) if it == taken)
    );
    assert!(
        matches!(failure(Bug::CheatingBot).flaw, Flaw::BotActionRefused(_, it, _) if it == "11")
    );
}

#[test]
fn a_game_that_never_ends_is_caught() {
    let Failure { flaw, log, .. } = failure(Bug::Endless);
    assert_eq!((flaw, log.len()), (Flaw::NeverEnds, MOST_ACTIONS));
}

#[test]
fn a_game_that_cannot_go_on_is_caught_whatever_number_of_seats_it_takes() {
    assert_eq!(failure(Bug::ForgetsTheTurn).flaw, Flaw::NobodyToAct);
    assert_eq!(failure(Bug::TurnRunsOffTheTable).flaw, Flaw::NoSuchSeat(3));
    assert_eq!(failure(Bug::ListsNothing).flaw, Flaw::NothingToDo(2));
    assert_eq!(failure(Bug::PlacesForTwo).flaw, Flaw::WrongPlaces(2));
}

#[test]
fn state_that_storage_would_lose_or_refuse_is_caught() {
    assert!(matches!(failure(Bug::SkipsAField).flaw, Flaw::LostInStorage("state", _)));
    let Failure { flaw, log, .. } = failure(Bug::Hoards);
    assert!(matches!(flaw, Flaw::TooLarge(bytes) if bytes > MOST_BYTES));
    assert_eq!(log.len(), 11);
}

#[test]
fn partners_who_are_placed_apart_are_caught() {
    let flaw = failure(Bug::PartnersScoreApart).flaw;
    assert!(matches!(flaw, Flaw::PartnersApart(0, 2) | Flaw::PartnersApart(1, 3)), "{flaw}");
}

#[test]
fn a_report_gives_the_length_the_size_and_the_cost_of_a_match() {
    let report = with(Bug::None).seed(3).report().unwrap();

    assert_eq!((report.actions, report.most_actions, report.write_units), (12, 12, 1.0));
    let start = Tiles::start(&Bug::None, 2, &mut Dice::seeded(0));
    assert_eq!(report.most_bytes, serde_json::to_string(&start).unwrap().len());
    let an_action = 1.42 + 1.0 + 0.625 + 3.0 * 0.125;
    assert!((report.dollars * 1e6 - (120.0 + 12.0 * an_action)).abs() < 0.001, "{report:?}");
    assert!(report.to_string().contains("no secrets were checked"), "{report}");
}

#[test]
fn a_long_match_passes_and_its_pages_are_paid_for() {
    let report = with(Bug::Rambles).matches(1).report().unwrap();

    assert!(report.actions > 15_000 && report.most_bytes > 15_000, "{report:?}");
    assert!((report.write_units - (47.0 + 4.0) / 48.0).abs() < 0.001, "{report:?}");
}

#[test]
fn chance_that_is_not_from_the_dice_is_caught() {
    assert_eq!(failure(Bug::OwnChance).flaw, Flaw::NotRepeatable("act"));
}

#[test]
fn a_panic_at_an_action_that_no_list_has_shows_it_and_says_that_it_was_made_up() {
    let flaw = failure(Bug::TrustsTheIndex).flaw;

    let Flaw::PanicAtMadeUpAction(seat, tile, _) = &flaw else { panic!("{flaw}") };
    assert_eq!(
        flaw.to_string(),
        format!(
            "it panicked at {tile} from seat {seat}: \
             index out of bounds: the len is 12 but the index is {tile}.\n\
             That action is not listed. \
             The check made it up, as a client could send it, and `act` must refuse it"
        )
    );
}

#[test]
fn a_panic_at_a_listed_action_ends_the_log_with_it_and_is_never_called_made_up() {
    let failures =
        (1..=200).filter_map(|seed| with(Bug::PanicsAtOneTile).seed(seed).try_run().err());
    let failures: Vec<Failure> = failures.collect();

    assert!(failures.len() > 50, "{}", failures.len());
    for Failure { flaw, log, .. } in failures {
        assert_eq!(flaw, Flaw::Panic("that tile".to_owned()));
        assert_eq!(log.last(), Some(&(1, "5".to_owned())));
    }
}

#[test]
fn a_rare_failure_names_the_seed_that_replays_it() {
    let found = with(Bug::RarePanic).matches(1000).try_run().unwrap_err();

    assert_eq!(found.flaw, Flaw::Panic("a rare state".to_owned()));
    assert!(found.to_string().contains("action 1, seat 0: 11"), "{found}");
    assert!(found.to_string().contains(&format!(".seed({})", found.seed)));
    assert_eq!(with(Bug::RarePanic).seed(found.seed - 1).try_run(), Ok(()));
    assert_eq!(with(Bug::RarePanic).seed(found.seed).try_run(), Err(found));
}
