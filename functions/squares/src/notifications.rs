//! What Squares tells its players.

use std::ops::Not;

use parlor_core::{
    area::{Notice, NotificationContent, Sender, Wording},
    wallet::{PeriodName, dollars},
};
use serde::{Deserialize, Serialize};
use strum::VariantNames;
use utoipa::ToSchema;

use super::events::{Amend, Credit, SquaresEvent};
use crate::rules::RefundReason;

#[derive(Serialize, Deserialize, VariantNames)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Content {
    BoardEntry {
        board_id: String,
        game_id: String,
        squares: usize,
        amount_cents: i64,
    },
    BoardFull {
        board_id: String,
        game_id: String,
    },
    Winnings {
        board_id: String,
        game_id: String,
        period: String,
        amount_cents: i64,
    },
    Refund {
        board_id: String,
        game_id: String,
        amount_cents: i64,
        /// A release that does not know this drops it, which costs only the better wording.
        #[serde(default, skip_serializing_if = "Not::not")]
        did_not_fill: bool,
    },
    EntryVoided {
        board_id: String,
        game_id: String,
        amount_cents: i64,
    },
    /// The amounts are an [`Amend`]'s.
    PayoutCorrected {
        board_id: String,
        game_id: String,
        period: String,
        due_cents: i64,
        amount_cents: i64,
    },
}

/// The board that a notification concerns.
#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AboutBoard {
    #[schema(nullable = false)]
    board_id: Option<String>,
    #[schema(nullable = false)]
    game_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    home_team: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    away_team: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<PeriodName>, nullable = false)]
    period: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    amount_cents: Option<i64>,
}

impl NotificationContent for Content {
    type Event = SquaresEvent;
    type About = AboutBoard;

    fn notices(event: SquaresEvent) -> Vec<Notice<Self>> {
        let to_each = |credits: Vec<Credit>, content: &dyn Fn(i64) -> Self| {
            credits.into_iter().map(|it| Notice::to(it.uid, content(it.amount_cents))).collect()
        };
        match event {
            SquaresEvent::BoardEntered { board_id, game_id, uid, indexes, amount_cents } => {
                vec![Notice::to(
                    uid,
                    Self::BoardEntry { board_id, game_id, squares: indexes.len(), amount_cents },
                )]
            }
            SquaresEvent::BoardDrawn { board_id, game_id, owners } => {
                let full =
                    || Self::BoardFull { board_id: board_id.clone(), game_id: game_id.clone() };
                owners.into_iter().map(|uid| Notice::to(uid, full())).collect()
            }
            SquaresEvent::BoardPaid { board_id, game_id, period, credits, .. } => {
                to_each(credits, &|amount_cents| Self::Winnings {
                    board_id: board_id.clone(),
                    game_id: game_id.clone(),
                    period: period.clone(),
                    amount_cents,
                })
            }
            SquaresEvent::BoardRefunded { board_id, game_id, credits, refund_reason } => {
                to_each(credits, &|amount_cents| Self::Refund {
                    board_id: board_id.clone(),
                    game_id: game_id.clone(),
                    amount_cents,
                    did_not_fill: refund_reason.as_deref() == Some(RefundReason::NotSoldOut.name()),
                })
            }
            SquaresEvent::BoardVoided { board_id, game_id, uid, amount_cents, .. } => {
                vec![Notice::to(uid, Self::EntryVoided { board_id, game_id, amount_cents })]
            }
            SquaresEvent::BoardCorrected { board_id, game_id, period, amends, .. } => {
                let notice = |Amend { uid, due_cents, amount_cents }| {
                    let content = Self::PayoutCorrected {
                        board_id: board_id.clone(),
                        game_id: game_id.clone(),
                        period: period.clone(),
                        due_cents,
                        amount_cents,
                    };
                    Notice::to(uid, content)
                };
                amends.into_iter().map(notice).collect()
            }
            SquaresEvent::GameUpdated { .. }
            | SquaresEvent::GameDisputed { .. }
            | SquaresEvent::BoardUpdated { .. } => Vec::new(),
        }
    }

