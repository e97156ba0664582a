//! What a check finds wrong with a game.

use std::fmt;

use super::{MOST_ACTION_BYTES, MOST_ACTIONS, MOST_BYTES, Refusal, Seat};

/// A way in which a game breaks what [`Game`](super::Game) asks of it. Actions are given as JSON.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The id could not stand in a path.
    #[error("`ID` must be 1 to 32 lower-case letters, digits and hyphens")]
    BadId,
    /// The game refuses the settings that it is checked with.
    #[error("`terms` refused the settings with {0}")]
    SettingsRefused(Refusal),
    /// The terms allow too few or too many.
    #[error("`terms` must allow some number of seats, and only numbers from 1 to 8")]
    BadSeats,
    /// The terms' clock is too fast or too slow.
    #[error("the clock of `terms` must be from 10 seconds to 7 days")]
    BadClock,
    /// A match could not go on.
    #[error("there is no outcome, and `to_act` names nobody")]
    NobodyToAct,
    /// A match would wait for a player who is not there.
    #[error("`to_act` names seat {0}, which is not at the table")]
    NoSuchSeat(Seat),
    /// A player could only lose on time.
    #[error("seat {0} is to act, and `actions` lists nothing for it")]
    NothingToDo(Seat),
    /// `actions` and `act` disagree.
    #[error("`actions` lists {1} for seat {0}, and `act` refused it with {2}")]
    ListedActionRefused(Seat, String, Refusal),
    /// `interruptions` and `act` disagree.
    #[error("`interruptions` lists {1} for seat {0}, and `act` refused it with {2}")]
    InterruptionRefused(Seat, String, Refusal),
    /// `interruptions` and `may_interrupt` disagree.
    #[error("`interruptions` lists {1} for seat {0}, and `may_interrupt` does not allow it")]
    InterruptionBarred(Seat, String),
    /// The bot broke the rules.
    #[error("`bot` chose {1} for seat {0}, and `act` refused it with {2}")]
    BotActionRefused(Seat, String, Refusal),
    /// The action for a turn that has run out broke the rules.
    #[error("`on_timeout` chose {1} for seat {0}, and `act` refused it with {2}")]
    TimeoutActionRefused(Seat, String, Refusal),
    /// `act` changed something before it had finished checking.
    #[error("`act` refused {1} from seat {0}, and yet changed the state")]
    RefusalChangedState(Seat, String),
    /// A match could not be replayed.
    #[error("`{0}` gave two results from the same input. Take all chance from the dice")]
    NotRepeatable(&'static str),
    /// The named value cannot be stored or sent.
    #[error("the {0} does not survive being written as JSON: {1}")]
    LostInStorage(&'static str, String),
    /// The state came to this many bytes.
    #[error("the state takes {0} bytes of JSON, and the limit is {MOST_BYTES}")]
    TooLarge(usize),
    /// An action came to this many bytes.
    #[error("an action takes {0} bytes of JSON, and the limit is {MOST_ACTION_BYTES}")]
    ActionTooLarge(usize),
    /// Play goes round in circles.
    #[error("there is no outcome after {MOST_ACTIONS} actions")]
    NeverEnds,
    /// The outcome has this many places, which is not one a seat.
    #[error("the outcome has {0} places, and needs one for each seat")]
    WrongPlaces(usize),
    /// A co-operative or solo match ended with places, which do not say whether it was won.
    #[error(
        "this match has no opponents, so it must end in `Outcome::all_win` or `Outcome::all_lose`. \
         `by_score`, `win` and `draw` only place opponents against each other"
    )]
    NotWonOrLostTogether,
    /// The terms make opponents of this many seats, and no match placed them against each other.
    #[error(
        "every match of {0} seats ended in `Outcome::all_win` or `Outcome::all_lose`, and yet `terms` \
         makes the players opponents. If they play together, add `.cooperative()` to the terms"
    )]
    OpponentsNeverCompete(usize),
    /// Two seats of one team have different places, in a match against another.
    #[error(
        "seats {0} and {1} are partners, and the outcome places them apart. Give each seat its team's score"
    )]
    PartnersApart(Seat, Seat),
    /// Somebody can learn a secret, or `redeal` changed what they know.
    #[error("{0}")]
    Leak(Box<Leak>),
    /// No leak could have been found.
    #[error(
        "`redeal` never changed anything. Deal the secrets again in it, or remove it if there are none"
    )]
    RedealChangesNothing,
    /// `redeal` gave `None` for this viewer, and not always.
    #[error("`redeal` gave `None` for {}. Give `Some` always, with a plain copy if nothing is hidden", name(*.0))]
    RedealSkipped(Option<Seat>),
    /// This field of a redealt state depends on what was hidden, so a search could peek.
    #[error(
        "`{0}` after `redeal` depends on the secrets that it replaces. Sort hidden cards before shuffling them, as `Dice::redeal` does"
    )]
    RedealKeepsSecrets(String),
    /// The game's code panicked, with this message.
    #[error("it panicked: {0}")]
    Panic(String),
    /// The game's code panicked at an action that it had not listed, with this message.
    #[error(
        "it panicked at {1} from seat {0}: {2}.\n\
         That action is not listed. The check made it up, as a client could send it, and `act` must refuse it"
    )]
    PanicAtMadeUpAction(Seat, String, String),
}

