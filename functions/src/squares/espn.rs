//! Reads ESPN's NFL scoreboard. The format is unofficial, so a game that is in any way odd is
//! skipped rather than guessed at.

use std::collections::HashSet;

use parlor_platform::{
    Error, Result,
    input::{self, InputTime},
};
use parlor_rules::{
    Time,
    squares::{GameStatus, LineScore, Report},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::id::ChosenId;
use crate::players::DisplayName;

/// The most bytes that a scoreboard may have.
pub(super) const SIZE_LIMIT: usize = 4 * 1024 * 1024;

#[derive(Default)]
pub(super) struct Scoreboard {
    pub games: Vec<Fixture>,
    pub skipped: Vec<SkippedGame>,
}

/// One game on a scoreboard.
pub(super) struct Fixture {
    pub id: String,
    pub home_team: String,
    pub away_team: String,
    pub start: Time,
    pub report: Report,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SkippedGame {
    /// Null if the id is what could not be read.
    #[schema(required)]
    pub(super) game_id: Option<String>,
    pub(super) reason: String,
}

#[derive(Deserialize)]
struct Event {
    id: ChosenId,
    date: Option<InputTime>,
    status: Option<Status>,
    competitions: Vec<Competition>,
}

#[derive(Deserialize)]
struct Competition {
    date: Option<InputTime>,
    status: Option<Status>,
    competitors: Vec<Competitor>,
}

#[derive(Deserialize)]
struct Status {
    period: Option<u8>,
    r#type: StatusType,
}

#[derive(Deserialize)]
struct StatusType {
    name: String,
    state: Option<String>,
    completed: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Competitor {
    home_away: Side,
    team: Team,
    score: Option<u16>,
    #[serde(default)]
    linescores: Vec<Points>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Home,
    Away,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Team {
    display_name: Option<DisplayName>,
    name: Option<DisplayName>,
    abbreviation: Option<DisplayName>,
}

#[derive(Deserialize)]
struct Points {
    value: u16,
}

/// Fails only if the document as a whole is no scoreboard.
pub(super) fn read(bytes: &[u8]) -> Result<Scoreboard> {
    let document = input::json(bytes)?;
    let events = document.get("events").and_then(Value::as_array).ok_or_else(|| {
        Error::invalid("`events` must be a list of games, as in ESPN's scoreboard document.")
    })?;
    let (mut scoreboard, mut seen) = (Scoreboard::default(), HashSet::new());
    for event in events {
        let reason = match fixture(event) {
            Ok(game) if seen.insert(game.id.clone()) => {
                scoreboard.games.push(game);
                continue;
            }
            Ok(_) => "It is listed twice; the first was taken.".to_owned(),
            Err(error) => error.message().to_owned(),
        };
        let id = event.get("id").and_then(|id| input::read::<ChosenId>(id).ok());
        scoreboard.skipped.push(SkippedGame { game_id: id.map(|id| id.0), reason });
    }
    Ok(scoreboard)
}

fn fixture(event: &Value) -> Result<Fixture> {
    let event: Event = input::read(event)?;
    let lacks = |field: &str| Error::invalid(format!("`{field}` is required."));
    let game = event.competitions.first().ok_or_else(|| lacks("competitions[0]"))?;
    let start = game.date.or(event.date).ok_or_else(|| lacks("date"))?.0;
    let status = game.status.as_ref().or(event.status.as_ref()).ok_or_else(|| lacks("status"))?;
    let (home, away) = match game.competitors.as_slice() {
        [a, b] if a.home_away != b.home_away => {
            if a.home_away == Side::Home {
                (a, b)
            } else {
                (b, a)
            }
        }
        _ => return Err(Error::invalid("`competitors` must be one home and one away team.")),
    };

    let (status, completed) = status.progress()?;
    let points = match status {
        GameStatus::Live | GameStatus::Final => {
            let periods = home.linescores.len().max(away.linescores.len()).max(completed);
            let [home, away] = [home, away].map(|team| team.points(completed, periods));
            Some(LineScore::new(&home?, &away?))
        }
        _ => None,
    };
    let report = (points.transpose())
        .and_then(|points| Report::new(status, Some(completed as i64), points, Some(start)))
        .map_err(|error| Error::invalid(format!("{error}.")))?;
    let (home_team, away_team) = (home.team.label()?, away.team.label()?);
    Ok(Fixture { id: event.id.0, home_team, away_team, start, report })
}

impl Status {
    /// The game's status, and how many periods are surely over.
    fn progress(&self) -> Result<(GameStatus, usize)> {
        let StatusType { name, state, completed } = &self.r#type;
        let period = self.period.map(usize::from);
        let period = || period.ok_or_else(|| Error::invalid("`status.period` is required."));
        let upper = name.trim().to_ascii_uppercase();
        Ok(match upper.strip_prefix("STATUS_").unwrap_or(&upper) {
            "SCHEDULED" => (GameStatus::Scheduled, 0),
            "DELAYED" if state.as_deref() == Some("pre") => (GameStatus::Scheduled, 0),
            "IN_PROGRESS" | "DELAYED" => (GameStatus::Live, period()?.saturating_sub(1)),
            "END_PERIOD" => (GameStatus::Live, period()?),
            "HALFTIME" => (GameStatus::Live, 2),
            "FINAL" | "FINAL_OVERTIME" if *completed == Some(false) => {
                return Err(Error::invalid("`status.type` is final, but not completed."));
            }
            "FINAL" | "FINAL_OVERTIME" => (GameStatus::Final, 4),
            "POSTPONED" => (GameStatus::Postponed, 0),
            "CANCELED" | "CANCELLED" => (GameStatus::Cancelled, 0),
            _ => {
                return Err(Error::invalid(format!("`status.type.name` {name:.40} is not known.")));
            }
        })
    }
}

impl Competitor {
    /// Its points in each of `periods`. Only a period that cannot have had any may be left out.
    fn points(&self, completed: usize, periods: usize) -> Result<Vec<i64>> {
        let mut points: Vec<i64> = self.linescores.iter().map(|it| it.value.into()).collect();
        let score = self.score.ok_or_else(|| Error::invalid("A team's `score` is required."))?;
        let sum: i64 = points.iter().sum();
        if sum != i64::from(score) {
            return Err(Error::invalid(format!(
                "A team's `linescores` add up to {sum}, and its `score` is {score}."
            )));
        }
        if points.len() < completed && score > 0 {
            return Err(Error::invalid("A team's `linescores` leave out a completed period."));
        }
        points.resize(periods, 0);
        Ok(points)
    }
}

impl Team {
    fn label(&self) -> Result<String> {
        let name = self.display_name.as_ref().or(self.name.as_ref()).or(self.abbreviation.as_ref());
        name.cloned().map(String::from).ok_or_else(|| Error::invalid("A `team` has no name."))
    }
}