    /// Money rings, unless the player has just spent it.
    fn rings(notice: &Notice<Self>, _: &SquaresEvent) -> bool {
        match notice.content {
            Self::BoardEntry { .. } | Self::BoardFull { .. } => false,
            Self::Winnings { .. }
            | Self::Refund { .. }
            | Self::EntryVoided { .. }
            | Self::PayoutCorrected { .. } => true,
        }
    }

    /// Another player can fill a board, but only once, and only one that the recipient has entered.
    fn sender(_: &Notice<Self>, _: &SquaresEvent) -> Sender {
        Sender::NoOtherPlayer
    }

    fn wording(self, _: Option<&str>) -> Wording<AboutBoard> {
        let (title, message) = self.words();
        let (board_id, game_id, period, amount_cents) = match self {
            Self::BoardFull { board_id, game_id } => (board_id, game_id, None, None),
            Self::BoardEntry { board_id, game_id, amount_cents, .. }
            | Self::Refund { board_id, game_id, amount_cents, .. }
            | Self::EntryVoided { board_id, game_id, amount_cents } => {
                (board_id, game_id, None, Some(amount_cents))
            }
            Self::Winnings { board_id, game_id, period, amount_cents }
            | Self::PayoutCorrected { board_id, game_id, period, amount_cents, .. } => {
                (board_id, game_id, Some(period), Some(amount_cents))
            }
        };
        Wording {
            title,
            message,
            about: AboutBoard {
                board_id: Some(board_id),
                game_id: Some(game_id),
                period,
                amount_cents,
                // The teams are captions, added on reading.
                ..AboutBoard::default()
            },
        }
    }
}

impl Content {
    fn words(&self) -> (&'static str, String) {
        match self {
            Self::BoardEntry { squares, amount_cents, .. } => {
                let squares = if *squares == 1 {
                    "a square".to_owned()
                } else {
                    format!("{squares} squares")
                };
                let message = match amount_cents {
                    0 => format!("You took {squares}."),
                    _ => format!("You bought {squares} for {}.", dollars(*amount_cents)),
                };
                ("You are in", message)
            }
            Self::BoardFull { .. } => (
                "Numbers drawn",
                "Your board is full, and your squares have their numbers.".to_owned(),
            ),
            Self::Winnings { period, amount_cents, .. } => {
                let period = in_words(period);
                ("You won", format!("The {period} score won you {}.", dollars(*amount_cents)))
            }
            Self::Refund { amount_cents, did_not_fill, .. } => {
                let why = if *did_not_fill { "did not fill" } else { "was called off" };
                let amount = dollars(*amount_cents);
                (
                    "Board refunded",
                    format!("Your board {why}, and {amount} is back in your wallet."),
                )
            }
            Self::EntryVoided { amount_cents, .. } => {
                let refund = match *amount_cents {
                    0 => String::new(),
                    cents => format!(", and {} is back in your wallet", dollars(cents)),
                };
                (
                    "Entry voided",
                    format!("An operator has cancelled your entry on a board{refund}."),
                )
            }
            Self::PayoutCorrected { period, due_cents, amount_cents, .. } => {
                let [due, moved] = [due_cents, amount_cents].map(|cents| dollars(cents.abs()));
                let outcome = match (*due_cents > 0, *amount_cents != 0) {
                    (true, true) => format!("You have been paid the {due} that it wins you."),
                    (true, false) => {
                        format!("It would have won you {due}, which is not being paid.")
                    }
                    (false, true) => {
                        format!("You were paid {due} too much, and {moved} has been taken back.")
                    }
                    (false, false) => format!("You were paid {due} too much, which you keep."),
                };
                (
                    "Score corrected",
                    format!("The {} score was corrected. {outcome}", in_words(period)),
                )
            }
        }
    }
}

pub(crate) fn in_words(period: &str) -> &str {
    match period {
        "q1" => "first-quarter",
        "q2" => "half-time",
        "q3" => "third-quarter",
        other => other,
    }
}
