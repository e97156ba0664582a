use chrono::{DateTime, Datelike, NaiveDate, SubsecRound};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Time;

/// A time in ISO 8601 with a zone. Seconds may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(value_type = String, format = DateTime)]
pub struct InputTime(pub Time);

impl TryFrom<String> for InputTime {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let text = text.trim().to_ascii_uppercase().replace("UTC", "Z").replacen(
            ' ',
            "T",
            usize::from(text.trim().find(' ') == Some(10)),
        );
        let text = text.replace(' ', "");
        let parse = |text: &str| {
            ["%Y-%m-%dT%H:%M:%S%.f%#z", "%Y-%m-%dT%H:%M%#z"]
                .iter()
                .find_map(|form| DateTime::parse_from_str(text, form).ok())
        };
        match parse(&text) {
            // The bounds keep all later arithmetic on the time far from overflow.
            Some(time) if (1970..3000).contains(&time.year()) => {
                Ok(Self(time.to_utc().trunc_subsecs(3)))
            }
            Some(_) => Err("must be in the years 1970 to 2999"),
            None if parse(&format!("{text}Z")).is_some() || text.parse::<NaiveDate>().is_ok() => {
                Err(
                    "is ambiguous without a time zone: write it as 2026-02-08T23:30Z or 2026-02-08T18:30-05:00",
                )
            }
            None => Err("must be an ISO 8601 time such as 2026-02-08T23:30:00Z"),
        }
    }
}
