//! One game of a scoreboard.

use parlor_core::players::DisplayName;
use parlor_platform::{
    Error, Result,
    input::{self, InputTime},
};
use parlor_rules::Time;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    id::ChosenId,
    rules::{GameStatus, LineScore, Report},
};

const QUARTERS: usize = 4;
/// The seconds in a quarter of football and of basketball.
const FULL_CLOCKS: [f64; 2] = [900.0, 720.0];

/// One game on a scoreboard.
pub(crate) struct Fixture {
    pub id: String,
    pub home_team: String,
    pub away_team: String,
    pub start: Time,
    pub report: Report,
}

#[derive(Deserialize)]
struct Event {
    id: ChosenId,
    date: Option<InputTime>,
    status: Option<Status>,
    competitions: Vec<Competition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Competition {
    date: Option<InputTime>,
    /// False while `date` is a placeholder.
    time_valid: Option<bool>,
    format: Option<Format>,
    status: Option<Status>,
    competitors: Vec<Competitor>,
}

#[derive(Deserialize)]
struct Format {
    regulation: Option<Regulation>,
}

#[derive(Deserialize)]
struct Regulation {
    periods: Option<usize>,
}

#[derive(Deserialize)]
struct Status {
    period: Option<u8>,
    /// The seconds left in the period.
    clock: Option<f64>,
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

pub(super) fn fixture(event: &Value) -> Result<Fixture> {
    let event: Event = input::read(event)?;
    let lacks = |field: &str| Error::invalid(format!("`{field}` is required."));
    let game = event.competitions.first().ok_or_else(|| lacks("competitions[0]"))?;
    let start = game.date.or(event.date).ok_or_else(|| lacks("date"))?.0;
    let status = game.status.as_ref().or(event.status.as_ref()).ok_or_else(|| lacks("status"))?;
    let (home, away) = match game.competitors.as_slice() {
        [home, away] | [away, home]
            if home.home_away == Side::Home && away.home_away == Side::Away =>
        {
            (home, away)
        }
        _ => return Err(Error::invalid("`competitors` must be one home and one away team.")),
    };

    let periods = game.format.as_ref().and_then(|it| it.regulation.as_ref()?.periods);
    if let Some(periods) = periods.filter(|&periods| periods != QUARTERS) {
        return Err(Error::invalid(format!(
            "`format.regulation.periods` is {periods}, and a board pays on four quarters."
        )));
    }

    let has_points = [home, away].iter().any(|team| team.score.is_some_and(|score| score > 0));
    let (status, completed) = status.progress(has_points)?;
    let listed = home.linescores.len().max(away.linescores.len());
    if status == GameStatus::Final && listed < QUARTERS {
        return Err(Error::invalid("It is final, but its `linescores` have no fourth period."));
    }
    let is_played = matches!(status, GameStatus::Live | GameStatus::Final);
    let points = if is_played || (status == GameStatus::Postponed && has_points) {
        let [home, away] = [home, away].map(|team| team.points(completed, listed.max(completed)));
        Some(LineScore::new(&home?, &away?))
    } else {
        None
    };
    let mut report = (points.transpose())
        .and_then(|points| Report::new(status, Some(completed as i64), points, Some(start)))
        .map_err(|error| Error::invalid(format!("{error}.")))?;
    if game.time_valid == Some(false) {
        report = report.with_placeholder_start();
    }
    let (home_team, away_team) = (home.team.label()?, away.team.label()?);
    Ok(Fixture { id: event.id.0, home_team, away_team, start, report })
}

impl Status {
    /// The game's status, and how many periods are surely over.
    fn progress(&self, has_points: bool) -> Result<(GameStatus, usize)> {
        let StatusType { name, completed, .. } = &self.r#type;
        let period = self.period.map(usize::from);
        let period = || period.ok_or_else(|| Error::invalid("`status.period` is required."));
        let upper = name.trim().to_ascii_uppercase();
        Ok(match upper.strip_prefix("STATUS_").unwrap_or(&upper) {
            "SCHEDULED" => (GameStatus::Scheduled, 0),
            "DELAYED" | "RAIN_DELAY" | "SUSPENDED" if !has_points && self.awaits_kick_off() => {
                (GameStatus::Scheduled, 0)
            }
            "IN_PROGRESS" | "DELAYED" | "RAIN_DELAY" | "SUSPENDED" => {
                (GameStatus::Live, period()?.saturating_sub(1))
            }
            "END_PERIOD" => (GameStatus::Live, period()?),
            "HALFTIME" => (GameStatus::Live, 2),
            "FINAL" | "FINAL_OVERTIME" if *completed == Some(false) => {
                return Err(Error::invalid("`status.type` is final, but not completed."));
            }
            "FINAL" | "FINAL_OVERTIME" if period().is_ok_and(|period| period < QUARTERS) => {
                return Err(Error::invalid("It is final before the fourth period."));
            }
            "FINAL" | "FINAL_OVERTIME" => (GameStatus::Final, QUARTERS),
            "FORFEIT" => {
                return Err(Error::invalid(
                    "It was forfeited: set its score or cancel it by hand.",
                ));
            }
            "POSTPONED" if has_points => (GameStatus::Postponed, period()?.saturating_sub(1)),
            "POSTPONED" => (GameStatus::Postponed, 0),
            "CANCELED" | "CANCELLED" => (GameStatus::Cancelled, 0),
            _ => {
                return Err(Error::invalid(format!("`status.type.name` {name:.40} is not known.")));
            }
        })
    }

    /// A delay before kick-off may have the state `in` already, with a first period's full clock.
    fn awaits_kick_off(&self) -> bool {
        let clock_is_full = self.clock.is_none_or(|clock| FULL_CLOCKS.contains(&clock));
        self.r#type.state.as_deref() == Some("pre")
            || self.period == Some(0)
            || (self.period == Some(1) && clock_is_full)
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
