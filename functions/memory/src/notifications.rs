//! What Memory Flip tells its players.

use futures::future::BoxFuture;
use parlor_core::area::{Notice, NotificationContent, Outcome, Sender, Subject, Wording};
use parlor_platform::{Context, Result};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};
use strum::VariantNames;
use utoipa::ToSchema;

use super::{
    events::MemoryEvent,
    stored::{Member, StoredPuzzle},
};

#[derive(Serialize, Deserialize, VariantNames)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Content {
    YourTurn { puzzle_id: String },
    TurnReminder { puzzle_id: String },
    PuzzleCompleted { puzzle_id: String, outcome: Outcome, love_points: u32 },
    TurnLapsed { puzzle_id: String, cost_flips: bool },
    CoupleFormed { couple_id: String },
    CoupleEnded { couple_id: String },
}

/// The puzzle or the couple that a notification concerns.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AboutPuzzle {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    puzzle_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    couple_id: Option<String>,
}

impl NotificationContent for Content {
    type Event = MemoryEvent;
    type About = AboutPuzzle;

    fn notices(event: MemoryEvent) -> Vec<Notice<Self>> {
        match event {
            MemoryEvent::Turn { puzzle_id, uid, partner_id, .. } => {
                vec![Notice { uid, other: Some(partner_id), content: Self::YourTurn { puzzle_id } }]
            }
            MemoryEvent::Completed { puzzle_id, players, winner_id, love_points, .. } => {
                Notice::to_both(&players, |uid| {
                    let outcome = Outcome::of(uid, winner_id.as_ref(), winner_id.is_none());
                    Self::PuzzleCompleted { puzzle_id: puzzle_id.clone(), outcome, love_points }
                })
            }
            MemoryEvent::Reminder { puzzle_id, uid, partner_id, .. } => {
                let content = Self::TurnReminder { puzzle_id };
                vec![Notice { uid, other: Some(partner_id), content }]
            }
            MemoryEvent::Lapsed { puzzle_id, uid, cost_flips, .. } => {
                vec![Notice::to(uid, Self::TurnLapsed { puzzle_id, cost_flips })]
            }
            MemoryEvent::CoupleFormed { couple_id, players } => {
                Notice::to_both(&players, |_| Self::CoupleFormed { couple_id: couple_id.clone() })
            }
            MemoryEvent::CoupleEnded { couple_id, players } => {
                let ended = || Self::CoupleEnded { couple_id: couple_id.clone() };
                players.map(|uid| Notice::to(uid, ended())).into()
            }
        }
    }

    fn rings(notice: &Notice<Self>, _: &MemoryEvent) -> bool {
        matches!(notice.content, Self::YourTurn { .. } | Self::TurnReminder { .. })
    }

    fn sender(notice: &Notice<Self>, event: &MemoryEvent) -> Sender {
        let partner = match event {
            MemoryEvent::CoupleEnded { players, .. } => {
                players.iter().find(|&uid| *uid != notice.uid).cloned()
            }
            _ => notice.other.clone(),
        };
        let was_dealt = matches!(event, MemoryEvent::Turn { dealt: true, .. });
        match notice.content {
            Self::YourTurn { .. } if !was_dealt => Sender::RealTurn,
            Self::TurnReminder { .. } | Self::TurnLapsed { .. } => Sender::NoOtherPlayer,
            Self::YourTurn { .. } | Self::CoupleFormed { .. } => {
                partner.map_or(Sender::Unknown, Sender::Player)
            }
            Self::PuzzleCompleted { .. } | Self::CoupleEnded { .. } => {
                partner.map_or(Sender::Unknown, Sender::Opponent)
            }
        }
    }

    fn subject(&self) -> Option<Subject> {
        let Self::TurnReminder { puzzle_id } = self else { return None };
        Some(Subject::topic(format!("puzzle:{puzzle_id}")).part("reminder"))
    }

    fn tag(&self) -> Option<String> {
        self.puzzle_to_play().map(|id| format!("puzzle:{id}"))
    }