/// Something that changed for a viewer, when only what they cannot know was dealt again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leak {
    /// The method of [`Game`](super::Game) that gave it away.
    pub method: &'static str,
    /// To whom. `None` is a spectator.
    pub viewer: Option<Seat>,
    /// Where in its answer, such as `view.hands[2][0]`.
    pub field: String,
    /// What was there before and after, as JSON.
    pub values: [String; 2],
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { method, viewer, field, values: [before, after] } = self;
        let remedy = match *method {
            "view" => "leave it out of the view, or sort it if only its order tells",
            "bot" => {
                "keep the bot from reading what is not sent, such as a skipped field of the view"
            }
            "act" | "may_interrupt" => {
                "refuse only for what the player knows, and take a wrong guess as an action"
            }
            "to_act" => {
                "ask all who might answer and let them pass, since everyone sees who is to act"
            }
            _ => "work it out only from what the player knows",
        };
        let viewer = name(*viewer);
        writeln!(
            f,
            "Either `{method}` gives {viewer} a secret, or `redeal` changes what {viewer} knows."
        )?;
        writeln!(f, "`{field}` is {before}, and after `redeal` it is {after}.")?;
        writeln!(f, "If that tells a secret, {remedy}.")?;
        write!(
            f,
            "If it does not, have `redeal` keep all that the viewer knows, such as their own hand"
        )
    }
}

fn name(viewer: Option<Seat>) -> String {
    viewer.map_or("a spectator".to_owned(), |seat| format!("seat {seat}"))
}

/// A flaw, and the match that showed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// What is wrong.
    pub flaw: Flaw,
    /// What [`Check::seed`](super::Check::seed) takes to play that match again.
    pub seed: u64,
    /// The seats and actions that led there.
    pub log: Vec<(Seat, String)>,
}

const ACTIONS_SHOWN: usize = 10;

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { flaw, seed, log } = self;
        if let Flaw::OpponentsNeverCompete(_) = flaw {
            // No one match shows it, so there is none to play again.
            return write!(f, "{flaw}.");
        }
        writeln!(f, "{flaw}.")?;
        for (nth, (seat, action)) in (1..).zip(log).skip(log.len().saturating_sub(ACTIONS_SHOWN)) {
            writeln!(f, "  action {nth}, seat {seat}: {action}")?;
        }
        write!(f, "To play this match alone, use `Check` with `.seed({seed})`.")
    }
}

impl std::error::Error for Failure {}
