//! A clock, as clients send and see it.

use parlor_platform::{Error, Result, input::Bounded};
use parlor_rules::play::{CLOCK_SECONDS, Clock};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const LONGEST: i64 = *CLOCK_SECONDS.end() as i64;

type Seconds = Bounded<u32, { *CLOCK_SECONDS.start() as i64 }, LONGEST>;
type Increment = Bounded<u32, 0, LONGEST>;

/// Either `perTurnSeconds`, or `bankSeconds` with an `incrementSeconds` that is 0 unless given.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = PlayClockRequest)]
pub(crate) struct ClockRequest {
    #[schema(inline)]
    per_turn_seconds: Option<Seconds>,
    #[schema(inline)]
    bank_seconds: Option<Seconds>,
    #[schema(inline)]
    increment_seconds: Option<Increment>,
}

impl ClockRequest {
    pub(crate) fn checked(&self) -> Result<Clock> {
        match (self.per_turn_seconds, self.bank_seconds, self.increment_seconds) {
            (Some(turn), None, None) => Ok(Clock::per_turn(turn.get())),
            (None, Some(bank), more) => Ok(Clock::bank(bank.get(), more.map_or(0, Increment::get))),
            _ => Err(Error::invalid(
                "`clock` must have either `perTurnSeconds`, or `bankSeconds` and `incrementSeconds`.",
            )),
        }
    }
}

/// The same time for every turn, or a bank that each action adds to.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(crate) enum PlayClock {
    #[serde(rename_all = "camelCase")]
    PerTurn { per_turn_seconds: u32 },
    #[serde(rename_all = "camelCase")]
    Bank { bank_seconds: u32, increment_seconds: u32 },
}

impl From<Clock> for PlayClock {
    fn from(clock: Clock) -> Self {
        match clock {
            Clock::PerTurn(per_turn_seconds) => Self::PerTurn { per_turn_seconds },
            Clock::Bank(bank_seconds, increment_seconds) => {
                Self::Bank { bank_seconds, increment_seconds }
            }
        }
    }
}
