//! What the players of any game are told.

use std::ops::Not;

use futures::future::BoxFuture;
use parlor_core::area::{self, Notice, NotificationContent, Sender, Wording};
use parlor_platform::{Context, Result};
use parlor_rules::{PlayerId, Time, play::Seat, rating::Score};
use serde::{Deserialize, Serialize};
use strum::VariantNames;
use utoipa::ToSchema;

use super::{
    events::{PlayEvent, PlayEventKind},
    stored::StoredMatch,
};

#[derive(Serialize, Deserialize, VariantNames)]
#[serde(tag = "type")]
#[strum(prefix = "play_", serialize_all = "snake_case")]
pub(crate) enum Content {
    #[serde(rename = "play_started")]
    Started { about: Subject },
    #[serde(rename = "play_turn")]
    Turn { about: Subject },
    #[serde(rename = "play_reminder")]
    Reminder { about: Subject },
    #[serde(rename = "play_finished")]
    Finished {
        about: Subject,
        place: usize,
        places: Vec<usize>,
        /// Release 0.2.0 stored none, and had no teams. So the places tell.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        outcome: Option<Score>,
        #[serde(default, skip_serializing_if = "Not::not")]
        in_team: bool,
    },
    #[serde(rename = "play_abandoned")]
    Abandoned { about: Subject },
    #[serde(rename = "play_rematch_offered")]
    RematchOffered { about: Subject },
    #[serde(rename = "play_timed_out")]
    TimedOut { about: Subject },
    #[serde(rename = "play_lobby_closed")]
    LobbyClosed { about: Subject },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Subject {
    game: String,
    game_name: String,
    match_id: String,
    /// The one opponent, if that is a bot.
    #[serde(skip_serializing_if = "Option::is_none")]
    bot_name: Option<String>,
}

/// The match under `/api/play` that a notification concerns.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AboutPlay {
    #[schema(nullable = false)]
    game: Option<String>,
    #[schema(nullable = false)]
    match_id: Option<String>,
}

impl NotificationContent for Content {
    type Event = PlayEvent;
    type About = AboutPlay;

    fn notices(
        PlayEvent { game, game_name, match_id, players, what, .. }: PlayEvent,
    ) -> Vec<Notice<Self>> {
        let notice = |own: usize| {
            let team = players[own].team;
            let opponent = (players.len() == 2).then(|| &players[1 - own]);
            let opponent = opponent.filter(|other| team.is_none() || other.team != team);
            let mut other = opponent.and_then(|it| it.uid.clone());
            let about = Subject {
                game: game.clone(),
                game_name: game_name.clone(),
                match_id: match_id.clone(),
                bot_name: opponent.and_then(|it| it.bot_name.clone()),
            };
            let content = match &what {
                PlayEventKind::Started { .. } => Self::Started { about },
                PlayEventKind::Turn { seat, .. } if *seat == own => Self::Turn { about },
                PlayEventKind::Reminder { seat, .. } if *seat == own => Self::Reminder { about },
                PlayEventKind::TimedOut { seat } if *seat == own => Self::TimedOut { about },
                PlayEventKind::LobbyClosed { host } if *host != own => Self::LobbyClosed { about },
                PlayEventKind::Abandoned => Self::Abandoned { about },
                PlayEventKind::Finished { places, outcomes, .. } => Self::Finished {
                    about,
                    place: *places.get(own)?,
                    places: places.clone(),
                    outcome: outcomes.get(own).copied(),
                    in_team: team.is_some() && players.len() > 1,
                },
                PlayEventKind::RematchOffered { seat, .. } if *seat != own => {
                    other = players.get(*seat)?.uid.clone();
                    Self::RematchOffered { about }
                }
                _ => return None,
            };
            Some(Notice { uid: players[own].uid.clone()?, other, content })
        };
        (0..players.len()).filter_map(notice).collect()
    }

    fn rings(notice: &Notice<Self>, event: &PlayEvent) -> bool {
        match &event.what {
            PlayEventKind::Started { waited, .. } => {
                let mut players = waited.iter().filter_map(|&seat| event.players.get(seat));
                players.any(|player| player.uid.as_ref() == Some(&notice.uid))
            }
            PlayEventKind::Turn { .. }
            | PlayEventKind::Reminder { .. }
            | PlayEventKind::RematchOffered { .. } => true,
            PlayEventKind::Finished { .. }
            | PlayEventKind::TimedOut { .. }
            | PlayEventKind::LobbyClosed { .. }
            | PlayEventKind::Abandoned
            | PlayEventKind::PlayerRemoved { .. }
            | PlayEventKind::Annulled => false,
        }
    }

    /// Nobody is in a ranked match that they did not search for. Any other match counts against the
    /// first of the recipient's human opponents.
    fn sender(notice: &Notice<Self>, event: &PlayEvent) -> Sender {
        let mut people = event.players.iter().filter(|it| it.bot_name.is_none());
        let opponent = people.find(|it| it.uid.as_ref() != Some(&notice.uid));
        match (&event.what, opponent) {
            (PlayEventKind::RematchOffered { .. }, _) => {
                notice.other.clone().map_or(Sender::Unknown, Sender::Player)
            }
            (PlayEventKind::Turn { unearned, .. }, _) if !unearned || event.ranked => {
                Sender::RealTurn
            }
            (PlayEventKind::Reminder { .. } | PlayEventKind::TimedOut { .. }, _) => {
                Sender::NoOtherPlayer
            }
            (_, Some(opponent)) if !event.ranked => {
                opponent.uid.clone().map_or(Sender::Unknown, Sender::Opponent)
            }
            _ => Sender::NoOtherPlayer,
        }
    }

