//! What Sudoku Duo tells its players.

use futures::future::BoxFuture;
use parlor_core::area::{Notice, NotificationContent, Outcome, Sender, Subject, Wording};
use parlor_platform::{Context, Result};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};
use strum::VariantNames;
use utoipa::ToSchema;

use super::{events::SudokuEvent, stored::StoredMatch};
use crate::rules::{Game, REMATCH_OFFER_LIFE, TIME_LIMIT};

#[derive(Serialize, Deserialize, VariantNames)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Content {
    MatchStarted {
        match_id: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        bot_name: Option<String>,
    },
    MatchFinished {
        match_id: String,
        outcome: Outcome,
        #[serde(skip_serializing_if = "Option::is_none")]
        bot_name: Option<String>,
    },
    RematchOffered {
        match_id: String,
    },
}

/// The match that a notification concerns.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AboutMatch {
    #[schema(nullable = false)]
    match_id: Option<String>,
}

impl NotificationContent for Content {
    type Event = SudokuEvent;
    type About = AboutMatch;

    fn notices(event: SudokuEvent) -> Vec<Notice<Self>> {
        match event {
            SudokuEvent::Started { match_id, players, bot_name, .. } => {
                Notice::to_both(&players, |_| Self::MatchStarted {
                    match_id: match_id.clone(),
                    bot_name: bot_name.clone(),
                })
            }
            SudokuEvent::Finished { match_id, players, winner_id, draw, bot_name, .. } => {
                Notice::to_both(&players, |uid| Self::MatchFinished {
                    match_id: match_id.clone(),
                    outcome: Outcome::of(uid, winner_id.as_ref(), draw),
                    bot_name: bot_name.clone(),
                })
            }
            SudokuEvent::RematchOffered { match_id, uid, offered_by } => {
                let content = Self::RematchOffered { match_id };
                vec![Notice { uid, other: Some(offered_by), content }]
            }
        }
    }

    /// Of those whose match starts, only a lobby's host may have left the app, to send the invite.
    fn rings(notice: &Notice<Self>, event: &SudokuEvent) -> bool {
        match event {
            SudokuEvent::Started { match_type, players, .. } => {
                match_type == "private" && players.first() == Some(&notice.uid)
            }
            _ => matches!(notice.content, Self::RematchOffered { .. }),
        }
    }

    /// Nobody is in a ranked match that they did not search for.
    fn sender(notice: &Notice<Self>, event: &SudokuEvent) -> Sender {
        let Some(other) = notice.other.clone() else { return Sender::NoOtherPlayer };
        match event {
            SudokuEvent::RematchOffered { .. } => Sender::Player(other),
            SudokuEvent::Started { ranked, .. } | SudokuEvent::Finished { ranked, .. } => {
                if *ranked { Sender::NoOtherPlayer } else { Sender::Opponent(other) }
            }
        }
    }

    fn subject(&self) -> Option<Subject> {
        let Self::RematchOffered { match_id } = self else { return None };
        Some(Subject::topic(format!("match:{match_id}")).part("rematch"))
    }

    fn tag(&self) -> Option<String> {
        Some(format!("match:{}", self.match_id()))
    }

    /// An offer comes after the start.
    fn version(event: &SudokuEvent) -> u64 {
        matches!(event, SudokuEvent::RematchOffered { .. }).into()
    }

    fn deadline(event: &SudokuEvent, time: Time) -> Option<Time> {
        match event {
            SudokuEvent::Started { .. } => Some(time + TIME_LIMIT),
            SudokuEvent::RematchOffered { .. } => Some(time + REMATCH_OFFER_LIFE),
            SudokuEvent::Finished { .. } => None,
        }
    }

    fn is_pending<'a>(
        &self,
        ctx: &'a Context,
        _: &'a PlayerId,
        _: Time,
    ) -> BoxFuture<'a, Result<bool>> {
        let is_open: fn(&Game) -> bool = match self {
            Self::MatchStarted { .. } => |game| !game.is_over(),
            Self::RematchOffered { .. } => |game| game.rematch.is_some_and(|offer| !offer.agreed),
            Self::MatchFinished { .. } => |_| true,
        };
        let key = StoredMatch::key_of(self.match_id());
        Box::pin(async move {
            let stored = ctx.get::<StoredMatch>(key).await?;
            Ok(stored.is_some_and(|stored| stored.duel.game().is_some_and(is_open)))
        })
    }

    fn wording(self, other: Option<&str>) -> Wording<AboutMatch> {
        let bot_name = match &self {
            Self::MatchStarted { bot_name, .. } | Self::MatchFinished { bot_name, .. } => {
                bot_name.as_deref()
            }
            Self::RematchOffered { .. } => None,
        };
        let other = other.or(bot_name).unwrap_or("a bot");
        let (title, message) = match self {
            Self::MatchStarted { .. } => {
                ("Match started", format!("Your Sudoku Duo match against {other} has begun."))
            }
            Self::MatchFinished { outcome, .. } => match outcome {
                Outcome::Won => ("You won", format!("You beat {other} at Sudoku Duo.")),
                Outcome::Lost => ("Match over", format!("You lost to {other} at Sudoku Duo.")),
                Outcome::Drew => ("A draw", format!("You drew with {other} at Sudoku Duo.")),
            },
            Self::RematchOffered { .. } => {
                ("Rematch?", format!("{other} offered you an unrated rematch at Sudoku Duo."))
            }
        };
        Wording { title, message, about: AboutMatch { match_id: Some(self.match_id().to_owned()) } }
    }
}

impl Content {
    fn match_id(&self) -> &str {
        let (Self::MatchStarted { match_id, .. }
        | Self::MatchFinished { match_id, .. }
        | Self::RematchOffered { match_id }) = self;
        match_id
    }
}
