//! One game with hidden cards, and each way of giving them away.

use serde::{Deserialize, Serialize};

use crate::play::{
    BotTurn, Check, Dice, Flaw, Game, Ladder, Leak, Outcome, Refusal, STRONGEST, Seat, Terms,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Bug {
    #[default]
    None,
    ShowsTheNextHand,
    ShowsSpectatorsAHand,
    ListsOnlyWinners,
    OffersToBetOnASureThing,
    RefusalNamesTheHolder,
    BotReadsAnUnsentField,
    RedealsNothing,
    RedealsTheViewersHand,
    TrustsACardOutOfTurn,
    RedealsWithoutSorting,
    RedealsOnlyForSeats,
}

/// Two players are dealt four of twelve cards. Each round both show one in turn, and the higher scores.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Duel {
    bug: Bug,
    /// The two hands, and then the deck.
    piles: [Vec<u8>; 3],
    shown: Vec<u8>,
}

#[derive(Serialize)]
struct View {
    hand: Vec<u8>,
    shown: Vec<u8>,
    hint: Option<u8>,
    #[serde(skip)]
    unsent: Option<u8>,
}

impl Duel {
    fn highest(&self, seat: Seat) -> Option<u8> {
        self.piles[seat].iter().copied().max()
    }
}

impl Game for Duel {
    const ID: &'static str = "duel";
    const NAME: &'static str = "Duel";
    type Settings = Bug;
    type Action = u8;
    type View = View;

    fn terms(_: &Bug) -> Result<Terms, Refusal> {
        Ok(Terms::seats(2..=2))
    }

    fn start(&bug: &Bug, _: usize, dice: &mut Dice) -> Self {
        let mut piles = [1, 5, 9].map(|first| Vec::from_iter(first..first + 4));
        dice.redeal(&mut piles);
        Self { bug, piles, shown: Vec::new() }
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![self.shown.len() % 2]
    }

    fn actions(&self, seat: Seat) -> Vec<u8> {
        let mut cards = self.piles[seat].clone();
        if self.bug == Bug::ListsOnlyWinners && self.highest(seat) > self.highest(1 - seat) {
            cards.retain(|&card| Some(card) > self.highest(1 - seat));
        }
        cards
    }

    fn interruptions(&self, seat: Seat) -> Vec<u8> {
        let is_sure = self.highest(seat) > self.highest(1 - seat);
        Vec::from_iter((self.bug == Bug::OffersToBetOnASureThing && is_sure).then_some(0))
    }

    fn may_interrupt(&self, seat: Seat, card: &u8) -> bool {
        assert!(self.bug != Bug::TrustsACardOutOfTurn || *card <= 12, "no such card");
        self.interruptions(seat).contains(card)
    }

