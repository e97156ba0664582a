//! A made-up football game, reported by the operator or as ESPN's scoreboard.

use chrono::{SecondsFormat, TimeDelta};
use parlor_platform::Time;
use rand::{rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{api::Api, report::Checked};

const QUARTER_POINTS: [u32; 8] = [0, 0, 3, 3, 6, 7, 10, 14];

#[derive(Clone)]
pub(crate) struct Football {
    pub id: String,
    /// Whether its reports are scoreboards.
    pub is_fed: bool,
    start: Time,
    /// Points by period.
    pub home: Vec<u32>,
    pub away: Vec<u32>,
}

impl Football {
    pub(crate) fn new(id: String, is_fed: bool, now: Time, rng: &mut StdRng) -> Self {
        let mut quarters =
            || -> Vec<u32> { (0..4).filter_map(|_| QUARTER_POINTS.choose(rng).copied()).collect() };
        let (mut home, mut away) = (quarters(), quarters());
        if home.iter().sum::<u32>() == away.iter().sum::<u32>() {
            home.push(3);
            away.push(0);
        }
        Self { id, is_fed, start: now + TimeDelta::hours(1), home, away }
    }

    /// The last digits of the away and the home score after `periods`.
    pub(crate) fn digits(&self, periods: usize) -> [u32; 2] {
        [&self.away, &self.home].map(|points| points.iter().take(periods).sum::<u32>() % 10)
    }

    /// The same game, as a feed has it between a touchdown and its extra point.
    pub(crate) fn misreported(&self) -> Self {
        let mut wrong = self.clone();
        wrong.home[0] += 1;
        wrong
    }

    pub(crate) async fn schedule(&self, operator: &Api) -> Checked {
        if self.is_fed {
            return self.report(operator, 0).await;
        }
        let game = json!({
            "gameId": self.id, "startTime": self.start,
            "homeTeam": "Simulated Hosts", "awayTeam": "Simulated Visitors",
        });
        operator.post::<Value>("/api/admin/games", game).await.map(drop)
    }

    /// Reports the game as it stood after `periods`.
    pub(crate) async fn report(&self, operator: &Api, periods: usize) -> Checked {
        if self.is_fed {
            let scoreboard = self.scoreboard(periods);
            return operator.post::<Value>("/api/admin/scoreboard", scoreboard).await.map(drop);
        }
        let path = format!("/api/admin/games/{}/score", self.id);
        operator.put::<Value>(&path, self.score(periods)).await.map(drop)
    }

    /// The score after `periods`, as it is set by hand.
    pub(crate) fn score(&self, periods: usize) -> Value {
        json!({
            "status": if periods == self.home.len() { "final" } else { "live" },
            "periodsCompleted": periods,
            "home": self.home[..periods],
            "away": self.away[..periods],
        })
    }

    fn scoreboard(&self, periods: usize) -> Value {
        let (name, state) = match periods {
            0 => ("STATUS_SCHEDULED", "pre"),
            _ if periods == self.home.len() => ("STATUS_FINAL", "post"),
            _ => ("STATUS_END_PERIOD", "in"),
        };
        let team = |side: &str, name: &str, points: &[u32]| {
            let lines: Vec<_> = points.iter().map(|value| json!({"value": value})).collect();
            let score = points.iter().sum::<u32>().to_string();
            json!({"homeAway": side, "team": {"displayName": name}, "score": score, "linescores": lines})
        };
        let kind = json!({"name": name, "state": state, "completed": state == "post"});
        let status = json!({"period": periods, "clock": 0, "type": kind});
        let date = self.start.to_rfc3339_opts(SecondsFormat::Secs, true);
        let competitors = [
            team("home", "Simulated Hosts", &self.home[..periods]),
            team("away", "Simulated Visitors", &self.away[..periods]),
        ];
        let competition = json!({"date": date, "status": status, "competitors": competitors});
        json!({"events": [{"id": self.id, "date": date, "status": status, "competitions": [competition]}]})
    }
}
