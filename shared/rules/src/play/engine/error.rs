//! Why a match does not do what it is asked.

use super::referee::MOST_INTERRUPTIONS;
use crate::play::{MOST_ACTION_BYTES, MOST_BYTES, Refusal};

/// The most JSON that a match's settings may come to. A ticket in the queue holds them too.
pub const MOST_SETTINGS_BYTES: usize = 2048;

/// A refusal, or a fault in a game's code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum MatchError {
    #[error("{}", .0.message)]
    Refused(Refusal),
    #[error("`settings` may take at most {MOST_SETTINGS_BYTES} bytes.")]
    SettingsTooLarge,
    #[error("`seats` must be from {fewest} to {most} in this game, the bots included.")]
    BadSeats { fewest: usize, most: usize },
    #[error("`bots` must leave a seat for you.")]
    TooManyBots,
    #[error("This game has no ranked play with these settings and seats.")]
    NotRanked,
    #[error("This match has no free seat.")]
    LobbyFull,
    #[error("`seat` must be from 0 to {0}.")]
    NoSuchSeat(usize),
    #[error("Somebody else has that seat.")]
    SeatTaken,
    #[error("The host has removed you from this lobby.")]
    Removed,
    #[error("Only the host can do that.")]
    NotHost,
    #[error("The host keeps a seat. To leave, close the lobby.")]
    HostNeedsSeat,
    #[error("The lobby has started or closed.")]
    NotALobby,
    #[error("The match needs at least {0} players.")]
    NotEnoughPlayers(usize),
    #[error("The match has not started, is over, or goes on without you.")]
    NotActive,
    #[error("You were late, and a bot is playing for you. Return to your seat first.")]
    Away,
    #[error("It is not your turn, and you cannot do that out of turn just now.")]
    NotYourTurn,
    #[error(
        "You may act out of turn {MOST_INTERRUPTIONS} times. Wait for somebody to take a turn."
    )]
    TooManyInterruptions,
    #[error("`n` must be {0}, the number of your actions so far.")]
    StaleTurn(usize),
    #[error("An action may take at most {MOST_ACTION_BYTES} bytes.")]
    ActionTooLarge,
    #[error("The match would start with over {MOST_BYTES} bytes of state.")]
    TooLarge,
    #[error("The match has changed since `ifVersion`.")]
    Changed,
    #[error("The match has not been played to its end.")]
    NotOver,
    #[error("The game's rules have changed, and no longer play this match as it went.")]
    RulesChanged,
    #[error("the match is of version {0} of its game, which is newer than this code")]
    NewerVersion(u32),
    #[error("the game's code failed: {0}")]
    Fault(String),
}

impl MatchError {
    pub(super) fn fault(cause: impl ToString) -> Self {
        Self::Fault(cause.to_string())
    }
}