    fn act(&mut self, seat: Seat, card: &u8, _: &mut Dice) -> Result<(), Refusal> {
        if self.interruptions(seat).contains(card) {
            return Ok(());
        }
        let Some(nth) = self.piles[seat].iter().position(|held| held == card) else {
            let tells =
                self.bug == Bug::RefusalNamesTheHolder && self.piles[1 - seat].contains(card);
            return Err(Refusal::new(
                "NOT_HELD",
                if tells { "They have it." } else { "Not yours." },
            ));
        };
        self.shown.push(self.piles[seat].remove(nth));
        Ok(())
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let theirs = self.highest(viewer.map_or(0, |seat| 1 - seat));
        let bug = if viewer.is_some() { Bug::ShowsTheNextHand } else { Bug::ShowsSpectatorsAHand };
        View {
            hand: viewer.map_or(Vec::new(), |seat| self.piles[seat].clone()),
            shown: self.shown.clone(),
            hint: theirs.filter(|_| self.bug == bug),
            unsent: theirs.filter(|_| self.bug == Bug::BotReadsAnUnsentField),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let won = |seat: Seat| self.shown.chunks(2).filter(|it| it[seat] > it[1 - seat]).count();
        (self.shown.len() == 8).then(|| Outcome::by_score([0, 1].map(won)))
    }

    fn redeal(&self, viewer: Option<Seat>, dice: &mut Dice) -> Option<Self> {
        let mut game = self.clone();
        let others = game.piles.iter_mut().enumerate().filter(|&(nth, _)| Some(nth) != viewer);
        let hidden = others.map(|(_, pile)| pile);
        match self.bug {
            Bug::RedealsNothing => {}
            Bug::RedealsTheViewersHand => dice.redeal(&mut game.piles),
            Bug::RedealsWithoutSorting => hidden.for_each(|pile| dice.shuffle(pile)),
            Bug::RedealsOnlyForSeats if viewer.is_none() => return None,
            _ => dice.redeal(hidden),
        }
        Some(game)
    }

    fn bot(turn: &BotTurn<Self>, dice: &mut Dice) -> u8 {
        let sure = turn.view.unsent.and_then(|theirs| turn.actions.iter().find(|&&it| it > theirs));
        sure.copied().unwrap_or_else(|| turn.search_hidden(dice))
    }
}

fn flaw(bug: Bug) -> Flaw {
    Check::<Duel>::default().settings(bug).try_run().unwrap_err().flaw
}

fn leak(bug: Bug) -> Leak {
    match flaw(bug) {
        Flaw::Leak(leak) => *leak,
        other => panic!("{other}"),
    }
}

#[test]
fn a_game_that_keeps_its_secrets_passes_and_is_told_which_fields_were_taken_to_be_public() {
    let report = Check::<Duel>::default().report().unwrap();
    assert_eq!(Vec::from_iter(&report.secrets), ["piles"]);
    assert_eq!(Vec::from_iter(&report.public), ["bug", "shown"]);
    let ending = "  Secrets that did not leak: piles.\n  \
                  Taken to be public, since `redeal` never changed them: bug, shown.";
    assert!(report.to_string().ends_with(ending), "{report}");
}

#[test]
fn a_leak_through_a_view_is_caught_and_its_field_is_named() {
    let leak = leak(Bug::ShowsTheNextHand);

    assert_eq!((leak.method, &*leak.field), ("view", "view.hint"));
    let Leak { viewer: Some(seat), values: [before, after], .. } = &leak else { panic!("{leak}") };
    assert_eq!(
        leak.to_string(),
        format!(
            "Either `view` gives seat {seat} a secret, or `redeal` changes what seat {seat} knows.\n\
             `view.hint` is {before}, and after `redeal` it is {after}.\n\
             If that tells a secret, leave it out of the view, or sort it if only its order tells.\n\
             If it does not, have `redeal` keep all that the viewer knows, such as their own hand"
        )
    );
}

#[test]
fn a_redeal_of_the_viewers_own_hand_is_suspected_in_the_first_line() {
    let said = leak(Bug::RedealsTheViewersHand).to_string();
    assert!(said.lines().next().unwrap().contains("or `redeal` changes what seat"), "{said}");
}

/// Such an action is sent by both the search for leaks and the probe of refusals.
#[test]
fn a_panic_at_a_made_up_action_is_explained_whichever_probe_sends_it() {
    for seed in 2..30 {
        let check = Check::<Duel>::default().settings(Bug::TrustsACardOutOfTurn).seed(seed);
        let flaw = check.try_run().unwrap_err().flaw;
        assert!(
            matches!(&flaw, Flaw::PanicAtMadeUpAction(.., it) if it == "no such card"),
            "{flaw}"
        );
    }
}

#[test]
fn a_leak_to_spectators_alone_is_caught() {
    let leak = leak(Bug::ShowsSpectatorsAHand);
    assert_eq!((leak.viewer, &*leak.field), (None, "view.hint"));
}

#[test]
fn a_leak_through_the_legal_actions_is_caught() {
    assert_eq!(leak(Bug::ListsOnlyWinners).method, "actions");
    assert_eq!(leak(Bug::OffersToBetOnASureThing).method, "interruptions");
}

#[test]
fn a_leak_through_the_words_of_a_refusal_is_caught() {
    let leak = leak(Bug::RefusalNamesTheHolder);
    assert_eq!(leak.field, "act.refusal");
    assert!(leak.to_string().contains("They have it."), "{leak}");
}

#[test]
fn a_leak_through_a_bot_is_caught() {
    assert_eq!(leak(Bug::BotReadsAnUnsentField).method, "bot");
}

#[test]
fn a_redeal_that_would_prove_nothing_is_caught() {
    assert_eq!(flaw(Bug::RedealsNothing), Flaw::RedealChangesNothing);
    assert_eq!(flaw(Bug::RedealsOnlyForSeats), Flaw::RedealSkipped(None));
    let flaw = flaw(Bug::RedealsWithoutSorting);
    assert!(
        matches!(&flaw, Flaw::RedealKeepsSecrets(it) if it.starts_with("state.piles[")),
        "{flaw}"
    );
}

#[test]
fn a_bot_is_never_given_the_real_cards() {
    let deal = |theirs: [u8; 4], deck: [u8; 4]| {
        let piles = [vec![2, 5, 8, 11], theirs.to_vec(), deck.to_vec()];
        BotTurn::of(&Duel { bug: Bug::None, piles, shown: Vec::new() }, 0, STRONGEST).guess
    };
    assert!(deal([1, 3, 4, 6], [7, 9, 10, 12]) == deal([12, 10, 9, 7], [6, 4, 3, 1]));
}

#[test]
fn the_search_beats_random_play_with_no_help_from_the_game() {
    let score = Ladder::<Duel>::of(600).score(1000, |turn, dice| turn.any(dice));
    assert!(score > 0.56, "{score}");
}