    fn subject(&self) -> Option<area::Subject> {
        let part = match self {
            Self::Reminder { .. } => "reminder",
            Self::RematchOffered { .. } => "rematch",
            _ => return None,
        };
        Some(area::Subject::topic(self.topic()).part(part))
    }

    fn tag(&self) -> Option<String> {
        Some(self.topic())
    }

    /// A reminder follows its turn, and leaves the match's version as it is.
    fn version(event: &PlayEvent) -> u64 {
        2 * event.version + u64::from(matches!(event.what, PlayEventKind::Reminder { .. }))
    }

    fn deadline(event: &PlayEvent, _: Time) -> Option<Time> {
        match event.what {
            PlayEventKind::Started { deadline, .. }
            | PlayEventKind::Turn { deadline, .. }
            | PlayEventKind::Reminder { deadline, .. }
            | PlayEventKind::RematchOffered { deadline, .. } => deadline,
            PlayEventKind::Finished { .. }
            | PlayEventKind::TimedOut { .. }
            | PlayEventKind::LobbyClosed { .. }
            | PlayEventKind::Abandoned
            | PlayEventKind::PlayerRemoved { .. }
            | PlayEventKind::Annulled => None,
        }
    }

    fn reminds_of(&self) -> Option<&'static str> {
        matches!(self, Self::Reminder { .. }).then_some("play_turn")
    }

    fn is_pending<'a>(
        &self,
        ctx: &'a Context,
        uid: &'a PlayerId,
        time: Time,
    ) -> BoxFuture<'a, Result<bool>> {
        let is_open: fn(&StoredMatch, Seat, Time) -> bool = match self {
            Self::Started { .. } => |stored, _, _| !stored.is_over(),
            Self::Turn { .. } => {
                |stored, seat, time| is_reminded(stored, seat, time) == Some(false)
            }
            Self::Reminder { .. } => {
                |stored, seat, time| is_reminded(stored, seat, time) == Some(true)
            }
            Self::RematchOffered { .. } => |stored, seat, _| {
                let offers = &stored.rematch_offers;
                !offers.is_empty() && offers.iter().all(|offer| offer.seat != seat)
            },
            Self::Finished { .. }
            | Self::Abandoned { .. }
            | Self::TimedOut { .. }
            | Self::LobbyClosed { .. } => |_, _, _| true,
        };
        let key = StoredMatch::key_of(&self.about().match_id);
        Box::pin(async move {
            let Some(stored) = ctx.get::<StoredMatch>(key).await? else { return Ok(false) };
            Ok(stored.seat_of(uid).is_some_and(|seat| is_open(&stored, seat, time)))
        })
    }

    fn wording(self, other: Option<&str>) -> Wording<AboutPlay> {
        let about = self.about();
        let (name, other) = (&about.game_name, other.or(about.bot_name.as_deref()));
        let against = other.map(|other| format!(" against {other}")).unwrap_or_default();
        let (title, message) = match &self {
            Self::Started { .. } => {
                ("Match started", format!("Your {name} match{against} has begun."))
            }
            Self::Turn { .. } => ("Your turn", format!("It is your turn in {name}{against}.")),
            Self::Reminder { .. } => {
                ("Time is running out", format!("Your turn in {name}{against} runs out soon."))
            }
            Self::TimedOut { .. } => (
                "Out of time",
                format!("You ran out of time at {name}, and a bot plays your seat."),
            ),
            Self::LobbyClosed { .. } => (
                "Lobby closed",
                format!("The {name} lobby that you joined closed before it started."),
            ),
            Self::Finished { place, places, outcome, in_team, .. } => {
                let who = if *in_team { "Your team" } else { "You" };
                match outcome.unwrap_or_else(|| Score::of_place(*place, places)) {
                    Score::Draw => ("A draw", format!("{who} drew at {name}{against}.")),
                    Score::Win => ("You won", format!("{who} won at {name}{against}.")),
                    Score::Loss if *in_team || places.len() <= 2 || *place == 1 => {
                        ("Match over", format!("You lost at {name}{against}."))
                    }
                    Score::Loss => (
                        "Match over",
                        format!("You took place {place} of {} at {name}.", places.len()),
                    ),
                }
            }
            Self::Abandoned { .. } => (
                "Match abandoned",
                format!("Your {name} match{against} grew too large, and has ended with no result."),
            ),
            Self::RematchOffered { .. } => (
                "Rematch?",
                format!(
                    "{} offered you an unrated rematch at {name}.",
                    other.unwrap_or("An opponent")
                ),
            ),
        };
        let about =
            AboutPlay { game: Some(about.game.clone()), match_id: Some(about.match_id.clone()) };
        Wording { title, message, about }
    }
}

impl Content {
    fn about(&self) -> &Subject {
        let (Self::Started { about }
        | Self::Turn { about }
        | Self::Reminder { about }
        | Self::TimedOut { about }
        | Self::LobbyClosed { about }
        | Self::Finished { about, .. }
        | Self::Abandoned { about }
        | Self::RematchOffered { about }) = self;
        about
    }

    fn topic(&self) -> String {
        format!("play:{}", self.about().match_id)
    }
}

/// Whether the seat has been reminded of the turn that it had at `time`. `None` once that is over.
fn is_reminded(stored: &StoredMatch, seat: Seat, time: Time) -> Option<bool> {
    stored.players[seat].turn.filter(|turn| turn.since <= time).map(|turn| turn.is_reminded)
}