    /// One write can hold a turn and its reminder.
    fn version(event: &MemoryEvent) -> u64 {
        let is_reminder = matches!(event, MemoryEvent::Reminder { .. });
        event.turn().map_or(0, |turn| 2 * u64::from(turn.turn_number) + u64::from(is_reminder))
    }

    fn deadline(event: &MemoryEvent, _: Time) -> Option<Time> {
        event.turn().map(|turn| turn.deadline)
    }

    fn reminds_of(&self) -> Option<&'static str> {
        matches!(self, Self::TurnReminder { .. }).then_some("your_turn")
    }

    fn is_pending<'a>(
        &self,
        ctx: &'a Context,
        uid: &'a PlayerId,
        time: Time,
    ) -> BoxFuture<'a, Result<bool>> {
        let id = self.puzzle_to_play().and_then(|id| id.parse().ok());
        let is_reminder = self.reminds_of().is_some();
        Box::pin(async move {
            let Some(id) = id else { return Ok(true) };
            let Some(couple_id) = Member::couple_id(ctx, uid).await? else { return Ok(false) };
            let stored = ctx.get::<StoredPuzzle>(StoredPuzzle::key_of(&couple_id, id)).await?;
            let Some(stored) = stored else { return Ok(false) };
            let puzzle = &stored.puzzle;
            let is_own_turn = puzzle.current().is_some_and(|seat| puzzle.player(seat) == uid);
            let is_same_turn = puzzle.turn().started_at <= time;
            Ok(is_own_turn && is_same_turn && stored.reminded_turn().is_some() == is_reminder)
        })
    }

    fn wording(self, other: Option<&str>) -> Wording<AboutPuzzle> {
        let (title, message) = self.words(other.unwrap_or("your partner"));
        let (puzzle_id, couple_id) = match self {
            Self::YourTurn { puzzle_id }
            | Self::TurnReminder { puzzle_id }
            | Self::PuzzleCompleted { puzzle_id, .. }
            | Self::TurnLapsed { puzzle_id, .. } => (Some(puzzle_id), None),
            Self::CoupleFormed { couple_id } | Self::CoupleEnded { couple_id } => {
                (None, Some(couple_id))
            }
        };
        Wording { title, message, about: AboutPuzzle { puzzle_id, couple_id } }
    }
}

impl Content {
    /// The id of the puzzle that it calls its player to, if it does.
    fn puzzle_to_play(&self) -> Option<&str> {
        match self {
            Self::YourTurn { puzzle_id } | Self::TurnReminder { puzzle_id } => Some(puzzle_id),
            _ => None,
        }
    }

    fn words(&self, other: &str) -> (&'static str, String) {
        match self {
            Self::YourTurn { .. } => {
                ("Your turn", format!("It is your turn in Memory Flip with {other}."))
            }
            Self::TurnReminder { .. } => (
                "Time is running out",
                format!("Your turn in Memory Flip with {other} runs out soon."),
            ),
            Self::PuzzleCompleted { outcome, love_points, .. } => {
                let result = match outcome {
                    Outcome::Won => "You found more pairs.".to_owned(),
                    Outcome::Lost => format!("{other} found more pairs."),
                    Outcome::Drew => format!("You tied with {other}."),
                };
                (
                    "Puzzle finished",
                    format!("{result} Together you earned {love_points} Love Points."),
                )
            }
            Self::TurnLapsed { cost_flips, .. } => {
                let cost = if *cost_flips { ", and the look cost two flips" } else { "" };
                ("Time is up", format!("Your turn ran out{cost}."))
            }
            Self::CoupleFormed { .. } => {
                ("Paired", format!("You are now paired with {other} for Memory Flip."))
            }
            Self::CoupleEnded { .. } => (
                "Couple ended",
                "Your couple has ended, with its puzzles and Love Points. You can pair again."
                    .to_owned(),
            ),
        }
    }
}
